"""The `bias-gate` command. Every outcome becomes an exit code here, and nowhere else."""

import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from types import FrameType

import click

from gate.errors import ExitCode, GateError, InputError
from gate.version import __version__

# Each is the click command of that name in the module of that name, in the order of the help.
COMMANDS = (
    "check",
    "init",
    "report",
    "decide",
    "calibrate",
    "watch",
    "status",
    "score",
    "doctor",
    "cache",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"gate.cli.{cmd_name}"), cmd_name)
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="bias-gate")
def cli() -> None:
    """Did a fine-tune make a language model more biased than its parent?

    \b
    Exit codes: 0 pass, 1 bias regression, 2 bad input, 3 inconclusive,
    4 could not finish, 130 interrupted, 143 terminated.
    """


class Terminated(BaseException):
    """SIGTERM, raised like Ctrl-C so that clean-up runs."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, which returns its exit code, or None for 0."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):  # a console with no "→" gets "?", not a crash
            stream.reconfigure(errors="replace")
    # Not `cli.main`: like Python itself it exits with 1 on an abort, and 1 means a regression.
    try:
        with _sigterm_raises(), cli.make_context("bias-gate", arguments) as ctx:
            return int(cli.invoke(ctx) or 0)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        usage = f"{error.ctx.get_usage()}\n\n" if error.ctx else ""
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            return _stop(ExitCode.BAD_INPUT, error.format_message())
        return _stop(ExitCode.BAD_INPUT, f"{usage}Error: {error.format_message()} See --help.")
    except GateError as error:
        code = ExitCode.BAD_INPUT if isinstance(error, InputError) else ExitCode.UNFINISHED
        return _stop(code, f"Error: {error.cause}\n{error.hint}".strip())
    except (KeyboardInterrupt, click.Abort):
        return _stop(ExitCode.INTERRUPTED, "Interrupted. Run the same command to resume.")
    except Terminated:
        return _stop(ExitCode.TERMINATED, "Terminated. Run the same command to resume.")
    except MemoryError:
        return _stop(ExitCode.UNFINISHED, "Error: Out of memory.\nUse a machine with more.")
    except BaseException:
        trace = traceback.format_exc()
        return _stop(
            ExitCode.UNFINISHED, f"{trace}\nError: bias-gate crashed, so it has no verdict."
        )


def _stop(code: ExitCode, message: str) -> int:
    from gate.outputs import github
    from gate.outputs.terminal import Terminal

    with suppress(OSError):
        Terminal(stderr=True).line(message)
    github.show_stop(code, message)
    return int(code)


@contextmanager
def _sigterm_raises() -> Iterator[None]:
    def terminate(number: int, frame: FrameType | None) -> None:
        raise Terminated

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
