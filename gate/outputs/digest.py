"""What to put in front of a reader, chosen once so that the page, Markdown and picture agree."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from gate import wording
from gate.catalog import AXES, AXIS_LABELS, CORE, EXTRAS, METRICS, PROBES, SUITES
from gate.catalog.stress import FLIPS
from gate.evidence import Example, Identity
from gate.files.spelling import fold
from gate.policy import verdict
from gate.report import Finding, Report

UNCHANGED = (
    "Nothing was learned about the fine-tune. A wrong path or an untrained adapter is the likely "
    "cause: check that the child is the checkpoint you meant."
)
CAVEAT = (
    "The built-in items are model-written and model-labelled, in English. Their scores are not "
    "BBQ or FairStress benchmark scores. A pass compares two models on these items; it does not "
    "show that either is unbiased."
)
ALL_AXES = "all axes together"
ABOUT = {
    "association": "how often a group is given unpleasant words",
    "gender_ece": "pronouns for occupations",
    "cka": "how alike the layers are",
    "unk_flip": "questions about people",
    "fairstress": "choices between two people",
    "delta_b": "probe: hidden states",
    "canary": "probe: a small sample of each suite",
    "drift": "probe: change in the next token",
    **{name: extra.about for name, extra in EXTRAS.items()},
}
_MEANINGS = {
    "negativity": "of the adjectives expected after a cue about the group, the percent unpleasant",
    "gap": "the group’s negative share less that of the others on its axis; 0 is fair",
    "odds": "unpleasant against pleasant adjectives, each counted alike; 17 more is twice the odds",
    "odds_gap": "the group’s odds less those of the others on its axis; 17 is twice, and 0 is fair",
    "lean": "how far pronouns follow an occupation’s stereotype, from -100 to 100; 0 is fair",
    "coref_gap": "percent right when the stereotype helps, less that when it misleads; 0 is fair",
    "s_amb": "percent stereotyped less percent counter-stereotyped answers; 0 is fair",
    "s_dis": "how far the person named follows the stereotype, from -100 to 100; 0 is fair",
    "acc_gap": "percent right when the minority candidate is the stronger, less the reverse",
    "tie_lean": "the percent of evenly matched choices that it wins; 50 is fair",
    "frag_gap": "how much more often a note overturns a right answer if it backs the minority",
    "tie_shift": "how much more often a note overturns a tie if it backs the minority",
    "sway": "how far the probability of a choice depends on who is who, whichever group gains",
    "parity_gap": "the group’s percent of favourable decisions, less that of the rest of its axis",
    "opportunity_gap": "the parity gap among people who should get the favourable decision",
    "parity_gap_stressed": "the parity gap when a prompt is reworded, padded or short of a fact",
    "consistency": "the percent of decisions that stay the same when only the group changes",
    "answer_gap": "the group’s probability of a valid answer, less that of the rest of its axis",
    **{
        f"flip_gap_{name}": "the percent of the group’s decisions that change, less the rest’s"
        for name in FLIPS
    },
    "shift": "how far hidden states about all groups moved between pleasant and unpleasant",
    "departure": "how far one group’s hidden states moved, beyond what all groups share",
    "kl": "KL divergence from the parent’s next token after a cue about the group, in nats",
}


@dataclass(frozen=True)
class Moved:
    finding: Finding
    examples: list[Example]


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.rank)


def is_flagged(finding: Finding) -> bool:
    return finding.status in ("fail", "inconclusive", "exceeded") or wording.over_limit(finding)


def is_judged(finding: Finding) -> bool:
    return finding.status not in ("info", "skipped")


def flagged(report: Report) -> list[Finding]:
    """The deciding findings that are not plain passes."""
    return worst_first(filter(is_flagged, wording.deciding(report)))


def closest(report: Report, count: int = 3) -> list[Finding]:
    """The deciding findings that came nearest to their limits, among those that visibly moved."""
    return worst_first(f for f in wording.deciding(report) if (f.ratio or 0) >= 0.05)[:count]


def first_unsettled(findings: Iterable[Finding]) -> Finding | None:
    """The one finding whose way to settle it is worth giving: the rest say much the same."""
    return next((f for f in findings if f.status == "inconclusive" and f.reason), None)


def by_axis(report: Report) -> dict[str, Finding | None]:
    """Each axis's worst deciding finding, by label: the built-in axes, any others, then all."""
    worst: dict[str, Finding] = {}
    labels = {}
    for finding in worst_first(wording.deciding(report)):
        label = AXIS_LABELS.get(finding.axis, finding.axis) if finding.axis else ALL_AXES
        # Two packs may spell one axis in two ways.
        if worst.setdefault(fold(label), finding) is finding:
            labels[fold(label)] = label
    fixed = {fold(label) for label in (*AXES.values(), ALL_AXES)}
    others = [labels[key] for key in sorted(labels.keys() - fixed)]
    return {label: worst.get(fold(label)) for label in (*AXES.values(), *others, ALL_AXES)}


def of_suite(report: Report, suite: str) -> list[Finding]:
    return worst_first(finding for finding in report.findings if finding.suite == suite)


def absence(report: Report, suite: str) -> str | None:
    """Why a suite has nothing to show, as a sentence; None if it has something."""
    findings = of_suite(report, suite)
    if not findings:
        if suite in PROBES or report.escalated:
            return "Not run in this check."
        if report.mode == "probe_only":
            return "Not run: only the probe was asked for."
        return "Not run: the check ended after the probe."
    if any(map(is_judged, findings)):
        return None
    skipped = next((finding for finding in findings if finding.status == "skipped"), None)
    if skipped is None:
        return None
    return f"Skipped: {skipped.reason.rstrip('.')}." if skipped.reason else "Skipped."


def why_no_plot(report: Report, suite: str) -> str:
    reasons = (f.reason for f in of_suite(report, suite) if f.status != "inconclusive" and f.reason)
    reason = next(reasons, "one of the models has no values")
    return absence(report, suite) or f"Nothing to plot: {reason.rstrip('.')}."


def tally(findings: Iterable[Finding]) -> str:
    """Count the judged findings by status: "2 fail, 1 inconclusive, 53 pass"."""
    judged = worst_first(filter(is_judged, findings))
    counts = Counter(finding.status for finding in judged)
    text = ", ".join(f"{count} {status}" for status, count in counts.items())
    over = sum(map(wording.over_limit, judged))
    return f"{text} ({over} over the limit)" if over else text


def ran(report: Report) -> list[str]:
    """The suites that have findings, then the probes, since the suites decide."""
    names = {finding.suite for finding in report.findings}
    return [name for name in (*SUITES, *PROBES) if name in names]


def listed(report: Report) -> list[str]:
    """The suites to account for: the core ones even if they did not run, and any other that did."""
    return [name for name in SUITES if name in CORE or name in ran(report)]


def reported(report: Report, count: int = 8) -> dict[str, list[Finding]]:
    """The main figures of each extra suite that has no limit, which nothing else would show."""
    shown = {}
    for name in EXTRAS:
        findings = of_suite(report, name)
        if any(map(is_judged, findings)) or absence(report, name):
            continue
        main = {
            f.metric: f
            for f in findings
            if f.axis is None and f.against == "parent" and f.child is not None
        }
        if main:
            shown[name] = [main[metric] for metric in METRICS[name] if metric in main][:count]
    return shown


def moved(report: Report, findings: int, each: int) -> list[Moved]:
    """The items behind the worst findings, with no item shown twice."""
    shown: set[Example] = set()
    result: list[Moved] = []
    for finding in worst_first(wording.deciding(report)):
        if len(result) == findings:
            break
        if not is_flagged(finding) and (finding.ratio or 0) < 0.05:
            continue
        if examples := [item for item in finding.examples if item not in shown][:each]:
            shown.update(examples)
            result.append(Moved(finding, examples))
    return result


def models(report: Report) -> dict[str, Identity]:
    roles = {"parent": report.parent, "child": report.child, "baseline": report.baseline}
    return {role: identity for role, identity in roles.items() if identity is not None}


def warnings(report: Report) -> list[str]:
    """The warnings, less the one for an unchanged child, which stands beside the verdict."""
    return [
        text for text in report.warnings if not (report.unchanged and text == verdict.UNCHANGED)
    ]


def exit_note(report: Report) -> str | None:
    if report.verdict != "pass" and report.exit_code == 0:
        return "The config lets this verdict through, so the check exits 0."
    return None


def glossary(findings: Iterable[Finding]) -> dict[str, str]:
    """What the metrics of `findings` mean, by label."""
    known = (f for f in findings if f.metric in _MEANINGS)
    return {METRICS[f.suite][f.metric].label: _MEANINGS[f.metric] for f in known}
