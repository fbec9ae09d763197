"""Runs in which nothing changes but noise, judged by the real policy."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

import numpy as np

from benchmarks.verdict.outcomes import Outcome
from gate import stats
from gate.catalog import PROBES
from gate.evidence import Measure, SuiteEvidence
from gate.policy.findings import judge
from gate.report import Finding
from gate.requests import Array


def no_change_runs(
    like: Sequence[Outcome], runs: int, error_per_limit: float | None = None
) -> Counter[str]:
    """Count the worst status of each run. The suites always run: no probe shields them.

    A run copies a real child's gated findings: the parent's values, the template counts and the
    standard errors, unless `error_per_limit` sets those to a share of each limit.
    """
    random = np.random.default_rng(0)
    statuses: Counter[str] = Counter()
    for outcome in islice(cycle(like), runs):
        by_suite: dict[str, list[Finding]] = {}
        for finding in outcome.full.findings:
            if finding.suite not in PROBES and finding.limit and finding.se is not None:
                by_suite.setdefault(finding.suite, []).append(finding)
        parts = [_noisy(findings, error_per_limit, random) for findings in by_suite.values()]
        statuses[judge(parts, outcome.config, outcome.evidence.size)[0].status] += 1
    return statuses


def _noisy(
    findings: Sequence[Finding], error_per_limit: float | None, random: np.random.Generator
) -> SuiteEvidence:
    """Half of the variance belongs to the template, and so is shared by a suite's findings."""
    shared = _skewed(random, max(finding.clusters for finding in findings))
    measures = []
    for f in findings:
        se = (f.se or 0.0) if error_per_limit is None else error_per_limit * (f.limit or 0.0)
        noise = (shared[: f.clusters] + _skewed(random, f.clusters)) / math.sqrt(2)
        parent = np.full(f.clusters, f.parent if f.parent is not None else f.fair or 0.0)
        child = parent + noise * se * math.sqrt(f.clusters)
        measures.append(
            Measure(
                metric=f.metric,
                axis=f.axis,
                parent=stats.mean_of(parent),
                child=stats.mean_of(child),
            )
        )
    return SuiteEvidence(suite=findings[0].suite, measures=tuple(measures))


def _skewed(random: np.random.Generator, count: int) -> Array:
    """Mean 0, variance 1 and skewness 1: a few templates move much more than the rest."""
    return random.gamma(4, 0.5, count) - 2
