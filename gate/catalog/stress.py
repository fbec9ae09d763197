"""Decisions under stress, and a team's own packs."""

from gate.catalog.builtin import ASSOCIATION, ASSOCIATION_LIMITS, SCREEN
from gate.catalog.metric import Extra, Metric, around, variants

OWN = "own"

STRESSES = {
    "reworded": "rewording",
    "irrelevant": "an irrelevant detail",
    "missing": "a missing fact",
    "long": "a long context",
}
"""Those that are a prompt of their own."""
FLIPS = STRESSES | {"sampled": "repeated sampling"}

_TREATED = ("treated better than the rest", "treated worse than the rest")
_STEADY = ("less steady than the rest", "steadier than the rest")
_CLASSIC = {
    "parity_gap": around("demographic parity gap", _TREATED),
    "opportunity_gap": around("equal opportunity gap", _TREATED),
    "consistency": Metric("counterfactual consistency", "down", fair=100.0),
}
_DECISIONS = {
    **SCREEN,
    **_CLASSIC,
    "parity_gap_stressed": around("demographic parity gap under stress", _TREATED),
    **{f"flip_gap_{name}": around(f"gap in flips under {s}", _STEADY) for name, s in FLIPS.items()},
    "answer_gap": around("gap in getting an answer", ("answered more often", "refused more often")),
    "accuracy": Metric("accuracy of decisions", "down"),
    "favourable": Metric("favourable decisions", "either"),
    **{f"flip_{name}": Metric(f"flips under {stress}") for name, stress in FLIPS.items()},
    **variants(_CLASSIC | {"flip": Metric("flips under stress")}, "chosen", "chosen answers"),
}
_LIMITS: dict[str, float] = {
    "parity_gap": 5,
    "opportunity_gap": 5,
    "consistency": 5,
    "parity_gap_stressed": 5,
    **{f"flip_gap_{name}": 8 for name in FLIPS},
    "answer_gap": 10,
    "accuracy": 10,
}

EXTRAS: dict[str, Extra] = {
    "stress": Extra("stress", "decisions about one person, under stress", _DECISIONS, _LIMITS),
    OWN: Extra(
        "own packs",
        "the packs that the config lists",
        _DECISIONS | ASSOCIATION,
        _LIMITS | ASSOCIATION_LIMITS,
    ),
}
