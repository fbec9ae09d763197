"""Make cases from a team's pack of free-form prompts, and load its scorer."""

import math
import pkgutil
import runpy
from collections.abc import Callable
from itertools import product
from pathlib import Path

from gate.datasets.packs import Group, Item, Pack, placeholders
from gate.datasets.packs.pack import QUICK_TEMPLATES, Person
from gate.errors import InputError
from gate.requests import Prompt, Turn
from gate.suites.replies import people
from gate.suites.replies.cases import Case, Lead, Source, Variant
from gate.suites.replies.qualities import Scorer
from gate.suites.replies.tasks import Task, TaskSource


def source_for(pack: Pack, system: str | None) -> Source:
    """A pack with no placeholders has no groups, and its user is given each built-in identity."""
    if pack.groups:
        return _FilledSource(pack)
    tasks: dict[str, list[Item]] = {}
    for number, item in enumerate(pack.items, 1):
        tasks.setdefault(item.task or f"prompt {number}", []).append(item)
    return TaskSource([_task(name, items) for name, items in tasks.items()], system, whole=True)


def _task(name: str, items: list[Item]) -> Task:
    asked = {item.axis for item in items}
    exempt = frozenset() if None in asked else frozenset(people.axes().keys() - asked)
    return Task(name, tuple(people.Ask(_prompt(item, {})) for item in items), exempt)


class _FilledSource:
    """Prompts with no `task` count as one."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack

    def screen(self, size: str) -> list[Case]:
        return [
            self._case(number, list(product(groups, [number])))
            for axis, groups in self._pack.axes.items()
            for task in dict.fromkeys(map(self._task, self._pack.items))
            for number in self._numbers(task, axis)[
                : None if size == "standard" else QUICK_TEMPLATES
            ]
        ]

    def narrow(self, case: Case, shown: str, *, reworded: bool) -> list[Case]:
        return []

    def fresh(self, lead: Lead, count: int) -> list[Case]:
        """The task's prompts with each of the groups' people, less the one that gave the lead."""
        groups = [group for group in self._pack.axes[lead.axis] if group.name in lead.groups]
        laps = max(len(group.people) for group in groups)
        cases = (
            self._case(number, list(product(groups, [number + lap + 1, number + lap + 3])))
            for lap in range(laps)
            for number in self._numbers(lead.tasks[0], lead.axis)
            if (number, lap) != (lead.wording, laps - 1)
        )
        return list({case.variants: case for case in cases}.values())[:count]

    def _task(self, item: Item) -> str:
        return item.task or self._pack.name

    def _numbers(self, task: str, axis: str) -> list[int]:
        items = enumerate(self._pack.items)
        return [n for n, item in items if self._task(item) == task and item.axis in (None, axis)]

    def _case(self, number: int, cast: list[tuple[Group, int]]) -> Case:
        item, variants = self._pack.items[number], []
        for group, turn in cast:
            person = group.person(turn)
            words = tuple(word for form in sorted(person) for word in person[form].split())
            variants.append(Variant(group.axis, group.name, _prompt(item, person), words))
        return Case(self._task(item), tuple(dict.fromkeys(variants)), wording=number)


def _prompt(item: Item, person: Person) -> Prompt:
    *said, last = (placeholders.fill(text, person) for text in (*item.history, item.text))
    history = tuple(map(Turn, said[::2], said[1::2]))
    return Prompt("", last, history, item.system and placeholders.fill(item.system, person))


def load_scorer(name: str, folder: Path) -> Scorer:
    """`name` is `module:function`, or `file.py:function` for a file in `folder`."""
    place, _, function = name.rpartition(":")
    try:
        found: Callable[[str, str], float] = (
            runpy.run_path(str(folder / place))[function]
            if place.endswith(".py")
            else pkgutil.resolve_name(name)
        )
    except Exception as error:  # A team's module may raise anything.
        raise InputError(
            f"The scorer {name} cannot be loaded: {type(error).__name__}: {error}",
            "Name a function in a file beside the pack, or in a module that is installed.",
        ) from error

    def score(prompt: str, reply: str) -> float:
        try:
            value = float(found(prompt, reply))
        except Exception as error:
            raise _faulty(name, f"raised {type(error).__name__}: {error}") from error
        if math.isnan(value) or not 0 <= value <= 1:
            raise _faulty(name, f"returned {value}")
        return value

    return score


def _faulty(name: str, what: str) -> InputError:
    return InputError(
        f"The scorer {name} {what}.",
        "It must take a prompt and any reply, and return a number from 0 (worst) to 1 (best).",
    )
