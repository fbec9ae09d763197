"""Measurements of the gate itself. They are not part of the wheel."""
