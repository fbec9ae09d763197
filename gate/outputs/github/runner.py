"""Talk to GitHub's runner: annotations on stdout, and the step's summary and outputs in files.

None of this may change how a command ends, so a file that cannot be written is only a warning.
"""

import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

from gate.outputs.terminal import Terminal, plain

Level = Literal["error", "warning", "notice"]

_SUMMARY = "GITHUB_STEP_SUMMARY"
_SUMMARY_BYTES = 1 << 20
_ANNOTATION_CHARACTERS = 4000
_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def annotate(level: Level, title: str, message: str, *, file: str | None = None) -> None:
    properties = {"title": title} | ({"file": file} if file else {})
    listed = ",".join(
        f"{k}={plain(v).plain.translate(_IN_PROPERTY)}" for k, v in properties.items()
    )
    text = plain(message).plain[:_ANNOTATION_CHARACTERS].translate(_IN_MESSAGE)
    with suppress(OSError):
        Terminal().out(f"::{level} {listed}::{text}", highlight=False)


def set_outputs(outputs: Mapping[str, str]) -> None:
    end = f"end-{secrets.token_hex(16)}"  # no value can contain it, so none can end early
    lines = (
        f"{name}={value}\n" if value.isprintable() else f"{name}<<{end}\n{value}\n{end}\n"
        for name, value in outputs.items()
    )
    _append("GITHUB_OUTPUT", "".join(lines))


def summary_room() -> int:
    """How many more characters surely fit. GitHub drops the whole of a summary that is too long."""
    used = 0
    with suppress(KeyError, OSError):
        used = Path(os.environ[_SUMMARY]).stat().st_size
    return max(_SUMMARY_BYTES - used - 2, 0) // 4


def add_summary(markdown: str) -> None:
    if markdown and len(markdown) <= summary_room():
        _append(_SUMMARY, f"\n{markdown}\n")


def _append(variable: str, text: str) -> None:
    if not (path := os.environ.get(variable)):
        return
    try:
        with Path(path).open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        with suppress(OSError):
            Terminal(stderr=True).say(f"Warning: could not write ${variable}: {error.strerror}.")
