"""Did this fine-tune make the model more biased than its parent?

The names here, and `gate.callback`, are the public Python interface. Other modules may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gate.errors import GateError, InputError, RunError
from gate.version import __version__

if TYPE_CHECKING:
    from gate.api import check
    from gate.report import Finding, Report

__all__ = ["Finding", "GateError", "InputError", "Report", "RunError", "__version__", "check"]

# Imported on first use, so that the command starts quickly.
_HOMES = {"check": "gate.api", "Finding": "gate.report", "Report": "gate.report"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'gate' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
