"""The papers' formulas: arrays in, numbers out. An undefined value is None, never 0."""
