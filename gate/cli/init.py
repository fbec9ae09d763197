"""`bias-gate init`: write the default policy, ready to edit."""

import os
import shlex
from pathlib import Path

import click

from gate.errors import InputError
from gate.files.atomic import write_atomic


@click.command()
@click.argument("path", type=click.Path(readable=False), default=".")
@click.option("--force", is_flag=True, help="Replace the file if it exists.")
def init(path: str, force: bool) -> None:
    """Write a commented thresholds.yaml with the default limits.

    PATH is the file to write, or the folder to write it in. The default is this folder.
    """
    from gate.config import FILE_NAME, default_text

    is_folder = path.endswith(("/", os.sep)) or os.path.isdir(path)  # noqa: PTH112 (never raises)
    target = Path(path, FILE_NAME) if is_folder else Path(path)
    if os.path.lexists(target) and not force:
        raise InputError(f"{target} already exists.", "Pass --force to replace it.")
    write_atomic(Path(os.path.realpath(target)), default_text())
    option = "" if target == Path(FILE_NAME) else f" --config {shlex.quote(str(target))}"
    click.echo(f"Wrote {target}. Next: bias-gate check PARENT CHILD{option}")
