"""Probes and suites: each observes one model at a time, then compares two observations."""
