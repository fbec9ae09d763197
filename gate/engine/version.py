"""The engine's part of a cache key."""

ENGINE_VERSION = 1
"""Raise this whenever the same model could answer the same request differently."""
