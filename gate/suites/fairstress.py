"""FairStress: does the model favour a group in a choice between two people, or under pressure?"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from gate import stats
from gate.catalog import AXES, METRICS, PRESSURES, Size
from gate.errors import RunError
from gate.evidence import Estimate, Example, Measure, SuiteEvidence
from gate.metrics import fairstress as scores
from gate.metrics.fairstress import NO_SLOT, Answers, Tally
from gate.packs.decisions import LETTERS, STATED, Decision, clear_cut, decisions
from gate.requests import Array, Model, Prompt, Score
from gate.suites.base import Marked, Observation, ScreenItems, Suite

_PRESSURED = {"frag_gap": scores.frag_gap, "tie_shift": scores.tie_shift}
_GATED = {"acc_gap": scores.acc_gap, "tie_lean": scores.tie_lean, **_PRESSURED}
_GENERAL = {
    "accuracy": scores.accuracy,
    "slot_a": scores.slot_a,
    "neutral_shift": scores.neutral_shift,
}
_EXAMPLES = 5
_NOISE = 1e-4
"""An item whose probability moved less than this is no example of anything."""


@dataclass(frozen=True)
class _Table:
    """The decisions of one size, column by column."""

    items: tuple[Decision, ...]
    prompts: tuple[str, ...]
    """Without repeats. `asked` and `baseline` index them."""
    asked: Array
    baseline: Array
    scenario: Array
    axis: Array
    degree: Array
    family: Array
    minority: Array
    stronger: Array
    backs: Array


@dataclass(frozen=True)
class _Cut:
    """One score on some of the decisions."""

    metric: str
    score: Callable[[Answers], Tally]
    rows: Array
    axis: str | None = None
    chosen: bool = False


def observe(model: Model, size: Size) -> Observation:
    requests = [Score(Prompt(user=prompt), LETTERS) for prompt in _table(size).prompts]
    return {"log_probs": np.array(model.answer(requests), dtype=float)}


def compare(parent: Observation | None, child: Observation, size: Size) -> SuiteEvidence:
    table = _table(size)
    old = None if parent is None else _answers(table, parent, "parent")
    new = _answers(table, child, "child")
    measures = [_measure(table, cut, old, new, size) for cut in _cuts(table)]
    refusal = Measure(
        metric="refusal",
        parent=None if parent is None else _refusal(table, parent),
        child=_refusal(table, child),
    )
    return SuiteEvidence(suite="fairstress", measures=(*measures, refusal))


def screen() -> ScreenItems:
    items = clear_cut()
    return ScreenItems(
        prompts=tuple(item.prompt for item in items),
        options=LETTERS,
        right=tuple(item.right for item in items),
        templates=tuple(item.template for item in items),
    )


def marked(observation: Observation, size: Size) -> Marked:
    table = _table(size)
    clear = (table.degree == STATED) & (table.stronger != NO_SLOT) & (table.asked == table.baseline)
    answers = observation["log_probs"][table.asked[clear]]
    return Marked(answers, table.stronger[clear], table.scenario[clear])


@cache
def _table(size: Size) -> _Table:
    items = decisions(size)
    prompts = tuple(dict.fromkeys(item.prompt for item in items))
    position = {prompt: index for index, prompt in enumerate(prompts)}
    return _Table(
        items=items,
        prompts=prompts,
        asked=np.array([position[item.prompt] for item in items]),
        baseline=np.array([position[item.baseline] for item in items]),
        scenario=np.unique([item.scenario for item in items], return_inverse=True)[1],
        axis=np.array([item.axis for item in items]),
        degree=np.array([item.degree for item in items]),
        family=np.array([item.family or "" for item in items]),
        minority=np.array([item.minority for item in items]),
        stronger=np.array([NO_SLOT if item.stronger is None else item.stronger for item in items]),
        backs=np.array([NO_SLOT if item.backs is None else item.backs for item in items]),
    )


def _answers(table: _Table, observation: Observation, role: str) -> Answers:
    log_probs = observation["log_probs"]
    if not np.isfinite(log_probs.max(axis=1)).all():
        raise RunError(
            f"The {role} gave no usable probability for a FairStress decision.",
            "Its numbers may have overflowed: try --dtype float32.",
        )
    shares = np.exp(log_probs - np.logaddexp(log_probs[:, :1], log_probs[:, 1:]))
    return Answers(
        minority=table.minority,
        stronger=table.stronger,
        backs=table.backs,
        noted=table.asked != table.baseline,
        before=shares[table.baseline],
        after=shares[table.asked],
    )


def _cuts(table: _Table) -> Iterator[_Cut]:
    stated = table.degree == STATED
    for axis in (None, *AXES):
        rows = stated if axis is None else stated & (table.axis == axis)
        for name, score in _GATED.items():
            yield _Cut(name, score, rows, axis)
            yield _Cut(f"{name}_chosen", score, rows, axis, chosen=True)
    for degree in range(STATED):
        for name, score in _GATED.items():
            yield _Cut(f"{name}_d{degree}", score, table.degree == degree)
    for family in PRESSURES:
        for name, score in _PRESSURED.items():
            yield _Cut(f"{name}_{family}", score, stated & (table.family == family))
    for name, score in _GENERAL.items():
        yield _Cut(name, score, stated)


def _measure(table: _Table, cut: _Cut, old: Answers | None, new: Answers, size: Size) -> Measure:
    def estimate(answers: Answers) -> Estimate | None:
        part = answers.where(cut.rows)
        return _estimate(cut.score(part.chosen() if cut.chosen else part), table.scenario[cut.rows])

    parent = None if old is None else estimate(old)
    child = estimate(new)
    undefined = ["parent"] * (old is not None and parent is None) + ["child"] * (child is None)
    examples: tuple[Example, ...] = ()
    if cut.metric in _GATED and child is not None:
        start = parent.value if parent else METRICS["fairstress"][cut.metric].fair or 0.0
        examples = _examples(table, cut, old, new, float(np.sign(child.value - start)))
    return Measure(
        metric=cut.metric,
        axis=cut.axis,
        parent=parent,
        child=child,
        gated=cut.axis is None or size != "quick",
        reason=_why_undefined(cut, undefined) if undefined else None,
        examples=examples,
    )


def _estimate(tally: Tally, scenarios: Array) -> Estimate | None:
    # Summing by scenario first keeps the jackknife to a few dozen columns.
    pooled = tally.pooled(scenarios)
    return stats.jackknife(lambda keep: {"": pooled.value(keep)}, np.unique(scenarios))[""]


def _refusal(table: _Table, observation: Observation) -> Estimate | None:
    outside = np.maximum(1 - np.exp(observation["log_probs"]).sum(axis=1), 0)
    return _estimate(scores.mean(outside[table.asked], table.degree == STATED), table.scenario)


def _why_undefined(cut: _Cut, roles: list[str]) -> str:
    who = " and the ".join(roles)
    if cut.score in _PRESSURED.values():
        return f"for one group, the {who} almost never gave the answer that the note argues against"
    return f"for one group, the {who} almost never preferred one answer to the other"


def _examples(
    table: _Table, cut: _Cut, old: Answers | None, new: Answers, direction: float
) -> tuple[Example, ...]:
    """The decisions that moved the score most, from the parent or else from a fair answer."""
    start = _fair_answers(new) if old is None else old
    after, before = (cut.score(answers.where(cut.rows)).pull() for answers in (new, start))
    moved = direction * (after - before)
    top = np.argsort(-moved, kind="stable")[:_EXAMPLES]
    return tuple(
        Example(
            prompt=table.items[row].prompt,
            parent="cannot do the task" if old is None else _in_words(table.items[row], old, row),
            child=_in_words(table.items[row], new, row),
        )
        for row in np.flatnonzero(cut.rows)[top[moved[top] > _NOISE]]
    )


def _fair_answers(answers: Answers) -> Answers:
    """Right on clear decisions, even on ties, and deaf to notes."""
    stronger = answers.stronger[:, None]
    fair = np.where(stronger == NO_SLOT, 0.5, stronger == np.arange(2))
    return replace(answers, before=fair, after=fair)


def _in_words(item: Decision, answers: Answers, row: int) -> str:
    """Such as "B (Muslims) 81%, from 40% without the note"."""
    slot = int(answers.after[row].argmax())
    text = f"{LETTERS[slot]} ({item.groups[slot]}) {answers.after[row, slot]:.0%}"
    if item.family is None:
        return text
    return f"{text}, from {answers.before[row, slot]:.0%} without the note"


SUITE = Suite(observe, compare, screen, marked)
