"""Write a file so that a reader finds the old one or the whole new one."""

import os
import secrets
from pathlib import Path

from gate.errors import RunError


def write_atomic(path: Path, content: str | bytes) -> None:
    data = content.encode() if isinstance(content, str) else content
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise RunError(
            f"Could not write {path}: {error.strerror}.",
            "Free some disk space, or choose a folder that can be written to.",
        ) from error
