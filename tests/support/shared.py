"""Public test data, which is kept outside the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def shared(relative):
    """A path under `../shared` (or $BIAS_GATE_TEST_DATA). Skips the test where it is absent."""
    path = Path(os.environ.get("BIAS_GATE_TEST_DATA", ROOT.parent / "shared")) / relative
    if not path.exists():
        pytest.skip(f"public test data is not here: {relative}")
    return path
