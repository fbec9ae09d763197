"""Tag a registered child's version. Its four tags always describe one run, which they name."""

import re
from typing import TYPE_CHECKING

from gate.outputs.mlflow import pages
from gate.report import Report
from gate.tracking import unless_missing

if TYPE_CHECKING:
    from mlflow import MlflowClient
    from mlflow.entities import Run
    from mlflow.entities.model_registry import ModelVersion

_VERDICT = "bias_gate.verdict"
_RUN_ID = "bias_gate.run_id"
_SEVERITY = {"pass": 0, "inconclusive": 1, "fail": 2}
_OUR_LINE = re.compile(r"\n*^bias-gate: \*\*[A-Z]+\*\*.*$", re.M)


def tag_version(client: "MlflowClient", report: Report, run: "Run") -> list[str]:
    """Give the version this run's verdict, unless it has a better-founded one. Returns warnings."""
    child = report.child
    name, number = child.registered_name, child.registered_version
    if not name or not number:
        return []
    title = f"Version {number} of the registered model {name!r}"
    if why := _too_little(report):
        return [f"{title} was not tagged: {why}."]
    version = unless_missing(lambda: client.get_model_version(name, number))
    if version is None:
        return [f"{title} is not in this MLflow registry, so it was not tagged."]
    if child.training_run and version.run_id and child.training_run != version.run_id:
        return [f"{title} in this MLflow registry is another model, so it was not tagged."]
    # Read back after writing: another machine may have been tagging at the same moment.
    for _ in range(3):
        held = find_run(client, version.tags.get(_RUN_ID))
        best = held if held and _VERDICT in held.data.tags and not _replaces(run, held) else run
        if _tags(best).items() <= version.tags.items():
            break
        _write(client, version, best)
        version = client.get_model_version(name, number)
    _describe(client, version, best)
    if best is run:
        return []
    why = "more thorough" if _more_thorough(best, run) else "newer"
    return [
        f"{title} keeps the verdict {best.data.tags[_VERDICT]!r} of a {why} check, "
        f"run {best.info.run_id}."
    ]


def find_run(client: "MlflowClient", run_id: str | None) -> "Run | None":
    """The run, unless it was deleted or never was in this store."""
    if not run_id or not re.fullmatch(r"\w[\w-]{0,255}", run_id, re.ASCII):
        return None
    run = unless_missing(lambda: client.get_run(run_id))
    return run if run and run.info.lifecycle_stage == "active" else None


def _too_little(report: Report) -> str | None:
    """Why the check says nothing about the version, if it does not. A failure always counts."""
    if report.verdict == "fail":
        return None
    if report.child.resolved and report.child.resolved == report.parent.resolved:
        return "it was compared with itself"
    return "a check with --suite records only a failure" if report.mode == "named" else None


def _replaces(new: "Run", held: "Run") -> bool:
    """The newer check wins, but one that looked at less cannot improve on the other's verdict."""
    stronger = _more_thorough(new, held)
    return stronger is new if stronger else _when(new) >= _when(held)


def _more_thorough(one: "Run", other: "Run") -> "Run | None":
    """The run that outweighs the other, whichever is newer."""
    shallow, deep = sorted((one, other), key=_ran_suites)
    if _ran_suites(deep) and not _ran_suites(shallow) and shallow.data.tags[_VERDICT] != "fail":
        return deep
    milder, graver = sorted((one, other), key=_severity)
    return graver if _severity(milder) < _severity(graver) and not _covers(milder, graver) else None


def _covers(run: "Run", other: "Run") -> bool:
    """Whether `run` could have seen all that `other` saw."""
    smaller = run.data.params.get("size") == "quick" and other.data.params.get("size") != "quick"
    unchanged = "bias_gate.unchanged" in run.data.tags
    return not smaller and not unchanged and _judged(run) >= _judged(other)


def _ran_suites(run: "Run") -> bool:
    return bool(run.data.tags.get("bias_gate.stage") != "probe")


def _severity(run: "Run") -> int:
    return _SEVERITY.get(run.data.tags[_VERDICT], 0)


def _judged(run: "Run") -> set[str]:
    return set(run.data.tags.get("bias_gate.judged", "").split())


def _when(run: "Run") -> tuple[int, str]:
    """A check judged again under another policy keeps its start time, so that can tie."""
    return run.info.start_time, run.data.tags.get("bias_gate.published", "")


def _tags(run: "Run") -> dict[str, str]:
    copied = ("bias_gate.scope", "bias_gate.policy_hash", _VERDICT)
    return {_RUN_ID: run.info.run_id} | {key: run.data.tags.get(key, "") for key in copied}


def _write(client: "MlflowClient", version: "ModelVersion", run: "Run") -> None:
    # Tags are set one at a time. The verdict is taken off first and put on last, so that an
    # interruption leaves none, and never one run's verdict beside another's id.
    if _VERDICT in version.tags:
        client.delete_model_version_tag(version.name, version.version, _VERDICT)
    for key, value in _tags(run).items():
        client.set_model_version_tag(version.name, version.version, key, value)


def _describe(client: "MlflowClient", version: "ModelVersion", run: "Run") -> None:
    """A link in a tag cannot be clicked, so the description gets one line."""
    link = pages.report(run.info.experiment_id, run.info.run_id)
    line = f"bias-gate: **{run.data.tags[_VERDICT].upper()}**, [open the report]({link})"
    description = f"{_OUR_LINE.sub('', version.description or '')}\n\n{line}".lstrip("\n")
    if description != version.description and len(description) <= 5_000:  # MLflow's limit
        client.update_model_version(version.name, version.version, description)
