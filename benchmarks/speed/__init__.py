"""How fast the gate is, against lm-evaluation-harness and against the machine."""
