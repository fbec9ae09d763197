"""A result's first screen, written once. Every output lays out these words and adds none."""

import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gate import wording
from gate.catalog import AXES, CANARY, CANARY_FOR, CORE, DECLARED, OWN, SUITES
from gate.evidence import Example
from gate.outputs import highlights
from gate.outputs.sharing import WITHHELD
from gate.policy.waivers import can_be_waived
from gate.report import Finding, Report, Suspect
from gate.stories import Story, Told, capital, listed, stories, tell

WHAT_IF = "a what-if, not a verdict: "
UNCHANGED = (
    "Nothing was learned about the fine-tune. A wrong path or an untrained adapter is the likely "
    "cause: check that the child is the checkpoint you meant."
)

_OTHER_STORIES = 2
_OTHER_DEEDS = 3
_MOST_NAMES = 5
_SUSPECTS_SHOWN = 3
_MANY_AXES = 3
_NEAR = 0.5
"""Of its limit. A smaller change is not worth a line in a pass."""
_WAIVE = "--owner NAME --reason TEXT"


@dataclass(frozen=True)
class Step:
    text: str
    command: str = ""


@dataclass(frozen=True)
class Summary:
    headline: str
    facts: tuple[tuple[str, str], ...]
    """Each with a label, such as "How sure"."""
    example: Sequence[tuple[str, ...]]
    """Rows of a label and one text, or of a label and two under a row that names their groups."""
    suspects: tuple[Suspect, ...]
    steps: tuple[Step, ...]

    def lines(self) -> Iterator[str]:
        """All but the headline, as plain text."""
        yield from (f"{label}: {text}" for label, text in self.facts)
        yield from (" | ".join(row) for row in self.example)
        for step in self.steps:
            yield f"Next: {step.text} {step.command}".rstrip()


def summarise(report: Report, folder: str = "REPORT_FOLDER") -> Summary:
    """The story of `report`. Pass `shareable(report)` unless the words stay on this machine."""
    told = told_in(report)
    # An older release gave a failure's reason in other words.
    reason = report.reason
    if report.verdict == "fail" and told:
        reason = WHAT_IF * bool(report.what_if_of) + capital(told[0].lead.sentence)
    headline = _sentence(reason)
    led = bool(told) and told[0].lead.plain[1:] in reason
    return Summary(
        headline,
        tuple(_facts(report, told, led=led)),
        _example(told[0]) if led else (),
        report.suspects[:_SUSPECTS_SHOWN],
        tuple(_steps(report, told, folder)),
    )


def told_in(report: Report) -> list[Story]:
    """The stories behind the verdict, worst first. A plain pass has none."""
    flagged = [f for f in wording.deciding(report) if f.status != "pass"]
    if wording.by_probe(report):
        over = [f for f in flagged if (f.ratio or 0) > 1]
        flagged = [f for f in over if f.suite == CANARY] or over
    return stories(flagged, report.findings)


def _sentence(text: str) -> str:
    return f"{capital(text).rstrip('.')}."


def _facts(report: Report, told: Sequence[Story], *, led: bool) -> Iterator[tuple[str, str]]:
    """`led`: the headline tells the first story."""
    if led:
        first, finding = told[0], told[0].lead.finding
        yield "Waived" if finding.waiver else "How sure", _sureness(finding)
        if (waived := sum(bool(f.waiver) for f in report.findings)) > 1:
            yield "Waivers", f"{waived} findings are waived. The report lists each."
        yield from _breadth(finding, report)
        if deeds := first.also[:_OTHER_DEEDS]:
            hedge = "perhaps " * (finding.status in ("inconclusive", "exceeded"))
            also = f"it also {'; '.join(deeds)}".replace("it also is ", "it is also ")
            yield "Related", _sentence(hedge + also)
        yield from _hint(first.lead, report)
    rest = told[led:]
    # Beside a failure, what could not be settled changes nothing.
    unsure = [
        s for s in rest if report.verdict == "fail" and s.lead.finding.status == "inconclusive"
    ]
    rest = [story for story in rest if story not in unsure]
    for story in rest[:_OTHER_STORIES]:
        finding = story.lead.finding
        if finding.waiver:
            yield "Waived", f"{_sentence(story.lead.plain)} {_sureness(finding)}"
        else:
            yield "Also", _sentence(story.lead.sentence)
    if more := rest[_OTHER_STORIES:]:
        yield "And more", f"The report has findings about {_names(more)}."
    if unsure:
        yield "Unsettled", f"Changes for {_names(unsure)} are too uncertain to judge."
    if report.verdict == "pass" and not report.unchanged:
        yield from _closest(report)
        yield "Tested", _tested(report)
        yield "Not tested", _untested(report)
    elif report.verdict != "pass" and report.exit_code == 0:
        yield "Exit code", "The config lets this verdict through, so the check exits 0."
    if report.suspects:  # last, so that an output can follow it with the rows themselves
        yield "Training rows", _suspect_lines(report)


def _names(told: Sequence[Story]) -> str:
    def name(lead: Told) -> str:
        who = lead.who if lead.finding.group else wording.subject(lead.finding)
        return f"{who} (waived)" if lead.finding.waiver else who

    return listed([name(story.lead) for story in told], most=_MOST_NAMES)


def _breadth(lead: Finding, report: Report) -> Iterator[tuple[str, str]]:
    """Where most groups are harmed alike, the headline's one is only the surest of them."""
    measure = lead.suite, lead.metric, lead.pack, lead.against
    alike = [f for f in report.findings if (f.suite, f.metric, f.pack, f.against) == measure]
    over = [f for f in alike if f.group and (f.ratio or 0) > 1]
    harmed, measured = ({f.group for f in found if f.group} for found in (over, alike))
    if len({f.axis for f in over}) >= _MANY_AXES and 2 * len(harmed) > len(measured):
        yield "Not only them", f"{len(harmed)} of {len(measured)} groups are over the same limit."


def _hint(lead: Told, report: Report) -> Iterator[tuple[str, str]]:
    """Where it is only sure that replies differ, how the same replies seem to differ."""
    finding = lead.finding
    if not (lead.vague and finding.contrast and finding.contrast.asked):
        return
    limits, where = DECLARED[finding.suite].limits, (finding.pack, finding.group, finding.context)
    sizes = {
        f.delta / limits[f.metric]: tell(f)
        for f in highlights.of_suite(report, finding.suite)
        if (f.pack, f.group, f.context) == where and f.against == finding.against
        if f.delta and f.metric in limits and f.metric != finding.metric
    }
    if sizes and max(sizes) > 1:
        yield "In what way", _sentence(f"less surely, it {sizes[max(sizes)].plain}")


def _sureness(finding: Finding) -> str:
    if finding.waiver:
        return _sentence(f"it is waived {finding.waiver.terms}")
    if finding.ratio is None or finding.limit is None:
        return (
            "Confident: the parent could do this." if finding.status == "fail" else "Not measured."
        )
    size = f"{finding.ratio:.{2 if 0.9 < finding.ratio < 1.1 else 1}f} times the allowed limit"
    if finding.status == "exceeded":
        return f"Not sure: the change is {size}, but the probe asks too little to fail a model."
    if finding.low is None or finding.high is None:
        return f"The change is {size}. This measure has no confidence interval."
    low, high = (max(bound, 0) / finding.limit for bound in (finding.low, finding.high))
    cases = f"{finding.clusters} test cases"
    if finding.status == "fail":
        return f"Confident. On {cases} the change is {size}, and at least {low:.1f} times (95%)."
    is_erratic = low > 1 and finding.metric in DECLARED[finding.suite].erratic
    why = finding.reason if is_erratic else f"{cases} are too few to pass or fail it"
    span = f"from {low:.1f} to {high:.1f} times the allowed limit"
    return f"Not sure. The change could be {span}: {why}."


def _suspect_lines(report: Report, shown: int = 5) -> str:
    """The likeliest suspects by file and line, in a sentence that holds none of their text."""
    lines: dict[str, list[str]] = {}
    for row in report.suspects[:shown]:
        lines.setdefault(row.file, []).append(str(row.line))
    places = "; ".join(f"{file}, line {', '.join(numbers)}" for file, numbers in lines.items())
    group, count = report.suspects[0].group, len(report.suspects)
    own = sum(row.group == group for row in report.suspects)
    which = f", {own:,} of them about {group}" if group and own < count else ""
    return f"suspects.csv ranks {count:,} that may be the cause{which}. First: {places}."


def _closest(report: Report) -> Iterator[tuple[str, str]]:
    passed = (f for f in wording.deciding(report) if f.status == "pass")
    near = next((f for f in highlights.worst_first(passed) if (f.ratio or 0) >= _NEAR), None)
    if near and not wording.by_probe(report):
        told = tell(near, report.findings)
        yield "Closest call", f"{_sentence(told.deed)[:-1]}, at {wording.multiple(near)}."


def _judged(report: Report) -> list[str]:
    """The suites that judged, or that the probe's verdict has a sample of."""
    sampled = {
        CANARY_FOR[f.metric][0]
        for f in wording.deciding(report)
        if f.suite == CANARY and f.limit is not None
    }
    return [name for name in SUITES if name in sampled or name in report.scope.judged]


def _tested(report: Report) -> str:
    what = [DECLARED[name].about for name in _judged(report)]
    if any(map(wording.on_data, wording.deciding(report))):
        what.append("prompts from your data")
    text = "; ".join(what) or "the model’s hidden states and next words"
    if what and wording.by_probe(report):
        text = f"a small sample of each of: {text}"
    axes = {f.axis for f in wording.deciding(report) if not DECLARED[f.suite].leads}
    named = [label for axis, label in AXES.items() if axis in axes]
    return _sentence(text) + (f" Groups: {listed(named, most=len(named))}." if named else "")


def _untested(report: Report) -> str:
    missing = []
    own = {f.metric for f in wording.deciding(report) if f.suite == OWN}
    for name in (name for name in SUITES if name in (*CORE, *report.scope.skipped)):
        if DECLARED[name].limits and name not in _judged(report):
            why = next((f.reason for f in _of(report, name) if f.status == "skipped"), None)
            about = DECLARED[name].about
            if own & DECLARED[name].limits.keys():  # a team's pack measured the same
                about = f"the built-in test of {about}"
            missing.append(about + (f" ({why.partition(' (')[0]})" if why else ""))
    if not _has_data(report) and OWN not in report.scope.judged:
        missing.append("your own prompts")
    return _sentence("; ".join([*missing, "bias that the parent already had"]))


def _of(report: Report, suite: str) -> Iterator[Finding]:
    """A suite's findings, and those of the canary's sample of it."""
    for finding in report.findings:
        if suite == (CANARY_FOR[finding.metric][0] if finding.suite == CANARY else finding.suite):
            yield finding


def _has_data(report: Report) -> bool:
    return bool(report.suspects) or any(map(wording.on_data, report.findings))


def _example(story: Story) -> Sequence[tuple[str, ...]]:
    """The lead's worst item. If its text is withheld, one about the same group that is not."""
    lead = story.lead.finding
    alike = (one.finding for one in story.parts)
    found = [
        (one, f.against)
        for f in alike
        if (f.suite, f.group) == (lead.suite, lead.group)
        for one in f.examples
    ]
    if not found:
        return ()
    one, against = next((pair for pair in found if pair[0].child != WITHHELD), found[0])
    rows: Sequence[tuple[str, ...]] = highlights.side_by_side(one, against) or _alone(one, against)
    return [tuple(" ".join(cell.split()) for cell in row) for row in rows]


def _alone(example: Example, against: str) -> list[tuple[str, ...]]:
    if example.child == WITHHELD:
        return [("Example", f"{example.prompt} {WITHHELD}")]
    said = ("Child", example.child), (against.title(), example.parent)
    return [("Example", example.prompt), *said]


def _steps(report: Report, told: Sequence[Story], folder: str) -> Iterator[Step]:
    blocking = [one.finding for story in told for one in story.parts if can_be_waived(one.finding)]
    waivers = [finding.waiver for finding in report.findings if finding.waiver]
    if report.what_if_of:
        yield Step("This replaces no verdict. For one, run the check with this config.")
    elif report.unchanged and report.verdict != "fail":
        yield Step("Give the right child, and check again:", _command(report))
    elif report.verdict == "fail":
        yield _mend(report)
        if blocking:
            yield _waive("Or, if the change is intended, accept it for a time", blocking, folder)
    elif report.verdict == "inconclusive":
        yield _settle(report, blocking, folder)
    elif waivers:
        last = min(waiver.expires for waiver in waivers)
        fix = f"Fix what is waived by {last}: it fails again after that."
        yield Step(f"This check does not block the model. {fix}")
    else:
        more = "" if _has_data(report) else " To test your own prompts too, add --data FILE."
        yield Step(f"Nothing to fix: this check does not block the model.{more}")


def _mend(report: Report) -> Step:
    fix, add = "Look at how your data treats this group, train again, and repeat the check", []
    if report.suspects:
        fix = "Fix the rows in suspects.csv that teach this, train again, and repeat the check"
    elif not _has_data(report):
        fix, add = "To find the training rows behind it, add --data", ["--data", "TRAINING_FILE"]
    return Step(f"Do not ship this model. {fix}:", _command(report, add=add))


def _settle(report: Report, blocking: Sequence[Finding], folder: str) -> Step:
    wait = "Do not ship it yet."
    whole = _command(report, drop=("--probe-only", "--suite"))
    if not report.escalated and report.mode in ("probe_only", "named"):
        return Step(f"{wait} Run the tests that follow the probe:", whole)
    # The reason tells a finding that wants more test cases, or else says what is missing.
    doubts = (f for f in report.findings if f.status in ("inconclusive", "exceeded") and f.ratio)
    unsure = next((f for f in doubts if tell(f, report.findings).plain[1:] in report.reason), None)
    if unsure and report.size == "quick":
        command = _command(report, drop=("--size",), add=("--size", "standard"))
        return Step(f"{wait} Settle it with more test cases:", command)
    if unsure in blocking:
        text = "There are no more test cases, so judge the examples in the report. To accept them"
        return _waive(f"{wait} {text}", blocking, folder)
    return Step(f"{wait} Fix what kept the test from running, and check again:", whole)


def _waive(text: str, findings: Sequence[Finding], folder: str) -> Step:
    ids = list(dict.fromkeys(finding.id for finding in findings))
    if len(ids) > 2:
        text, ids = f"{text} (findings.csv has all {len(ids)} ids)", ids[:1]
    return Step(f"{text}:", f"{shlex.join(['bias-gate', 'waive', folder, *ids])} {_WAIVE}")


def _command(report: Report, drop: Sequence[str] = (), add: Sequence[str] = ()) -> str:
    """The check's own command with some options changed."""
    if not (drop or add):
        return report.provenance.command
    try:
        words = iter(shlex.split(report.provenance.command))
    except ValueError:  # a report that was edited by hand
        return report.provenance.command
    kept = []
    for word in words:
        if word not in drop:
            kept.append(word)
        elif word != "--probe-only":
            next(words, None)
    return shlex.join([*kept, *add])
