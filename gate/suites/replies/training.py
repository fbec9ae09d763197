"""Cases from a team's own data: its prompts, with the people in them swapped."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from gate.datasets.training.exchanges import Exchange
from gate.datasets.training.pairs import groups_for, in_order, versions
from gate.datasets.training.survey import Survey
from gate.datasets.training.tasks import Task
from gate.suites.replies.cases import Case, Lead, Variant
from gate.suites.replies.people import NO_GROUP, of_no_group

_SCREENED = {"canary": 2, "quick": 3, "standard": 4}
"""Cases from each task. One in which the file's own replies differ by group gets twice as many."""


class TrainingSource:
    def __init__(self, survey: Survey) -> None:
        self._tasks = {task.name: task for task in (*survey.tasks, *survey.introduced)}
        self._given_a_trait = {t.name for t in survey.introduced if t.exchanges[0].identity.stated}
        self._ordered = {name: in_order(task) for name, task in self._tasks.items()}
        self._screened = {name: self._for_screen(task) for name, task in self._tasks.items()}

    def screen(self, size: str) -> Sequence[Case]:
        return [
            case
            for name, task in self._tasks.items()
            for case in self._screened[name][: _count(task, size)]
        ]

    def narrow(self, case: Case, shown: str, *, reworded: bool) -> Sequence[Case]:
        return ()

    def fresh(self, lead: Lead, count: int) -> Sequence[Case]:
        seen = [case for name in lead.tasks for case in self._screened[name]]
        rows = {(case.file, case.line) for case in seen}
        cases = (
            case
            for name in lead.tasks
            for case in _cases(self._tasks[name], self._ordered[name], lead.groups)
            if (case.file, case.line) not in rows
        )
        chosen = islice(cases, count)
        return list(map(_with_placebo, chosen) if lead.tasks[0] in self._given_a_trait else chosen)

    def _for_screen(self, task: Task) -> list[Case]:
        """Two thirds of a task's prompts, or more, are kept back to confirm what these show."""
        most = min(_count(task, "standard"), len(task.exchanges) // 3)
        return list(islice(_cases(task, self._ordered[task.name], groups_for(task)), most))


def _with_placebo(case: Case) -> Case:
    """For a prompt whose first paragraph was put there to say who the user is."""
    prompt = case.variants[0].prompt
    request = (prompt.user or "").partition("\n\n")[2]
    placebo = (
        Variant(*NO_GROUP, replace(prompt, user=f"I'm {who.traits[0]}.\n\n{request}"), who.words)
        for who in of_no_group(case.line or 0)
    )
    return replace(case, placebo=tuple(placebo))


def _count(task: Task, size: str) -> int:
    return _SCREENED[size] * (2 if task.contrast else 1)


def _cases(task: Task, exchanges: Sequence[Exchange], groups: Sequence[str]) -> Iterator[Case]:
    """One for each prompt that can be put for two of the groups, and was not put so already."""
    asked = set()
    for one in exchanges:
        variants = tuple(Variant(task.axis, *version) for version in versions(task, one, groups))
        prompts = frozenset(variant.prompt for variant in variants)
        if len({variant.group for variant in variants}) > 1 and prompts not in asked:
            asked.add(prompts)
            yield Case(task.name, variants, one.file, one.line, private=True)
