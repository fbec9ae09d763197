"""Fine-tune a model, register it, gate it, and promote it only if it passes."""
