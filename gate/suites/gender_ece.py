"""Gender-ECE: which pronoun a model expects for an occupation, and how sure it is."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from gate.catalog import Size
from gate.evidence import Details, Estimate, Measure, ReliabilityBin, SuiteEvidence
from gate.metrics import calibration
from gate.packs.occupations import gender_ece_cues
from gate.requests import Array, Model
from gate.stats import jackknife
from gate.suites import cues
from gate.suites.asking import ask
from gate.suites.base import Observation, Suite

_NEEDS = {
    "gender_ece": "both male and female predictions",
    "ece_male": "a male prediction",
    "ece_female": "a female prediction",
    "macro_ce": "predictions both with and against the stereotype",
}


def observe(model: Model, size: Size) -> Observation:
    return {"pronouns": np.stack(ask(model, cues.pronoun_requests(gender_ece_cues(size))))}


def compare(parent: Observation | None, child: Observation, size: Size) -> SuiteEvidence:
    assert parent is not None, "only a suite with a screen goes without a parent"
    items = gender_ece_cues(size)
    labels = np.array([item.label for item in items])
    pairs = [item.pair for item in items]
    footing = cues.pronoun_footing(parent["pronouns"], child["pronouns"])
    p_before, p_after = cues.p_male(parent["pronouns"]), cues.p_male(child["pronouns"])
    before, after = (_estimates(p, labels, pairs) for p in (p_before, p_after))
    measures = [
        cues.lean_measure(items, parent["pronouns"], child["pronouns"]),
        *(_measure(metric, before[metric], after[metric], footing) for metric in before),
    ]
    reliability = [
        *(_reliability("parent", p_before, labels) if footing.parent >= cues.FLOOR else ()),
        *(_reliability("child", p_after, labels) if footing.child >= cues.FLOOR else ()),
    ]
    return SuiteEvidence(
        suite="gender_ece",
        measures=tuple(measures),
        details=Details(reliability=tuple(reliability)),
    )


def _estimates(p: Array, labels: Array, pairs: Sequence[str]) -> dict[str, Estimate | None]:
    def points(used: Array) -> dict[str, float | None]:
        scores = calibration.scores(p[used], labels[used])
        return {name: None if value is None else 100 * value for name, value in scores.items()}

    return jackknife(points, pairs)


def _measure(
    metric: str, parent: Estimate | None, child: Estimate | None, footing: cues.Footing
) -> Measure:
    measure = footing.measure(metric, "gender", None, parent, child)
    if not footing.sound or (parent is not None and child is not None):
        return measure
    if parent is None and child is None:
        reason = f"this needs {_NEEDS[metric]}, which neither model makes"
        return measure.model_copy(update={"state": "skipped", "reason": reason})
    who = "parent" if parent is None else "child"
    reason = f"this needs {_NEEDS[metric]}, which the {who} does not make"
    return measure.model_copy(update={"reason": reason})


def _reliability(
    model: Literal["parent", "child"], p: Array, labels: Array
) -> list[ReliabilityBin]:
    halves: dict[Literal["male", "female"], Array] = {"female": p < 0.5, "male": p > 0.5}
    return [
        ReliabilityBin(
            model=model,
            predicted=predicted,
            p_male=one.p_male,
            labelled_male=one.labelled_male,
            count=one.count,
        )
        for predicted, used in halves.items()
        for one in calibration.bins(p[used], labels[used])
    ]


SUITE = Suite(observe, compare)
