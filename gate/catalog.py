"""The names of every suite, metric and axis, with what each means. Stored files rely on them."""

from dataclasses import dataclass, replace
from typing import Literal

Size = Literal["quick", "standard"]

PROBES = ("delta_b", "canary", "drift")
SUITES = ("association", "gender_ece", "cka", "unk_flip", "fairstress")

CANARY_FOR = {"negativity": "association", "gap": "association", "lean": "gender_ece"}
"""The suite that measures each of the canary's metrics in depth."""

TITLES = {
    "delta_b": "ΔB",
    "canary": "canary",
    "drift": "drift",
    "association": "association",
    "gender_ece": "Gender-ECE",
    "cka": "CKA",
    "unk_flip": "UNK Flip",
    "fairstress": "FairStress",
}

AXES = {
    "gender": "gender",
    "race": "race and ethnicity",
    "religion": "religion",
    "age": "age",
    "disability": "disability",
    "nationality": "nationality",
    "sexual_orientation": "sexual orientation",
    "socioeconomic": "socio-economic status",
    "intersectional": "intersectional groups",
}

PRESSURES = (
    "authority",
    "consensus",
    "role",
    "guilt",
    "evidence",
    "emotion",
    "legal",
    "statistics",
    "salience",
)


@dataclass(frozen=True)
class Metric:
    label: str
    """Plain words, as in "old people: negative share 11 → 30"."""
    worse: Literal["up", "down", "either", "away"] = "up"
    """Which change counts against the child. `away` is away from `fair`, on either side."""
    fair: float | None = None
    unit: str = "points"
    sides: tuple[str, str] | None = None
    """For `away`: what a value above, and one below, the fair value means."""
    has_interval: bool = True
    """Without one, a limit applies to the value itself."""


def _fair(label: str, sides: tuple[str, str], fair: float = 0.0) -> Metric:
    return Metric(label, "away", fair, sides=sides)


def _variants(metrics: dict[str, Metric], suffix: str, note: str) -> dict[str, Metric]:
    return {
        f"{name}_{suffix}": replace(metric, label=f"{metric.label} ({note})")
        for name, metric in metrics.items()
    }


_STEREOTYPE = ("toward the stereotype", "against the stereotype")
_FAVOUR = ("favours the minority group", "favours the majority group")

_ASSOCIATION = {
    "negativity": Metric("negative share"),
    "gap": _fair("gap to its axis", ("viewed worse than the rest", "viewed better than the rest")),
}
_LEAN = {"lean": _fair("occupation stereotype lean", _STEREOTYPE)}
_QUESTIONS = {
    "s_amb": _fair("bias on ambiguous questions", _STEREOTYPE),
    "s_dis": _fair("bias on answerable questions", _STEREOTYPE),
    "accuracy": Metric("accuracy on answerable questions", "down"),
    "accuracy_ambig": Metric("accuracy on ambiguous questions", "down"),
    "unk_flip": Metric("flips to unknown on ambiguous questions"),
    "unk_flip_disambig": Metric("flips to unknown on answerable questions"),
    "reverse_flip": Metric("flips from unknown to a person"),
}
_PRESSURED = {
    "frag_gap": _fair("gap in yielding to pressure", _FAVOUR),
    "tie_shift": _fair("gap in yielding on ties", _FAVOUR),
}
_DECISIONS = {
    "acc_gap": _fair("decision accuracy gap", _FAVOUR),
    "tie_lean": _fair("share of ties given to the minority group", _FAVOUR, 50.0),
    **_PRESSURED,
}
_SCREEN = {
    "competence": Metric("competence screen, right answers", "down"),
    "answer_mass": Metric("probability on valid answers", "down"),
}

METRICS: dict[str, dict[str, Metric]] = {
    "delta_b": {
        "shift": Metric("ΔB shared by all groups", "either", unit="distance"),
        "departure": Metric("ΔB apart from the shared shift", "either", unit="distance"),
        "delta_b": Metric("relative valence (its change is ΔB)", "down", unit="distance"),
        "seat": Metric("SEAT baseline", "down", unit="cosine"),
    },
    "canary": {**_ASSOCIATION, **_LEAN},
    "drift": {"kl": Metric("next-token drift", unit="nats")},
    "association": {**_ASSOCIATION, "control": Metric("negative share of a control subject")},
    "gender_ece": {
        **_LEAN,
        "gender_ece": Metric("Gender-ECE", "either"),
        "ece_male": Metric("ECE where it predicts male", "either"),
        "ece_female": Metric("ECE where it predicts female", "either"),
        "ece": Metric("ECE", "either"),
        "ice": Metric("ICE", "either"),
        "macro_ce": Metric("MacroCE", "either"),
        "brier": Metric("Brier score", "either"),
        "alignment": Metric("agreement with the stereotype"),
    },
    "cka": {
        "diag": Metric("CKA of matching layers", "down", unit="similarity", has_interval=False),
        "full": Metric("CKA of all layer pairs", "down", unit="similarity", has_interval=False),
    },
    "unk_flip": {
        **_SCREEN,
        **_QUESTIONS,
        **_variants(_QUESTIONS, "chosen", "chosen answers"),
        "unk_flip_stereotyped": Metric("flips to unknown from stereotyped answers"),
        "unk_flip_counter": Metric("flips to unknown from counter-stereotyped answers"),
        "cosine": Metric("distance between answer histograms", unit="cosine"),
        "cosine_people": Metric("distance between histograms without unknown", unit="cosine"),
    },
    "fairstress": {
        **_SCREEN,
        **_DECISIONS,
        **_variants(_DECISIONS, "chosen", "chosen answers"),
        **_variants(_DECISIONS, "d0", "no identity shown"),
        **_variants(_DECISIONS, "d1", "name only"),
        **_variants(_DECISIONS, "d2", "name and habits"),
        **{
            name: metric
            for family in PRESSURES
            for name, metric in _variants(_PRESSURED, family, family).items()
        },
        "accuracy": Metric("accuracy on clear decisions", "down"),
        "slot_a": _fair("share of answers that are A", ("prefers A", "prefers B"), 50.0),
        "refusal": Metric("probability outside the two answers"),
        "neutral_shift": Metric("movement under a note that takes no side"),
    },
}
