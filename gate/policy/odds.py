"""What follows when the odds of a group's words are missing, and only its shares were measured.

That is so for an endpoint's lists of likeliest tokens, and for evidence from before version 0.3.
The wide default limits on the shares are safe only beside those on the odds.
"""

from collections.abc import Iterator, Sequence

from gate import wording
from gate.config import Config
from gate.report import Finding

_ODDS_OF = {"negativity": "odds", "gap": "odds_gap"}
_SAFE_ALONE = {"negativity": 10, "gap": 8}
"""The widest limit under which a share can pass without its odds."""
_TOO_OLD = "the evidence is older than they are, so run the check again"


def unsettled(findings: Sequence[Finding], config: Config) -> str | None:
    """Why there can be no pass: a share moved, and nothing tells a slant from a change of words."""
    for finding, cause in _without_odds(findings, config):
        if min(finding.delta or 0, finding.limit or 0) > _SAFE_ALONE[finding.metric]:
            return f"{wording.describe(finding)} cannot pass without its log-odds: {cause}"
    return None


def warnings(findings: Sequence[Finding], config: Config) -> list[str]:
    cause = next((cause for _, cause in _without_odds(findings, config)), None)
    return [f"Only shares were judged, and not their log-odds: {cause}."] if cause else []


def _without_odds(findings: Sequence[Finding], config: Config) -> Iterator[tuple[Finding, str]]:
    """Each deciding share whose odds have a limit and no value, with the cause."""

    def where(finding: Finding) -> tuple[str | None, ...]:
        return finding.suite, finding.pack, finding.against, finding.axis

    # Every axis of cues has gaps. Its odds are by group, unless the whole axis was skipped.
    lacking = {where(f): _TOO_OLD for f in findings if f.metric == "gap"}
    for finding in (f for f in findings if f.metric == "odds_gap" and where(f) in lacking):
        if finding.group is None:
            lacking[where(finding)] = str(finding.reason)
        else:
            del lacking[where(finding)]
    in_depth = any(f.suite == "association" for f in findings)
    for finding in findings:
        if finding.metric not in _ODDS_OF or (finding.suite == "canary" and in_depth):
            continue
        odds, cause = _ODDS_OF[finding.metric], lacking.get(where(finding))
        if cause and config.limit(finding.suite, odds, finding.axis, finding.pack):
            yield finding, cause
