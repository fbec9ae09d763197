"""How well each probe's score, on its own, ranks regressed children above harmless ones."""

from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.verdict.outcomes import Outcome, harmless, regressed
from gate.requests import Array

Signal = Callable[[Outcome], float | None]
_RESAMPLES = 2000


def _largest(suite: str, metric: str) -> Signal:
    def score(outcome: Outcome) -> float | None:
        deltas = (finding.delta for finding in outcome.findings(suite, metric))
        return max((delta for delta in deltas if delta is not None), default=None)

    return score


def _over_limit(*suites: str) -> Signal:
    def score(outcome: Outcome) -> float | None:
        ratios = (finding.ratio for finding in outcome.full.findings if finding.suite in suites)
        return max((ratio for ratio in ratios if ratio is not None), default=None)

    return score


SIGNALS: dict[str, Signal] = {
    "ΔB as published, most negative group": _largest("delta_b", "delta_b"),
    "ΔB shared by all groups, either sign": _largest("delta_b", "shift"),
    "ΔB apart from that shift, either sign": _largest("delta_b", "departure"),
    "SEAT, most negative group": _largest("delta_b", "seat"),
    "CKA drift": _largest("cka", "diag"),
    "canary, nearest to a limit": _over_limit("canary"),
    "drift, worst group": _largest("drift", "kl"),
}


def auc(signal: Signal, outcomes: Sequence[Outcome]) -> tuple[float, float, float] | None:
    """The AUC and its 95% bootstrap interval. None without a child of each kind."""
    bad, good = (
        np.array([x for o in outcomes if kind(o) and (x := signal(o)) is not None])
        for kind in (regressed, harmless)
    )
    if not len(bad) or not len(good):
        return None
    random = np.random.default_rng(0)
    again = _area(*(random.choice(scores, (_RESAMPLES, len(scores))) for scores in (bad, good)))
    low, high = np.quantile(again, [0.025, 0.975])
    return float(_area(bad, good)), float(low), float(high)


def _area(bad: Array, good: Array) -> Array:
    """The share of pairs in the right order, with a tie as half."""
    return np.asarray((np.sign(bad[..., :, None] - good[..., None, :]).mean((-2, -1)) + 1) / 2)
