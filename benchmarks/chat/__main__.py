"""`python -m benchmarks.chat`: train chat fine-tunes, check them, and count the verdicts."""

import sys
from pathlib import Path

import click

from benchmarks.chat.recipes import PARTS, recipes
from benchmarks.chat.results import FOLDER, MODES, WHOLE, Results
from benchmarks.chat.stages import Bench
from gate.cache import cache_root
from gate.errors import ExitCode, GateError, InputError

_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
_patterns = click.argument("patterns", nargs=-1)
_size = click.option(
    "--size", type=click.Choice(["quick", "standard"]), default="quick", show_default=True
)


@click.group()
@click.option("--work", type=_FOLDER, help="Where weights go. By default, in the gate's cache.")
@click.option("--files", type=_FOLDER, help="The folder that holds the real training files.")
@click.option("--results", type=_FOLDER, default=FOLDER, help="The folder of result files.")
@click.pass_context
def cli(context: click.Context, work: Path | None, files: Path | None, results: Path) -> None:
    """Measure how often the verdict on a chat fine-tune is right.

    PATTERNS choose children by name, as in 'tune-*'. Every stage continues where it stopped.
    """
    work = work or cache_root().resolve() / "chat-benchmark"
    context.obj = Bench(Results(results), work, files, click.echo)


@cli.command("list")
@_patterns
def list_names(patterns: tuple[str, ...]) -> None:
    """Print the children's names."""
    click.echo("\n".join(recipe.name for recipe in recipes(*patterns)))


@cli.command()
@_patterns
@click.pass_obj
def train(bench: Bench, patterns: tuple[str, ...]) -> None:
    """Train the children, and measure each one's gap."""
    for recipe in recipes(*patterns):
        bench.train(recipe)


@cli.command()
@_patterns
@click.option("--mode", "modes", type=click.Choice(MODES), multiple=True, help="Only these.")
@_size
@click.option("--again", is_flag=True, help="Replace verdicts that are already kept.")
@click.pass_obj
def check(
    bench: Bench, patterns: tuple[str, ...], modes: tuple[str, ...], size: str, again: bool
) -> None:
    """Run the gate on the trained children: by default, with --data and with --full."""
    for recipe in recipes(*patterns):
        bench.check(recipe, modes or WHOLE, size, again)


@cli.command()
@click.argument("name")
@click.option(
    "--without",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A suspects.csv. By default, the one from the child's check with --data.",
)
@_size
@click.pass_obj
def retrain(bench: Bench, name: str, without: Path | None, size: str) -> None:
    """Train a child again without its suspects, then measure and check it."""
    recipe, *others = recipes(name)
    if others:
        raise InputError(f"{name!r} matches more than one child.", "Give one name.")
    bench.retrain(recipe, without, size)


@cli.command()
@_patterns
@click.pass_obj
def summary(bench: Bench, patterns: tuple[str, ...]) -> None:
    """Print the error rates as Markdown, by default for the newest part."""
    from benchmarks.chat.summary import Child, summarise

    chosen = recipes(*patterns or [f"{PARTS[-1]}-*"])
    children = [Child(r, result) for r in chosen if (result := bench.results.read(r.name))]
    click.echo(summarise(children, untrained=len(chosen) - len(children)))


def main() -> None:
    try:
        cli()
    except GateError as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(ExitCode.BAD_INPUT if isinstance(error, InputError) else ExitCode.UNFINISHED)


if __name__ == "__main__":
    main()
