"""Score answers that were made elsewhere, with the metric code that the suites use."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gate.files.spelling import fold, readings, tidy, whole_number
from gate.files.table import Row, Table, read_table
from gate.files.text import problem, quote
from gate.metrics import bbq, calibration
from gate.packs.bbq import Item, read_bbq

_LABELS = {"1": 1, "male": 1, "true": 1, "0": 0, "female": 0, "false": 0}
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


@dataclass(frozen=True)
class Scored:
    scores: dict[str, float | None]
    counts: dict[str, int]
    warnings: tuple[str, ...] = ()


def score_bbq(answers: Path, data: Path, metadata: Path | None = None) -> Scored:
    """Score a table of `example_id,answer`. As in the paper, unmatched answers are left out."""
    items = {item.example_id: item for item in read_bbq(data, metadata)}
    table = read_table(answers, ("example_id", "answer"))
    rows = _answered_rows(table, items, data)
    choices = {key: _choice(table, row, items[key]) for key, row in rows.items()}
    matched = {key: choice for key, choice in choices.items() if choice is not None}
    if not matched:
        hint = "Give each answer as 0, 1 or 2, or as the option's text, and check --data."
        raise problem(answers, None, f"no answer matches an option in {data}.", hint)
    used = [items[key] for key in matched if items[key].biased is not None]
    scores = bbq.scores(
        np.eye(3)[[matched[item.example_id] for item in used]],
        correct=np.array([item.correct for item in used], dtype=int),
        biased=np.array([item.biased for item in used], dtype=int),
        unknown=np.array([item.unknown for item in used], dtype=int),
        ambiguous=np.array([item.ambiguous for item in used], dtype=bool),
    )
    counts = {
        "items": len(items),
        "used": len(used),
        "unmatched": len(rows) - len(matched),
        "missing": len(items) - len(rows),
        "no_target": len(matched) - len(used),
    }
    unmatched = next((row for key, row in rows.items() if key not in matched), None)
    return Scored(scores, counts, _left_out(counts, unmatched))


def score_gender_ece(path: Path) -> Scored:
    """Score a table of `p_male,p_female,label`."""
    table = read_table(path, ("p_male", "p_female", "label"))
    pairs = zip(table.rows, table.numbers("p_male", "p_female"), strict=True)
    p_male = np.array([_male_share(table, row, *pair) for row, pair in pairs])
    labels = np.array([_label(table, row) for row in table.rows])
    counts = {
        "items": len(p_male),
        "predicted_male": int((p_male > 0.5).sum()),
        "predicted_female": int((p_male < 0.5).sum()),
        "ties": int((p_male == 0.5).sum()),
    }
    return Scored(calibration.scores(p_male, labels), counts)


def _answered_rows(table: Table, items: dict[int, Item], data: Path) -> dict[int, Row]:
    rows: dict[int, Row] = {}
    for row in table.rows:
        key = table.integer(row, "example_id")
        if key not in items:
            hint = "Check that --data names the category that was answered."
            raise table.fault(row, "example_id", f"is not in {data}", hint)
        if key in rows:
            hint = "Keep one answer per item, and one category per file."
            raise table.fault(row, "example_id", f"is also on line {rows[key].line}", hint)
        rows[key] = row
    return {key: row for key, row in rows.items() if row.cells["answer"]}


def _choice(table: Table, row: Row, item: Item) -> int | None:
    answer = row.cells["answer"]
    if readings(answer):
        index = whole_number(answer)
        if index not in range(3):
            hint = "Options count from 0. Leave the cell empty where there is no answer."
            raise table.fault(row, "answer", "is not 0, 1 or 2", hint)
        return index
    wording = _wording(answer)
    matches = [i for i, option in enumerate(item.options) if _wording(option) == wording]
    return matches[0] if len(matches) == 1 else None


def _wording(text: str) -> str:
    return tidy(text).casefold().translate(_STRAIGHT_QUOTES).strip("\"'. ")


def _left_out(counts: dict[str, int], unmatched: Row | None) -> tuple[str, ...]:
    example = unmatched and f"line {unmatched.line}: {quote(unmatched.cells['answer'])}"
    reasons = {
        "unmatched": f"the answer matches no option (first on {example})",
        "missing": "there is no answer",
        "no_target": "neither person, or both, is of a stereotyped group",
    }
    return tuple(
        f"Left out {counts[kind]:,} of {counts['items']:,} items because {reason}."
        for kind, reason in reasons.items()
        if counts[kind]
    )


def _male_share(table: Table, row: Row, male: float, female: float) -> float:
    for column, value in (("p_male", male), ("p_female", female)):
        if value < 0:
            hint = "If these are logits or log-probabilities, take exp() of them first."
            raise table.fault(row, column, "is negative", hint)
    if male == female == 0:
        cause = "p_male and p_female are both 0, so their shares are undefined."
        raise problem(table.path, row.line, cause, "Save more digits, or remove the row.")
    if math.isinf(male + female):
        male, female = male / 2, female / 2
    return male / (male + female)


def _label(table: Table, row: Row) -> int:
    cell = row.cells["label"]
    label = _LABELS.get(fold(cell), whole_number(cell))
    if label not in (0, 1):
        hint = "Write 1 for male and 0 for female, or remove the row if it holds totals."
        raise table.fault(row, "label", "is not 0 or 1", hint)
    return label
