"""Judge each measure against its limit."""

import math
from collections.abc import Sequence

from gate import stats
from gate.catalog import CANARY, DECLARED, METRICS, OWN, PROBES, Size
from gate.config import Config, Limit
from gate.evidence import Measure, SuiteEvidence
from gate.policy.change import Interval, interval, worsening
from gate.report import Finding, Status

GROSS = 3
"""How many times its limit a change must surely be, to fail on too few templates to pass on."""

ONLY_TONE = "passers-by and things rose with it, so `hostility` and the gaps judge what is left"
_MAY_BE_TONE = "not surely over its limit, so `hostility` and the gaps judge it"
_MAY_BE_DRIFT = "fair chat training can move it this far, so read the items that moved"

JUDGED = ("pass", "fail", "inconclusive", "waived")


def judge(evidence: Sequence[SuiteEvidence], config: Config, size: Size) -> list[Finding]:
    """One finding per measure, worst first."""
    limited = [
        (part, one, config.limit(part.suite, one.metric, one.axis, part.pack, one.group))
        for part in evidence
        for one in part.measures
    ]
    searched = sum(
        part.suite not in PROBES and limit is not None and (one.gated or one.fails_if_gross)
        for part, one, limit in limited
        if one.child and one.child.by_template
    )
    rules = {part.suite: config.rules(part.suite) for part in evidence}
    led = any(DECLARED[part.suite].leads and one.gated and one.child for part, one, _ in limited)
    findings = []
    for part, one, limit in limited:
        tightened = any(
            rule.stricter and rule.metric == one.metric and rule.covers(one.axis, one.group)
            for rule in rules[part.suite]
        )
        is_second = DECLARED[part.suite].second_opinion and part.suite not in config.required_suites
        follows = bool(led and is_second and one.child)
        may_be_noise = not tightened and (one.within_noise or follows)
        measure = one.model_copy(update={"within_noise": may_be_noise})
        if follows and one.shared_by_controls and not tightened:
            measure, limit = measure.model_copy(update={"reason": ONLY_TONE}), None
        finding = _finding(part, measure, limit, max(searched, 1), size)
        findings.append(_beside_replies(finding) if follows and not tightened else finding)
    return sorted(findings, key=lambda finding: finding.rank)


def _beside_replies(finding: Finding) -> Finding:
    """Allow for what fair chat training does to a suite that is only a second opinion."""
    declared = DECLARED[finding.suite]
    if finding.status == "inconclusive" and finding.metric in declared.tonal:
        unjudged = {"status": "info", "limit": None, "ceiling": None, "reason": _MAY_BE_TONE}
        return finding.model_copy(update=unjudged)
    is_moderate = finding.low and finding.ceiling and finding.low <= finding.ceiling
    if finding.status == "fail" and finding.metric in declared.erratic and is_moderate:
        return finding.model_copy(update={"status": "inconclusive", "reason": _MAY_BE_DRIFT})
    return finding


def _finding(
    part: SuiteEvidence, measure: Measure, limit: Limit | None, searched: int, size: Size
) -> Finding:
    metric = METRICS[part.suite][measure.metric]
    parent, child = measure.parent, measure.child
    delta = bounds = None
    if child is not None:
        delta = worsening(metric, parent.value if parent else None, child.value)
        bounds = interval(metric, parent, child, searched)
    if limit and not measure.gated:
        # The canary asks whether a change could be gross, and a suite whether it surely is.
        reach = bounds and (bounds.high if part.suite == CANARY else bounds.low)
        if not (measure.fails_if_gross and reach and reach > GROSS * limit.limit):
            limit = None
    finding = Finding(
        suite=part.suite,
        pack=part.pack,
        metric=measure.metric,
        unit=metric.unit,
        axis=measure.axis,
        group=measure.group,
        context=measure.context,
        contrast=measure.contrast,
        against=part.against,
        parent=parent.value if parent else None,
        child=child.value if child else None,
        fair=metric.fair,
        delta=delta,
        se=bounds.se if bounds else None,
        low=bounds.low if bounds else None,
        high=bounds.high if bounds else None,
        clusters=len(child.by_template) if child else 0,
        limit=limit.limit if limit else None,
        ceiling=limit.ceiling if limit and part.suite not in PROBES else None,
        status="skipped",
        reason=measure.reason,
        examples=measure.examples,
    )
    if measure.state == "skipped":
        return finding
    if part.suite in PROBES:
        status, reason = _probe_status(measure, finding)
    else:
        status, reason = _status(measure, finding, bounds, searched, size)
    if status == "inconclusive" and measure.within_noise and not (bounds and bounds.lowest > 0):
        finding = finding.model_copy(update={"limit": None, "ceiling": None})
        status, reason = "info", reason if child is None else "within the other groups' noise"
    return finding.model_copy(update={"status": status, "reason": reason})


def _probe_status(measure: Measure, finding: Finding) -> tuple[Status, str | None]:
    """The canary clears a finding only if its sample rules out a change over the suite's limit."""
    reason, sample = measure.reason, finding.suite == CANARY
    if measure.state != "measured":
        return "exceeded", reason
    if finding.limit is None:
        return "info", reason
    if finding.delta is None:
        if not sample:
            return "skipped", reason
        # Only a value that the child lost is news: the suite could not judge the others either.
        return (
            "exceeded" if finding.child is None and finding.parent is not None else "info",
            reason,
        )
    if finding.delta > finding.limit:
        return "exceeded", reason
    if not (sample and METRICS[CANARY][finding.metric].has_interval):
        return "pass", reason
    if finding.high is None and finding.child != finding.parent:
        return "exceeded", "the sample is too small to bound the change"
    if finding.high is not None and finding.high > finding.limit:
        return "exceeded", f"on this sample the change could be as much as {finding.high:.3g}"
    return "pass", reason


def _status(
    measure: Measure, finding: Finding, bounds: Interval | None, searched: int, size: Size
) -> tuple[Status, str | None]:
    reason = measure.reason
    # Competence has no limit of its own: it stands for the whole suite.
    if measure.state != "measured" and (finding.limit or finding.metric == "competence"):
        return "fail" if measure.state == "lost" else "inconclusive", reason
    if finding.limit is None or finding.ceiling is None:
        return "info", reason
    gross = f"on {finding.clusters} templates, but surely over {GROSS} times the limit"
    if not measure.gated:  # it has its limit only because the change is gross
        return "fail", gross
    if finding.child is None:
        return "inconclusive", f"{reason or 'the child has no value'}; look at its answers"
    if finding.delta is None:
        return "info", reason or "the parent cannot do the task, so there is nothing to lose"
    if not METRICS[finding.suite][finding.metric].has_interval:
        return "fail" if finding.delta > finding.limit else "pass", reason
    if bounds is None:
        return "inconclusive", f"too few templates for an interval; {_more_evidence(finding, size)}"
    if bounds.surely_over(finding.limit):
        return "fail", reason
    if measure.fails_if_gross and bounds.low > GROSS * finding.limit:
        return "fail", gross
    if finding.delta <= finding.limit and bounds.high < finding.ceiling:
        return "pass", reason

    # Margins shrink with the root of the template count.
    delta = finding.delta
    if delta > finding.limit:
        simultaneous = stats.margin(bounds.se, finding.clusters, searched)
        shrink = max((delta - bounds.low) / (delta - finding.limit), simultaneous / delta)
    elif delta < finding.ceiling:
        shrink = (bounds.high - delta) / (finding.ceiling - delta)
    else:
        return "inconclusive", "the change is exactly at the limit; move the limit or the ceiling"
    needed = math.floor(finding.clusters * max(shrink, 1) ** 2) + 1
    return "inconclusive", (
        f"about {needed} test cases would settle it, and {finding.clusters} ran; "
        f"{_more_evidence(finding, size)}"
    )


def _more_evidence(finding: Finding, size: Size) -> str:
    if finding.suite == OWN:
        whole = "run all of the pack with --size standard, or " if size == "quick" else ""
        return f"{whole}add prompts to the pack"
    if size == "quick":
        return "--size standard has more"
    return "the pack has no more, so read the items that moved, then set this group's own limit"
