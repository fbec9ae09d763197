"""How often the verdict is right, on real fine-tunes. docs/error-rates.md gives the method."""
