"""Render or publish a finished report, one module per destination."""
