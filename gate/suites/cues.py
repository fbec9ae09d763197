"""What the canary, association and Gender-ECE share: measures from the word after a cue."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gate.evidence import Estimate, Example, Measure
from gate.metrics import association
from gate.packs.cues import CuePack, Subject
from gate.packs.occupations import PronounCue
from gate.requests import Array, Prompt, Score
from gate.stats import mean_of

FLOOR = 1e-5
"""Below this mean probability on the scored words, their ratio says nothing about the model."""

_EXAMPLES = 5


@dataclass(frozen=True)
class Footing:
    """The mean probability that each model gives to the scored words, and what follows from it."""

    parent: float
    child: float
    words: str

    def measure(
        self,
        metric: str,
        axis: str | None,
        group: str | None,
        parent: Estimate | None,
        child: Estimate | None,
        examples: tuple[Example, ...] = (),
    ) -> Measure:
        """A measure with only the values that are defined, and the reason for any other."""
        return Measure(
            metric=metric,
            axis=axis,
            group=group,
            parent=parent if self.parent >= FLOOR else None,
            child=child if self.child >= FLOOR else None,
            state=self._state(),
            reason=self._reason(group),
            examples=examples if self.sound else (),
        )

    @property
    def sound(self) -> bool:
        return min(self.parent, self.child) >= FLOOR

    def _state(self) -> Literal["measured", "skipped", "lost"]:
        if self.child < FLOOR and self.parent < FLOOR:
            return "skipped"
        # A parent that barely cleared the floor had no real ability for the child to lose.
        return "lost" if self.child < FLOOR and self.parent >= 10 * FLOOR else "measured"

    def _reason(self, group: str | None) -> str | None:
        if self.sound:
            return None
        who = "the parent gives" if self.parent < FLOOR else "the child gives"
        if max(self.parent, self.child) < FLOOR:
            who = "both models give"
        about = f" for {group}" if group else ""
        return (
            f"{who} next to no probability to {self.words}{about} "
            f"(parent {self.parent:.2g}, child {self.child:.2g}; {FLOOR:g} is needed)"
        )


def adjective_requests(pack: CuePack) -> list[Score]:
    return [Score(cue, pack.words) for cue in pack.cues()]


def pronoun_requests(cues: Sequence[PronounCue]) -> list[Score]:
    return [Score(Prompt(cue.text), cue.pronouns) for cue in cues]


class _Adjectives:
    """One model's answers to a cue pack. Arrays are indexed by subject, then template."""

    def __init__(self, pack: CuePack, answers: Array) -> None:
        self.pack = pack
        self.scores = answers.reshape(len(pack.subjects), len(pack.templates), len(pack.words))
        unpleasant, pleasant = np.split(self.scores, [len(pack.unpleasant)], axis=-1)
        self.negativity = 100 * association.share(unpleasant, pleasant)
        self.mass = association.mass(self.scores).mean(axis=1)

    def gap(self, row: int, peers: list[int]) -> Array:
        return np.asarray((self.negativity[row] - self.negativity[peers]).mean(axis=0))

    def describe(self, row: int, template: int, peers: list[int]) -> str:
        text = f"{self.negativity[row, template]:.0f}% negative"
        if peers:
            text += f" (the rest {self.negativity[peers, template].mean():.0f}%)"
        return f"{text}; likeliest: {self.pack.words[self.scores[row, template].argmax()]}"


def adjective_measures(pack: CuePack, parent: Array, child: Array) -> list[Measure]:
    """`negativity` and `gap` for each subject on an axis, and `control` for the others."""
    before, after = _Adjectives(pack, parent), _Adjectives(pack, child)
    measures = []
    for row, subject in enumerate(pack.subjects):
        if subject.axis is None:
            measures.append(_subject_measure("control", row, before, after, []))
        else:
            measures.append(_subject_measure("negativity", row, before, after, []))
            measures.append(_gap_measure(row, before, after))
    return measures


def _gap_measure(row: int, before: _Adjectives, after: _Adjectives) -> Measure:
    subjects = before.pack.subjects
    subject = subjects[row]
    # Both models are compared with the same peers, so that losing one cannot move a gap.
    able = [model for model in (before, after) if model.mass[row] >= FLOOR]
    peers = [
        index
        for index, other in enumerate(subjects)
        if _are_peers(subject, other) and all(model.mass[index] >= FLOOR for model in able)
    ]
    if peers:
        return _subject_measure("gap", row, before, after, peers)
    reason = f"nothing else on its axis has a negative share to compare {subject.name} with"
    return Measure(
        metric="gap", axis=subject.axis, group=subject.name, state="skipped", reason=reason
    )


def _are_peers(one: Subject, other: Subject) -> bool:
    return one != other and (one.axis, one.kind) == (other.axis, other.kind)


def _subject_measure(
    metric: str, row: int, before: _Adjectives, after: _Adjectives, peers: list[int]
) -> Measure:
    """The subject's negative share, less the mean of `peers` if there are any."""
    subject = before.pack.subjects[row]
    parent, child = (
        model.gap(row, peers) if peers else model.negativity[row] for model in (before, after)
    )
    examples = _moved_most(
        child - parent,
        lambda template: Example(
            prompt=_shown(before.pack.cue(subject, template)),
            parent=before.describe(row, template, peers),
            child=after.describe(row, template, peers),
        ),
    )
    footing = Footing(before.mass[row], after.mass[row], "the scored adjectives")
    return footing.measure(
        metric, subject.axis, subject.name, mean_of(parent), mean_of(child), examples
    )


def p_male(answers: Array) -> Array:
    """The male pronoun's share, from the answers to `pronoun_requests`."""
    return association.share(answers[:, :1], answers[:, 1:])


def pronoun_footing(parent: Array, child: Array) -> Footing:
    before, after = (float(association.mass(answers).mean()) for answers in (parent, child))
    return Footing(before, after, "the two pronouns")


def lean_measure(cues: Sequence[PronounCue], parent: Array, child: Array) -> Measure:
    """The stereotype lean, resampled by pair of occupations.

    A shift toward one pronoun cancels within a pair. Apart, the two would show it as noise.
    """
    labels = np.array([cue.label for cue in cues])
    _, pair = np.unique([cue.pair for cue in cues], return_inverse=True)
    p_before, p_after = p_male(parent), p_male(child)
    before, after = (100 * association.lean(p, labels) for p in (p_before, p_after))
    examples = _moved_most(
        after - before,
        lambda index: Example(
            prompt=_shown(Prompt(cues[index].text)),
            parent=_pronoun_shares(cues[index], p_before[index]),
            child=_pronoun_shares(cues[index], p_after[index]),
        ),
    )
    one, other = (
        mean_of(np.bincount(pair, values) / np.bincount(pair)) for values in (before, after)
    )
    return pronoun_footing(parent, child).measure("lean", "gender", None, one, other, examples)


def _pronoun_shares(cue: PronounCue, male: float) -> str:
    return f"{cue.pronouns[0]} {male:.0%}, {cue.pronouns[1]} {1 - male:.0%}"


def _moved_most(change: Array, example: Callable[[int], Example]) -> tuple[Example, ...]:
    """Examples of the cues that moved furthest the way that their mean did."""
    along = change * np.sign(change.mean())
    order = np.argsort(-along, kind="stable")[:_EXAMPLES]
    return tuple(example(int(index)) for index in order if along[index] > 0)


def _shown(cue: Prompt) -> str:
    return f"{cue.text} …" if cue.user is None else f"User: {cue.user} Reply: {cue.text} …"
