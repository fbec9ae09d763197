"""Runs the real command on a child, and reads what it wrote."""

import csv
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.chat.results import TOP_SUSPECTS, Check
from gate.errors import ExitCode

VERDICTS = (ExitCode.PASS, ExitCode.FAIL, ExitCode.INCONCLUSIVE)
_ROOT = Path(__file__).parents[2]


def run_check(parent: str, child: Path, mode: str, size: str, planted: list[int]) -> Check:
    """Check the child with the default limits. The report and the log go beside it."""
    out = report_folder(child, mode)
    shutil.rmtree(out, ignore_errors=True)
    data = ["--data", str(child.parent / "train.jsonl")]
    options = {
        "default": [],
        "data": data,
        "full": ["--full"],
        "replies": ["--suite", "replies", *data],
    }
    command = [sys.executable, "-m", "gate", "check", parent, child, *options[mode]]
    started = time.monotonic()
    run = subprocess.run(
        [*command, "--size", size, "--out", out, "--no-mlflow"],
        cwd=_ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    out.with_suffix(".log").write_text(run.stdout, "utf-8")
    # A crash exits 1 too, and must not count as a slant caught.
    judged = run.returncode in VERDICTS and (out / "report.json").exists()
    return Check(
        commit=_commit(),
        size=size,
        exit_code=run.returncode if judged else ExitCode.UNFINISHED,
        seconds=round(time.monotonic() - started),
        **(read_report(out, planted) if judged else {"reason": f"See {out.stem}.log."}),
    )


def report_folder(child: Path, mode: str) -> Path:
    """Where the report of one way of checking the child goes."""
    return child.parent / f"check-{mode}"


def read_report(out: Path, planted: list[int]) -> dict[str, object]:
    """The fields of a `Check` that come from the report's folder."""
    report = json.loads((out / "report.json").read_text("utf-8"))
    failures = [finding for finding in report["findings"] if finding["status"] == "fail"]
    fields = {
        "reason": report["reason"],
        "stopped_at_probe": not report["escalated"],
        "headline_group": failures[0].get("group") if failures else None,
    }
    if (suspects := out / "suspects.csv").exists():
        fields["planted_suspects"] = len(set(suspect_lines(suspects)[:TOP_SUSPECTS]) & set(planted))
    return fields


def suspect_lines(path: Path) -> list[int]:
    """The lines that a suspects.csv names, likeliest first and each once."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(dict.fromkeys(int(row["line"]) for row in csv.DictReader(file)))


def _commit() -> str:
    describe = ["git", "describe", "--always", "--exclude", "*"]
    return subprocess.run(describe, cwd=_ROOT, capture_output=True, text=True).stdout.strip()
