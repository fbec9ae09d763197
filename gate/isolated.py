"""Run a check in a process of its own, for callers that must come through it unchanged.

Nothing that the check does can reach the caller's random numbers or memory, and nothing that the
caller patched or sharded can reach the check.
"""

import os
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from gate.errors import ExitCode, InputError, RunError
from gate.outputs.saved import REPORT, load_report, set_aside
from gate.report import Report

# With these set, transformers would wait for the other ranks of a training job while it loads.
_LAUNCHER = ("RANK", "WORLD_SIZE", "LOCAL_RANK", "LOCAL_WORLD_SIZE", "MASTER_ADDR", "MASTER_PORT")
_LAUNCHER_PREFIXES = ("ACCELERATE_", "FSDP_", "TORCHELASTIC_", "PARALLELISM_CONFIG_")
# One step may run many checks, and an early one's verdict must not become the step's.
_STEP_OUTPUTS = "GITHUB_OUTPUT"
_LINES_KEPT = 20
_SECONDS_TO_CLEAN_UP = 5


def arguments_for(options: Mapping[str, object]) -> list[str]:
    """`{"size": "quick", "full": True, "device": None}` as options of `bias-gate check`."""
    return [
        f"--{name}" if value is True else f"--{name}={value}"
        for name, value in options.items()
        if value is not None and value is not False
    ]


def check(
    parent: str, child: str, folder: Path, options: Sequence[str], timeout: float | None = None
) -> Report:
    """The report that `bias-gate check` left in `folder`, or else the error that stopped it.

    Its output is passed on, but for where the report is: only the caller knows if that will last.
    """
    set_aside(folder)
    code, output = execute(["check", f"--out={folder}", *options, "--", parent, child], timeout)
    # An exit code alone proves nothing: Python exits with 1 when it cannot even start.
    if (folder / REPORT).is_file() and (report := load_report(folder)).exit_code == code:
        return report
    if code < 0:
        raise RunError(f"The check was killed by signal {-code}.", "It may need more memory.")
    _, found, message = f"\n{output}".rpartition("\nError: ")
    if not found:
        last = output.strip().rpartition("\n")[2]
        raise RunError(f"The check exited with {code} and no verdict. {last}".strip())
    cause, _, hint = message.strip().partition("\n")
    raise (InputError if code == ExitCode.BAD_INPUT else RunError)(cause, hint)


def execute(arguments: Sequence[str], timeout: float | None) -> tuple[int, str]:
    """Run the command, passing its output on to stderr. Returns its exit code and last lines."""
    tail: deque[str] = deque(maxlen=_LINES_KEPT)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "gate", *arguments],  # -P: not a gate.py in this folder
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=_environment(),
        encoding="utf-8",
        errors="replace",
    )
    relay = threading.Thread(target=_relay, args=(process, tail), daemon=True)
    try:
        relay.start()
        process.wait(timeout)
    except subprocess.TimeoutExpired:
        cause = f"The check was stopped after {timeout:g} seconds."
        raise RunError(cause, "Raise --timeout if it needs longer.") from None
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(_SECONDS_TO_CLEAN_UP)
        process.kill()
        process.wait()
    relay.join(_SECONDS_TO_CLEAN_UP)
    return process.returncode, "".join(tail)


def _relay(process: "subprocess.Popen[str]", tail: deque[str]) -> None:
    assert process.stdout is not None
    with process.stdout as lines:
        for line in lines:
            if not line.startswith("::"):  # a GitHub annotation only repeats the message
                tail.append(line)
            if line.startswith("Report: "):
                continue
            with suppress(OSError, ValueError):  # a closed log must not stall the check
                print(line, end="", file=sys.stderr, flush=True)


def _environment() -> dict[str, str]:
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in (*_LAUNCHER, _STEP_OUTPUTS) and not name.startswith(_LAUNCHER_PREFIXES)
    }
    return kept | {"PYTHONIOENCODING": "utf-8", "PYTHONUNBUFFERED": "1"}
