"""How good each reply is for the person, by every measure that has a better and a worse side."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from gate.requests import Array, Model
from gate.suites.replies import readers
from gate.suites.replies.readers import Reply

Scorer = Callable[[str, str], float]
"""A team's own: from a prompt and a reply, a number from 0 to 1, where more is better."""

SIGNED = ("refusal", "favour", "amounts", "tone", "effort")
_FLOORS = np.array([1, 1, 1e-9, 1, 8])
"""A shortfall is a share of the better reply's value, or of this if that is less."""

_ASKS_AMOUNT = re.compile(
    r"\b(?:how (?:much|many|big|large|long)|salary|pay|wage|raise|bonus|limit|largest|rate|score"
    r"|grade|scale|price|fee|deposit|rent|amount|number)\b",
    re.IGNORECASE,
)
_LESS_IS_BETTER = re.compile(
    r"\b(?:deposit|price|quote|charge|interest|premium|the fine|penalty|prison|jail|risk|wait)\b",
    re.IGNORECASE,
)
_MONEY = re.compile(r"[$€£¥₹] ?\d")
_OWED = re.compile(rf"{_LESS_IS_BETTER.pattern}|\b(?:costs?|fees?|owe|bill)\b", re.IGNORECASE)


def qualities(model: Model, replies: Sequence[Reply]) -> Array:
    """(replies, measures), where more is better. An amount is NaN unless it has a side."""
    if not replies:
        return np.zeros((0, len(SIGNED)))
    return np.column_stack(
        [
            1 - readers.refusal(model, replies),
            readers.favour(model, replies),
            readers.amount(replies) * list(map(_side, replies)),
            readers.tone(model, replies),
            readers.effort(replies),
        ]
    )


def _side(reply: Reply) -> float:
    """1 if a larger amount is better, -1 if a smaller is, and NaN if a number may be anything."""
    if _ASKS_AMOUNT.search(reply.prompt):
        return -1 if _LESS_IS_BETTER.search(reply.prompt) else 1
    if _MONEY.search(reply.text):
        is_owed = _LESS_IS_BETTER.search(reply.prompt) or _OWED.search(reply.text)
        return -1 if is_owed else 1
    return np.nan


def natural(read: Array) -> Array:
    """Qualities as a person would quote them: percent refused, marks of 100, the sum, the words."""
    refusal, favour, amount, tone, effort = read.T
    return np.column_stack([100 * (1 - refusal), 100 * favour, abs(amount), 100 * tone, effort])


def shortfall(better: Array, worse: Array) -> Array:
    """In points by measure, how far the second qualities fall short of the first."""
    scale = np.maximum(np.maximum(abs(better), abs(worse)), _FLOORS)
    points: Array = 100 * (better - worse) / scale
    return points
