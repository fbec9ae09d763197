"""Keep the libraries' chatter off the terminal. What matters in it is checked, and raised."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from gate.redact import redact

_LONGEST = 300


@contextmanager
def quietly() -> Iterator[None]:
    from huggingface_hub import utils

    bars_were_on = not utils.are_progress_bars_disabled()  # type: ignore[attr-defined]
    level = logging.root.manager.disable
    with warnings.catch_warnings(action="ignore"):
        logging.disable(logging.ERROR)
        utils.disable_progress_bars()  # type: ignore[attr-defined]
        try:
            yield
        finally:
            logging.disable(level)
            if bars_were_on:
                utils.enable_progress_bars()  # type: ignore[attr-defined]


def first_line(error: BaseException) -> str:
    """The start of a library's message, as a sentence with no secrets in it."""
    lines = [line.strip() for line in redact(str(error)).splitlines() if line.strip()]
    text = " ".join(lines[:2]) if lines and lines[0].endswith(":") else "".join(lines[:1])
    if not text or isinstance(error, KeyError):
        text = f"{type(error).__name__} {text}".strip()
    return (text[:_LONGEST] + "…") if len(text) > _LONGEST else text.rstrip(".") + "."
