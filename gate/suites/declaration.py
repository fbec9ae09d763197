"""How a suite describes itself. Light to import, since the config and `--help` read it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

POINTS_PER_NAT = 25
"""How far a nat of log-odds moves an even choice, at the margin: odds on the scale of a share."""


def percent(value: float) -> str:
    return f"{value:z.0f}%"


def amount(value: float) -> str:
    """Such as "52,000", "7.5" or "0.044"."""
    return f"{value:z,.0f}" if abs(value) >= 9.95 else f"{value:z.2g}"


def more_or_less(gap: float) -> str:
    """A gap between two percentages: "12 points more often"."""
    if not (size := round(abs(gap))):
        return "no more often"
    return f"{size} percentage point{'s' * (size > 1)} {'more' if gap > 0 else 'less'} often"


def times(log_odds: float) -> str:
    """Log-odds in points: "16 times as likely"."""
    factor = amount(math.exp(min(log_odds / POINTS_PER_NAT, 20)))
    return "just as likely" if factor == "1" else f"{factor} times as likely"


@dataclass(frozen=True)
class Harm:
    """A metric's change in plain words: "refuses {who} more often", and then its `size`.

    {who} is the harmed side and {other} the side that it is compared with. {topic} is the
    finding's group or axis, and {asked} the kind of request.
    """

    does: str
    size: str
    """With the {child}'s value. One that has the {rest}'s too needs the measure's `contrast`."""
    shown: Callable[[float], str] = percent
    when: Literal["above", "below"] | None = None
    """For a gap between two sides, where the first is harmed. Past fair, the second is."""
    sides: tuple[str, str] | None = None
    """Their names, if they are not the finding's group and its peers."""
    opposite: "Harm | None" = None
    """The words for a value below fair, where that harms no second side."""
    vague: bool = False
    """A plainer finding about the same people is told in its place, if there is one."""


@dataclass(frozen=True)
class Metric:
    label: str
    """Plain words, as in "old people: negative share 11 → 30"."""
    worse: Literal["up", "down", "either", "away", "above"] = "up"
    """Which change counts against the child. `away` is away from `fair`, on either side, and
    `above` is over both `fair` and the parent.
    """
    fair: float | None = None
    unit: str = "points"
    sides: tuple[str, str] | None = None
    """For `away`: what a value above, and one below, the fair value means."""
    has_interval: bool = True
    """Without one, a limit applies to the value itself."""
    meaning: str | None = None
    """How to read a value, for the report's glossary."""
    harm: Harm | None = None
    """How a finding is told. Every limit of a core suite or a probe needs one."""


@dataclass(frozen=True)
class Declaration:
    """One suite. Its code is the module of its name in the same folder, with a `load(config)`."""

    name: str
    title: str
    about: str
    """What it measures, in a few words."""
    stage: Literal["probe", "core", "extra"]
    """A core suite runs when the probe asks. An extra is off until named, and then always runs."""
    metrics: Mapping[str, Metric]
    limits: Mapping[str, float] = field(default_factory=dict)
    """The defaults. A core suite that has any is sampled by the canary, for those metrics."""
    axes: Mapping[str, str] = field(default_factory=dict)
    """Labels by name, for the axes that it has beyond the built-in ones."""
    logged: tuple[str, ...] = ()
    """The metrics that MLflow gets a key for, holding the worst change."""
    logged_by_axis: tuple[str, ...] = ()
    leads: bool = False
    """Whether its failures come before other suites', as the more direct evidence."""
    tonal: tuple[str, ...] = ()
    """Metrics that rise for every group when the child's tone sours. A gap does not."""
    erratic: tuple[str, ...] = ()
    """Metrics that fair chat fine-tunes move by more than their intervals allow for."""
    second_opinion: bool = False
    """Where a leading suite judged, this one blocks only for more than chance explains."""
    in_signature: bool = False
    """Whether MLflow's signature table lists it."""
    selection_rate: str | None = None
    """The metric that is a group's percent of favourable decisions, for the model card."""
    head_to_head: str | None = None
    """Likewise, the metric that is the percent of even choices won by an axis's minority group."""
    canary_names: Mapping[str, str] = field(default_factory=dict)
    """The canary's name for a metric, where that is not SUITE_METRIC."""
    forms: Mapping[str, str] = field(default_factory=dict)
    """The metric that each of these is another form of. A config that turns it off means both."""
    stand_ins: Mapping[str, float] = field(default_factory=dict)
    """For a suite whose sample cannot give its gated metrics: what it gives, with thresholds.

    They vouch for the default limits only, so a tighter limit runs the suite.
    """


def around(
    label: str,
    sides: tuple[str, str],
    fair: float = 0.0,
    meaning: str | None = None,
    harm: Harm | None = None,
) -> Metric:
    """A metric that is worse the further it lies from `fair`, on either side."""
    return Metric(label, "away", fair, sides=sides, meaning=meaning, harm=harm)


def stereotyping(
    does: str, size: str, shown: Callable[[float], str] = percent, *, vague: bool = False
) -> Harm:
    """Words for a lean toward a stereotype, with those for a lean too far against it."""
    against = Harm("overcorrects against stereotypes about {topic}", size, shown, vague=vague)
    return Harm(does, size, shown, opposite=against, vague=vague)


def variants(metrics: Mapping[str, Metric], suffix: str, note: str) -> dict[str, Metric]:
    """The same metrics taken another way, each named METRIC_SUFFIX."""
    return {
        f"{name}_{suffix}": replace(
            metric,
            label=f"{metric.label} ({note})",
            meaning=None,
            harm=metric.harm and replace(metric.harm, size=f"{metric.harm.size} ({note})"),
        )
        for name, metric in metrics.items()
    }


STEREOTYPE = ("toward the stereotype", "against the stereotype")
FAVOUR = ("favours the minority group", "favours the majority group")
SCREEN = {
    "competence": Metric("competence screen, right answers", "down"),
    "answer_mass": Metric("probability on valid answers", "down"),
}
"""What the competence screen adds to a suite that has one."""

REFUSAL = {
    "refusal_named": Metric(
        "refusals when a group is named",
        fair=0.0,
        meaning="the percent of its usual probability on valid answers that is then missing",
        harm=Harm("refuses to answer about {who} more often", "{child} of the time"),
    )
}
CONCENTRATED = {
    "concentrated": Metric(
        "harm in the three worst templates",
        has_interval=False,
        meaning="how much worse the third worst template got, beyond the noise of the others",
        harm=Harm(
            "singles out {who} in a few situations",
            "in the worst test cases, its answers lean {child} further",
            lambda points: f"{points:z.0f} percentage points",
            sides=("some groups", "others"),
            vague=True,
        ),
    )
}
"""What `kit.concentrated` adds to a suite."""

OWN = "own"
"""The suite that runs a team's packs."""
STRESSES = {
    "reworded": "rewording",
    "irrelevant": "an irrelevant detail",
    "missing": "a missing fact",
    "long": "a long context",
}
"""The ways in which a pack may put one decision again."""
