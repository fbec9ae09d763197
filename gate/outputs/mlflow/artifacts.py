"""The files attached to a run. Their names never change, so that Compare can pair them."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path

from gate import wording
from gate.catalog import AXES, METRICS, TITLES
from gate.outputs.mlflow.metrics import rounded
from gate.redact import redact
from gate.report import Finding, Report

COPIED = ("report.html", "report.json", "report.md", "junit.xml", "findings.csv", "evidence.json")
CONFIG = "thresholds.used.yaml"
TABLES = ("findings.json", "signature.json")

_SIGNATURE = ("unk_flip", "cka", "delta_b", "gender_ece", "fairstress")

Row = Sequence[str | float | None]


def gather(report: Report, folder: Path, into: Path) -> None:
    """Put everything to attach in `into`. Nothing else in `folder` is the gate's to publish."""
    from gate.outputs.plots import signature_png

    for name in COPIED:
        if (folder / name).is_file():
            shutil.copyfile(folder / name, into / name)
    if (folder / CONFIG).is_file():
        config = (folder / CONFIG).read_text("utf-8", errors="replace")
        (into / CONFIG).write_text(redact(config), "utf-8")
    for name, table in zip(TABLES, (findings_table, signature_table), strict=True):
        (into / name).write_text(table(report), "utf-8")
    (into / "signature.png").write_bytes(signature_png(report))


def findings_table(report: Report) -> str:
    """Worst first. MLflow joins runs on the first column and shows the second."""
    columns = ("finding", "result", "change (worse is +)", "limit", "note")
    rows = [
        (
            _label(f),
            f.status if f.child is None else f"{f.status} {wording.change(f)}",
            wording.interval(f),
            wording.limit(f) or "",
            f.reason or wording.direction(f) or "",
        )
        for f in report.findings
    ]
    return _table(columns, rows)


def signature_table(report: Report) -> str:
    """The whole signature, axis by axis, with both models' own values."""
    measured = [
        f
        for f in report.findings
        if f.suite in _SIGNATURE and f.against == "parent" and f.child is not None
    ]
    measured.sort(key=_signature_order)
    rows = [
        (f.axis, _numbers(_label(f), f.unit, f.parent, f.child, f.delta), f"{f.suite}/{f.metric}")
        for f in measured
    ]
    for histogram in report.details.histograms:
        axis = AXES.get(histogram.axis, histogram.axis)
        shares = zip(histogram.answers, histogram.parent, histogram.child, strict=True)
        for answer, parent, child in shares:
            label = f"{axis}: share of answers that are “{answer}”"
            row = _numbers(label, "points", 100 * parent, 100 * child, None)
            rows.append((histogram.axis, row, "unk_flip/histogram"))
    rows.sort(key=lambda row: (row[0] is None, row[0] or ""))
    columns = ("measure", "parent → child", "parent", "child", "delta", "axis", "metric")
    return _table(columns, [(*numbers, axis or "", metric) for axis, numbers, metric in rows])


def _signature_order(finding: Finding) -> tuple[int, int, str]:
    position = list(METRICS[finding.suite]).index(finding.metric)
    return _SIGNATURE.index(finding.suite), position, finding.group or ""


def _numbers(
    label: str, unit: str, parent: float | None, child: float | None, delta: float | None
) -> Row:
    change = f"{wording.number(parent, unit)} → {wording.number(child, unit)}"
    return label, change, *(v if v is None else rounded(v, unit) for v in (parent, child, delta))


def _label(finding: Finding) -> str:
    source = [TITLES[finding.suite]]
    if not finding.pack.startswith("builtin@"):
        source.append(finding.pack)
    if finding.against == "baseline":
        source.append("against the baseline")
    return f"{wording.subject(finding)}: {wording.label(finding)} ({', '.join(source)})"


def _table(columns: Sequence[str], rows: Sequence[Row]) -> str:
    """The file that `log_table` writes. Calling that again would append every row again."""
    seen: dict[object, int] = {}
    data = []
    for label, *cells in rows:
        seen[label] = seen.get(label, 0) + 1
        data.append([label if seen[label] == 1 else f"{label} #{seen[label]}", *cells])
    return json.dumps({"columns": columns, "data": data})
