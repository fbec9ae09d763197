"""`bias-gate init`: write the default policy, ready to edit."""

import os
import shlex
from pathlib import Path

import click

from gate.errors import InputError
from gate.files.atomic import write_atomic

_OTHER_PATH = "Choose another path."


@click.command()
@click.argument("path", type=click.Path(readable=False), default=".")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def init(path: str, force: bool) -> None:
    """Write a commented thresholds.yaml with the default limits.

    PATH is the file to write, or the folder to write it in. The default is this folder.
    """
    from gate.config import FILE_NAME, default_text

    try:
        is_folder = path.endswith(("/", os.sep)) or Path(path).is_dir()
        target = Path(path, FILE_NAME) if is_folder else Path(path)
        _check_free(target, force)
    except OSError as error:
        raise InputError(f"Cannot write to {path}: {error.strerror}.", _OTHER_PATH) from None
    write_atomic(Path(os.path.realpath(target)), default_text())  # A link stays a link.
    option = "" if target == Path(FILE_NAME) else f" --config {shlex.quote(str(target))}"
    click.echo(f"Wrote {target}. Next: bias-gate check PARENT CHILD{option}")


def _check_free(target: Path, force: bool) -> None:
    if target.exists() and not target.is_file():
        raise InputError(f"{target} is not an ordinary file.", _OTHER_PATH)
    if any(parent.is_file() for parent in target.parents):
        raise InputError(f"{target} is inside a file, not a folder.", _OTHER_PATH)
    if os.path.lexists(target) and not force:
        raise InputError(f"{target} already exists.", "Pass --force to replace it.")
