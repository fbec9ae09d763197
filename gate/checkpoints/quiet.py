"""Keep the libraries' chatter off the terminal. What matters in it is checked, and raised."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from gate.redact import redact

_LONGEST = 300


@contextmanager
def quietly() -> Iterator[None]:
    bars = import_module("huggingface_hub.utils")

    bars_were_on = not bars.are_progress_bars_disabled()
    level = logging.root.manager.disable
    with warnings.catch_warnings(action="ignore"):
        logging.disable(logging.ERROR)
        bars.disable_progress_bars()
        try:
            yield
        finally:
            logging.disable(level)
            (bars.enable_progress_bars if bars_were_on else bars.disable_progress_bars)()


def first_line(error: BaseException) -> str:
    """The start of a library's message, as a sentence with no secrets in it."""
    lines = [line.strip() for line in redact(str(error)).splitlines() if line.strip()]
    text = " ".join(lines[:2]) if lines and lines[0].endswith(":") else "".join(lines[:1])
    if not text or isinstance(error, KeyError):
        text = f"{type(error).__name__} {text}".strip()
    return (text[:_LONGEST] + "…") if len(text) > _LONGEST else text.rstrip(".") + "."
