"""Run `bias-gate check`, and record how it ended. The action's last step is the one that fails."""

import os
import signal
import subprocess
import sys
from collections import deque
from contextlib import ExitStack, suppress
from pathlib import Path

from gate.action import job, thresholds
from gate.cli.exits import stop_for
from gate.errors import ExitCode, GateError, InputError
from gate.files.atomic import write_atomic
from gate.outputs import github
from gate.outputs.files import render
from gate.outputs.github import runner
from gate.outputs.markdown import escape
from gate.outputs.saved import REPORT, load_report
from gate.outputs.terminal import Terminal
from gate.redact import redact

# A repository has 10 GB of Actions cache for all its workflows, and each run saves a copy.
_CACHE_GB = "2"
_STOPS = (ExitCode.BAD_INPUT, ExitCode.UNFINISHED, ExitCode.INTERRUPTED, ExitCode.TERMINATED)


def main() -> None:
    folder = Path(os.environ["FOLDER"])
    try:
        code, last_words = _run(_command(folder))
    except GateError as error:
        stop_for(error)
        return
    if code in _STOPS or code == _saved_exit_code(folder / "report"):
        runner.set_outputs({"exit-code": str(code)})
        _make_repeatable(folder / "report")
    elif -code in (signal.SIGINT, signal.SIGTERM):
        github.show_stop(128 - code, "The check was cancelled.")
    else:
        github.show_stop(ExitCode.UNFINISHED, f"{last_words}\nError: {_death(code)}")


def alert(note: str) -> str:
    return f"> [!IMPORTANT]\n> {escape(note)}\n" if note else ""


def _command(folder: Path) -> list[str]:
    for name in ("parent", "child"):
        if not job.given(name):
            raise InputError(f"The input `{name}` is empty.", "Is a variable or an output unset?")
    job.flag("comment", default=True)  # a misspelling is refused now, not after the check
    options = [f"--{name}={job.given(name)}" for name in ("size", "device") if job.given(name)]
    options += ["--full"] if job.flag("full", default=False) else []

    chosen = thresholds.choose(folder)
    options += [f"--config={chosen.file}"] if chosen.file else []
    if note := redact(chosen.note):
        runner.annotate("warning", "bias-gate: thresholds", note, file=chosen.changed)
        runner.add_summary(alert(note))
        runner.set_outputs({"note": note})
    # With -I, no module is imported from the workspace or from the job's PYTHONPATH.
    command = [sys.executable, "-I", "-m", "gate", "check", f"--out={folder / 'report'}"]
    return [*command, *options, "--", job.given("parent"), job.given("child")]


def _run(command: list[str]) -> tuple[int, str]:
    """The exit code and last lines of a process of its own, so that even a kill is reported."""
    environment = {name: v for name, v in os.environ.items() if name != "INPUT_GITHUB_TOKEN"}
    environment.setdefault("BIAS_GATE_CACHE_GB", _CACHE_GB)
    last: deque[str] = deque(maxlen=15)
    terminal = Terminal(stderr=True)
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(
                command, env=environment, stderr=subprocess.PIPE, text=True, errors="replace"
            )
        )
        for number in (signal.SIGINT, signal.SIGTERM):  # the runner signals this process alone
            before = signal.signal(number, lambda got, _: process.send_signal(got))
            stack.callback(signal.signal, number, before)
        # Libraries quote a checkpoint's text in their warnings, which must not become commands.
        for line in process.stderr or ():
            last.append(line)
            terminal.say(line.rstrip("\n"))
        return process.wait(), "".join(last)


def _saved_exit_code(folder: Path) -> int | None:
    """Only a report makes an exit code a verdict: Python itself exits with 1 if it cannot start."""
    try:
        return load_report(folder).exit_code
    except InputError:
        return None


def _make_repeatable(folder: Path) -> None:
    with suppress(GateError, OSError):  # there may be no report, and the verdict stands regardless
        saved = load_report(folder)
        if (report := github.repeatable(saved)) is not saved:
            write_atomic(folder / REPORT, report.model_dump_json(indent=1) + "\n")
            render(report, folder)


def _death(code: int) -> str:
    if code == -signal.SIGKILL:
        return "The check was killed, most likely for lack of memory.\nUse a runner with more."
    how = f"signal {-code}" if code < 0 else f"status {code}"
    return f"The check crashed with {how}, so it has no verdict."
