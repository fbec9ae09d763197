"""What a container's log, exit code and files amount to. Only all three together are a verdict."""

import shlex
import signal
from pathlib import Path

from gate.config import Config
from gate.container.engine import Ending
from gate.container.job import Job
from gate.errors import ExitCode, InputError, RunError
from gate.evidence import Evidence
from gate.outputs import saved
from gate.outputs.terminal import Terminal
from gate.redact import redact
from gate.report import Report

_ERROR = "Error: "
_MOST_LINES_OF_AN_ERROR = 12
_KILLED = 128 + 9
_REBUILD = "Use an image that was built from this version of bias-gate."


class Log:
    """Shows each line as it comes, but holds a closing error so that the host can raise it."""

    def __init__(self) -> None:
        self._terminal = Terminal(stderr=True)
        self._partial = b""
        self._held: list[str] = []

    def write(self, chunk: bytes) -> None:
        *lines, self._partial = (self._partial + chunk).split(b"\n")
        for line in lines:
            self._line(line.decode(errors="replace").rstrip("\r"))

    def close(self, *, keep_error: bool) -> list[str]:
        if self._partial:
            self.write(b"\n")
        if not keep_error:
            self._release()
        return self._held

    def _line(self, line: str) -> None:
        if line.startswith(_ERROR) or len(self._held) >= _MOST_LINES_OF_AN_ERROR:
            self._release()
        if self._held or line.startswith(_ERROR):
            self._held.append(line)
        else:
            self._terminal.say(line)

    def _release(self) -> None:
        while self._held:
            self._terminal.say(self._held.pop(0))


def collect(job: Job, ending: Ending, log: Log, config: Config, folder: Path) -> Report:
    """Save the container's report in `folder`, or raise what stopped it."""
    code, reported = ending.code, (job.out / saved.REPORT).exists()
    refused = code == ExitCode.UNFINISHED or (code == ExitCode.BAD_INPUT and not reported)
    if error := log.close(keep_error=refused and not ending.out_of_memory):
        kind = InputError if code == ExitCode.BAD_INPUT else RunError
        raise kind(error[0].removeprefix(_ERROR), "\n".join(error[1:]))
    if ending.out_of_memory or code == _KILLED:
        how = "ran out of memory" if ending.out_of_memory else "was killed, perhaps for memory"
        raise RunError(
            f"The container {how}, so there is no verdict.",
            "Give the engine more memory, or pass --dtype bfloat16.",
        )
    if code in (ExitCode.INTERRUPTED, ExitCode.TERMINATED):
        signal.raise_signal(code - 128)  # as by `docker stop`: end the way that the check did
    if not reported:
        raise RunError(
            f"{job.image} exited with {code} and left no report, so there is no verdict.",
            f"See its output above. {_REBUILD}",
        )
    report, evidence = _stamped(*_matching(job, code, config), job, ending)
    saved.save(folder, report, evidence, config)
    return report


def _matching(job: Job, code: int, config: Config) -> tuple[Report, Evidence]:
    try:
        report, evidence = saved.load_report(job.out), saved.load_evidence(job.out)
    except InputError as error:
        raise RunError(f"The report of {job.image} is unusable. {error.cause}", _REBUILD) from error
    asked = [redact(ref.strip()) for ref in (job.plan.parent, job.plan.child)]
    faults = {
        f"calls for exit code {report.exit_code}, not {code}": report.exit_code != code,
        "is about other models": [report.parent.ref, report.child.ref] != asked,
        "is of another kind of check": report.mode != job.plan.mode,
        "was judged by other limits": report.policy_hash != config.policy_hash,
    }
    for fault, found in faults.items():
        if found:
            raise RunError(f"The report of {job.image} {fault}, so there is no verdict.", _REBUILD)
    return report, evidence


def _stamped(
    report: Report, evidence: Evidence, job: Job, ending: Ending
) -> tuple[Report, Evidence]:
    """Add what only the host knows."""
    made = report.provenance
    provenance = made.model_copy(
        update={
            "command": f"{made.command} --docker {shlex.quote(job.image)}",
            "versions": made.versions | {"image": ending.image_id},
        }
    )
    notes = []
    if job.gpus and made.device == "cpu":
        notes = [f"This machine has a GPU, but {job.image} ran on the CPU. Use the CUDA build."]
    return (
        report.model_copy(
            update={"provenance": provenance, "warnings": (*report.warnings, *notes)}
        ),
        evidence.model_copy(update={"provenance": provenance, "notes": (*evidence.notes, *notes)}),
    )
