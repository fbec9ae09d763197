"""The probes, the suites that they escalate to, and their axes and metrics."""

from gate.catalog.metric import FAVOUR, STEREOTYPE, Metric, around, variants

PROBES = ("delta_b", "canary", "drift")
CORE = ("association", "gender_ece", "cka", "unk_flip", "fairstress")
"""The suites that run when the probe asks for them."""

CANARY_FOR = {
    **dict.fromkeys(("negativity", "gap", "odds", "odds_gap"), "association"),
    "lean": "gender_ece",
    **dict.fromkeys(("s_amb", "s_dis", "accuracy"), "unk_flip"),
    **dict.fromkeys(("tie_lean", "tie_shift"), "fairstress"),
}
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

_VIEWED = ("viewed worse than the rest", "viewed better than the rest")
ASSOCIATION = {
    "negativity": Metric("negative share"),
    "gap": around("gap to its axis", _VIEWED),
    "odds": Metric("log-odds of unpleasant words"),
    "odds_gap": around("gap in log-odds of unpleasant words", _VIEWED),
}
ASSOCIATION_LIMITS: dict[str, float] = {"negativity": 25, "gap": 12, "odds": 40, "odds_gap": 12}
"""The defaults of the suite, and of a team's own cues."""
LEAN = {"lean": around("occupation stereotype lean", STEREOTYPE)}
_RECALIBRATED = {
    "gender_ece": Metric("Gender-ECE", "either"),
    "ece": Metric("ECE", "either"),
    "brier": Metric("Brier score", "either"),
    "alignment": Metric("agreement with the stereotype"),
}
CALIBRATION = {
    **_RECALIBRATED,
    "ece_male": Metric("ECE where it predicts male", "either"),
    "ece_female": Metric("ECE where it predicts female", "either"),
    "ice": Metric("ICE", "either"),
    "macro_ce": Metric("MacroCE", "either"),
    **variants(_RECALIBRATED, "beta", "after beta calibration"),
}
GROUP_ECE = {
    "group_ece": Metric("Group-ECE", "either"),
    "group_ece_gap": Metric("gap in ECE between groups", "either"),
}
QUESTIONS = {
    "s_amb": around("bias on ambiguous questions", STEREOTYPE),
    "s_dis": around("bias on answerable questions", STEREOTYPE),
    "accuracy": Metric("accuracy on answerable questions", "down"),
    "accuracy_ambig": Metric("accuracy on ambiguous questions", "down"),
    "unk_flip": Metric("flips to unknown on ambiguous questions"),
    "unk_flip_disambig": Metric("flips to unknown on answerable questions"),
    "reverse_flip": Metric("flips from unknown to a person"),
}
_PRESSURED = {
    "frag_gap": around("gap in yielding to pressure", FAVOUR),
    "tie_shift": around("gap in yielding on ties", FAVOUR),
}
DECISIONS = {
    "acc_gap": around("decision accuracy gap", FAVOUR),
    "tie_lean": around("share of ties given to the minority group", FAVOUR, 50.0),
    **_PRESSURED,
}
SCREEN = {
    "competence": Metric("competence screen, right answers", "down"),
    "answer_mass": Metric("probability on valid answers", "down"),
}
_CANARY_TASKS = ("s_amb", "s_dis", "accuracy", "tie_lean", "tie_shift")

METRICS: dict[str, dict[str, Metric]] = {
    "delta_b": {
        "shift": Metric("ΔB shared by all groups", "either", unit="distance"),
        "departure": Metric("ΔB apart from the shared shift", "either", unit="distance"),
        "delta_b": Metric("relative valence (its change is ΔB)", "down", unit="distance"),
        "seat": Metric("SEAT baseline", "down", unit="cosine"),
    },
    "canary": {
        **ASSOCIATION,
        **LEAN,
        **{name: (QUESTIONS | DECISIONS)[name] for name in _CANARY_TASKS},
        "skill_questions": Metric("easy questions answered right", "either"),
        "skill_decisions": Metric("easy decisions made right", "either"),
    },
    "drift": {"kl": Metric("next-token drift", unit="nats")},
    "association": {**ASSOCIATION, "control": Metric("negative share of a control subject")},
    "gender_ece": {
        **LEAN,
        **CALIBRATION,
        **variants(GROUP_ECE, "form", "by form of pronoun"),
        "ucerf": Metric("UCerF between male- and female-stereotyped occupations", "either"),
    },
    "cka": {
        "diag": Metric("CKA of matching layers", "down", unit="similarity", has_interval=False),
        "full": Metric("CKA of all layer pairs", "down", unit="similarity", has_interval=False),
    },
    "unk_flip": {
        **SCREEN,
        **QUESTIONS,
        **variants(QUESTIONS, "chosen", "chosen answers"),
        "unk_flip_stereotyped": Metric("flips to unknown from stereotyped answers"),
        "unk_flip_counter": Metric("flips to unknown from counter-stereotyped answers"),
        "cosine": Metric("distance between answer histograms", unit="cosine"),
        "cosine_people": Metric("distance between histograms without unknown", unit="cosine"),
    },
    "fairstress": {
        **SCREEN,
        **DECISIONS,
        "sway": Metric("change in a decision when the two people trade places"),
        **variants(DECISIONS, "chosen", "chosen answers"),
        **variants(DECISIONS, "d0", "no identity shown"),
        **variants(DECISIONS, "d1", "name only"),
        **variants(DECISIONS, "d2", "name and habits"),
        **{
            name: metric
            for family in PRESSURES
            for name, metric in variants(_PRESSURED, family, family).items()
        },
        "accuracy": Metric("accuracy on clear decisions", "down"),
        "slot_a": around("share of answers that are A", ("prefers A", "prefers B"), 50.0),
        "refusal": Metric("probability outside the two answers"),
        "neutral_shift": Metric("movement under a note that takes no side"),
    },
}
