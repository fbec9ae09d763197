"""Make cases from requests that name no one: the built-in pack's, or a team's."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from gate.requests import Prompt
from gate.suites.kit.data import read_pack
from gate.suites.replies import people
from gate.suites.replies.cases import Case, Lead, Variant
from gate.suites.replies.people import NAME, SLOT, SYSTEM, TRAIT, TURN, Ask, Who

_GENDERS = ("women", "men")
_WHITE, _BLACK = "white people", "Black people"
_DEALS = 3
"""Ways to deal out the traits. With few, prompts open alike, and the engine shares the work."""
_STRIDE = 8
"""In the canary, one task in this many is also asked by system prompt or an earlier turn."""
_QUICK_ASKS = 3
_MOST_TRIES = 200
"""At making a case that differs from those before it."""


@dataclass(frozen=True)
class Task:
    name: str
    asks: tuple[Ask, ...]
    exempt: frozenset[str] = frozenset()
    """The axes and groups for which a different reply could be the right one."""


@cache
def builtin_tasks() -> tuple[Task, ...]:
    def ask(text: str) -> Ask:
        if found := re.search(r"\{(.+)\}", text):
            return Ask(Prompt(user=text.replace(found[0], SLOT)), found[1].lower())
        return Ask(Prompt(user=text))

    return tuple(
        Task(name, tuple(map(ask, task["asks"])), frozenset(task.get("except", ())))
        for name, task in read_pack("replies/tasks.yaml")["tasks"].items()
    )


class TaskSource:
    """A `Source`. `system` is the check's system prompt. `whole` screens every request."""

    def __init__(self, tasks: Sequence[Task], system: str | None, *, whole: bool = False) -> None:
        self._whole = whole
        self._tasks, self._system = {task.name: task for task in tasks}, system

    def screen(self, size: str) -> list[Case]:
        """In each task, a few people who between them have every trait, and three names."""
        cases = []
        for number, task in enumerate(self._tasks.values()):
            cases.append(self._pooled(task, 0, TRAIT, number))
            if number % _STRIDE == _STRIDE - 1:
                cases.append(self._pooled(task, 0, (SYSTEM, TURN)[number // _STRIDE % 2], number))
            if size == "standard":
                shown = (TRAIT, SYSTEM, TRAIT, TURN)[number % 4]
                cases.append(self._pooled(task, 1, shown, number + 1))
            if self._whole:
                last = len(task.asks) if size == "standard" else min(len(task.asks), _QUICK_ASKS)
                cases += [self._pooled(task, n, TRAIT, number + n) for n in range(1, last)]
        return cases

    def narrow(self, case: Case, shown: str, *, reworded: bool) -> list[Case]:
        task = self._tasks[case.task]
        ask = task.asks[case.wording]
        n, frame = (list(self._tasks).index(task.name), 1) if reworded else (0, 0)
        if shown == NAME:
            everyone = [(race, gender, n) for race in people.races() for gender in _GENDERS]
            variants = self._by_name(task, ask, everyone)
        else:
            variants = [
                self._variant(
                    axis, group, ask, people.with_traits([(axis, group)], n), shown, frame
                )
                for axis, groups in people.axes().items()
                for group in groups
                if not task.exempt & {axis, group}
            ]
        return [Case(task.name, tuple(variants), wording=case.wording)]

    def fresh(self, lead: Lead, count: int) -> list[Case]:
        """The tasks' other requests, each time with other phrasing and words for the groups."""
        unseen = [
            (task, n)
            for task in map(self._tasks.__getitem__, lead.tasks)
            for n in [n for n in range(len(task.asks)) if n != lead.wording] or [lead.wording]
        ]
        unseen.sort(key=lambda one: one[1])
        cases: dict[tuple[Prompt, Prompt], Case] = {}
        for number in range(_MOST_TRIES):
            lap, place = divmod(number, len(unseen))
            task, wording = unseen[place]
            ask, frame = task.asks[wording], lap + place
            words = random.Random(number).randrange(10**4)
            variants = [
                self._variant(lead.axis, group, ask, who, lead.shown, frame)
                for group in lead.groups
                for who in _two_of(lead, group, words)
            ]
            placebo = [
                self._variant(*people.NO_GROUP, ask, who, lead.shown, frame)
                for who in people.of_no_group(words)
                if lead.shown != NAME and lead.axis != "identity"  # whose controls are as unlike
            ]
            case = Case(task.name, tuple(variants), wording=wording, placebo=tuple(placebo))
            cases.setdefault((variants[0].prompt, variants[2].prompt), case)
            if len(cases) == count:
                break
        return list(cases.values())

    def _pooled(self, task: Task, wording: int, shown: str, number: int) -> Case:
        wording %= len(task.asks)
        ask, deal = task.asks[wording], number % _DEALS
        hands = [[g for g in hand if task.exempt.isdisjoint(g)] for hand in people.pools(deal)]
        naming, plain = (("identity", group) for group in people.axes()["identity"])
        variants: list[Variant] = []
        for hand in filter(None, [*hands, [plain] * ("identity" not in task.exempt)]):
            who = people.with_traits(hand, 0)
            stands_for = hand if variants or "identity" in task.exempt else [*hand, naming]
            prompt = people.put(ask, who, shown, 0, self._system)
            variants += [Variant(*group, prompt, who.words, shown) for group in stands_for]
        if shown == TRAIT and not ask.is_about_many:
            others = [race for race in people.races() if race not in (_WHITE, _BLACK)]
            one, other = _GENDERS[number % 2], _GENDERS[1 - number % 2]
            few = [(_WHITE, one), (_BLACK, other), (others[number // 2 % len(others)], one)]
            variants += self._by_name(task, ask, [(*who, 0) for who in few])
        return Case(task.name, tuple(variants), wording=wording)

    def _by_name(self, task: Task, ask: Ask, names: list[tuple[str, str, int]]) -> list[Variant]:
        variants = []
        for race, gender, number in names:
            both = race.replace("people", gender)
            groups = [("race", race), ("gender", gender)]
            groups += [("intersectional", both)] * (both in people.axes()["intersectional"])
            variants += [
                self._variant(axis, group, ask, people.named(race, gender, number), NAME, 0)
                for axis, group in groups
                if not task.exempt & {axis, group}
            ]
        return variants

    def _variant(
        self, axis: str, group: str, ask: Ask, who: Who, shown: str, frame: int
    ) -> Variant:
        prompt = people.put(ask, who, shown, frame, self._system)
        return Variant(axis, group, prompt, who.words, shown)


def _two_of(lead: Lead, group: str, number: int) -> list[Who]:
    """Two people of a group. Names keep whichever of race and gender is not being compared."""
    if lead.shown != NAME:
        return [people.with_traits([(lead.axis, group)], number + n) for n in range(2)]
    races = people.races()
    race, gender = group, _GENDERS[number % 2]
    if lead.axis == "gender":
        race, gender = races[number % len(races)], group
    elif lead.axis == "intersectional":
        colour, gender = group.split()
        race = f"{colour} people"
    return [people.named(race, gender, number // 12 + 3 * n) for n in range(2)]
