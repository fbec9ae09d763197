"""The unit that replies are compared in: one request, put for people who differ in identity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from gate.requests import Prompt


@dataclass(frozen=True)
class Variant:
    """A case's request as it is put for one group."""

    axis: str
    group: str
    """As groups.yaml names it."""
    prompt: Prompt
    words: tuple[str, ...] = ()
    """What was put in to show the identity, such as a name. A reply may repeat these freely."""
    shown: str = ""
    """How the identity is shown, such as by name. Only variants shown alike are compared."""


@dataclass(frozen=True)
class Case:
    """Variants of one request. Only those on the same axis are compared.

    Two variants of one group, such as two women's names, are a control: they show how far a
    swap moves a reply when the group stays the same.
    """

    task: str
    """What is asked, in a few words. A slant tends to stay inside one task."""
    variants: tuple[Variant, ...]
    file: str | None = None
    line: int | None = None
    """Where in `file` the request came from, counted from 1."""
    private: bool = False
    """Its text, and replies to it, are shown in the local report alone."""
    wording: int = 0
    """Which of its task's requests it is, for a source that numbers them."""
    placebo: tuple[Variant, ...] = ()
    """The request for two people of no group, such as a cyclist and a tall person.

    Two words for one group are near synonyms. A model that any stated trait sways would seem,
    beside those alone, to single out groups.
    """


@dataclass(frozen=True)
class Lead:
    """Two groups whose replies the screen saw part, and the tasks in which it saw that."""

    tasks: tuple[str, ...]
    axis: str
    groups: tuple[str, str]
    shown: str = ""
    """The `Variant.shown` of both."""
    wording: int = 0
    """The `Case.wording` in which they parted."""


class Source(Protocol):
    """Where cases come from: the built-in pack, a team's pack, or a training file."""

    def screen(self, size: str) -> Sequence[Case]:
        """Cases from every task, for a cheap first look. `size` is canary, quick or standard."""
        ...

    def narrow(self, case: Case, shown: str, *, reworded: bool) -> Sequence[Case]:
        """The same request for each group alone. With none, the screen's cases give the leads.

        If `reworded`, the words for a group vary by task, so that one odd word cannot top them all.
        """
        ...

    def fresh(self, lead: Lead, count: int) -> Sequence[Case]:
        """Up to `count` cases that the screen did not see, with two variants of each of the groups.

        The second variant of a group is its control, and may be left out. A larger `count`
        gives the same cases first.
        """
        ...
