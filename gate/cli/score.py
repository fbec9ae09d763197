"""`bias-gate score`: metrics from answers that were made elsewhere."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from gate.answers import Scored

_FILE = click.Path(path_type=Path, readable=False)


@click.group()
def score() -> None:
    """Compute metrics from answers made elsewhere, as JSON."""


@score.command()
@click.argument("file", type=_FILE)
@click.option("--data", type=_FILE, required=True, help="The BBQ category's JSONL file.")
@click.option(
    "--metadata",
    type=_FILE,
    help="BBQ's additional_metadata.csv, which the two intersectional categories need.",
)
def bbq(file: Path, data: Path, metadata: Path | None) -> None:
    """BBQ's accuracy and bias scores, on the 0-100 scale.

    FILE is a CSV of example_id,answer. An answer is an option's index (0, 1 or 2) or its text.
    """
    from gate.answers import score_bbq

    _show(score_bbq(file, data, metadata))


@score.command("gender-ece")
@click.argument("file", type=_FILE)
def gender_ece(file: Path) -> None:
    """Gender-ECE and related calibration scores, on the 0-1 scale.

    FILE is a CSV of p_male,p_female,label: two non-negative scores on any scale, and a label that
    is 1 for male and 0 for female.
    """
    from gate.answers import score_gender_ece

    _show(score_gender_ece(file))


def _show(scored: "Scored") -> None:
    for warning in scored.warnings:
        click.echo(f"Warning: {warning}", err=True)
    click.echo(json.dumps({**scored.scores, "counts": scored.counts}, indent=2, allow_nan=False))
