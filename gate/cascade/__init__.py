"""One check: resolve the checkpoints, run the probe, and run the suites if it asks for them."""
