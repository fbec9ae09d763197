"""Run `bias-gate` in this process, or as a process of its own."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from gate.cli import main


@dataclass
class Outcome:
    code: int
    out: str
    err: str


def bias_gate(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(argument) for argument in arguments])
    return Outcome(code, out.getvalue(), err.getvalue())


def check(parent, child, *options):
    """A quick check that is not logged to MLflow."""
    return bias_gate("check", parent, child, "--size", "quick", "--no-mlflow", *options)


def start(*arguments, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "gate", *map(str, arguments)],
        **{
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "text": True,
        }
        | options,
    )


def saved(folder="bias-gate-report"):
    return json.loads((Path(folder) / "report.json").read_text())
