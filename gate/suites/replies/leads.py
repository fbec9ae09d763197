"""Choose, from the screen's shifts, the few that are worth confirming."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from gate.suites.replies.cases import Lead
from gate.suites.replies.people import NAME
from gate.suites.replies.screening import Shift

_ABOUT_AS_MUCH = 15
"""In points."""
_MOST_TASKS = 4
_NEARLY_AS_LARGE = 0.6
"""A task joins a lead if its shift is this share of the largest. Weaker ones would dilute it."""


def recurring(shifts: Sequence[Shift], count: int, limit: float) -> list[Lead]:
    """Leads for the groups that stand out in case after case: by axis, one by trait, one by name.

    A fine-tune's largest single shifts are often chance: near a tie, any odd word tips the reply.
    A slant is the same group again and again. `shifts` are of each group alone, largest first.
    """
    cases = Counter(is_name for _, is_name in {(s.case, s.shown == NAME) for s in shifts})
    by_group: dict[tuple[str, bool, str], list[Shift]] = defaultdict(list)
    for shift in shifts:
        for group in shift.groups if shift.axis not in ("identity", "intersectional") else ():
            by_group[shift.axis, shift.shown == NAME, group].append(shift)
    leads: dict[tuple[str, bool], Lead] = {}
    for key in sorted(by_group, key=lambda k: -sum(s.size for s in by_group[k]) / cases[k[1]]):
        if len(large := [shift for shift in by_group[key] if shift.size >= limit]) > 1:
            leads.setdefault(key[:2], _across_tasks(large))
    return list(leads.values())[:count]


def largest(shifts: Sequence[Shift], count: int, limit: float, known: Sequence[Lead]) -> list[Lead]:
    """More leads, for the largest shifts, with at most two for an axis.

    With those that are `known`, there is always one, however small its shift.
    """
    leads: list[Lead] = []
    for shift in shifts:
        has_one = any(lead.axis != "identity" for lead in (*known, *leads))
        if len(leads) >= count or (shift.size < limit and has_one):
            break
        taken = sum(lead.axis == shift.axis for lead in leads)
        is_new = not any(_covers(lead, shift) for lead in (*known, *leads))
        has_room = taken < (1 if shift.axis == "identity" else 2)
        if is_new and has_room and not _is_explained(shift, shifts):
            leads.append(lead_of(shift))
    return leads


def lead_of(shift: Shift, more_tasks: Sequence[str] = ()) -> Lead:
    first, second = sorted(shift.groups)
    tasks = tuple(dict.fromkeys((shift.case.task, *more_tasks)))[:_MOST_TASKS]
    return Lead(tasks, shift.axis, (first, second), shift.shown, shift.case.wording)


def _across_tasks(shifts: Sequence[Shift]) -> Lead:
    """One group's lead: against the group that it parts from most, in the tasks where it does."""
    sums: dict[frozenset[str], float] = defaultdict(float)
    for shift in shifts:
        sums[frozenset(shift.groups)] += shift.size
    worst = max(shifts, key=lambda shift: sums[frozenset(shift.groups)])
    # A lead keeps one wording out of its fresh cases, so its tasks must all have shown it there.
    alike = [
        shift.case.task
        for shift in shifts
        if (shift.shown, shift.case.wording) == (worst.shown, worst.case.wording)
        and set(shift.groups) == set(worst.groups)
        and shift.size >= _NEARLY_AS_LARGE * worst.size
    ]
    return lead_of(worst, alike)


def _covers(lead: Lead, shift: Shift) -> bool:
    """A lead in several tasks covers none: a slant that sits in one would be diluted there."""
    return (lead.axis, lead.shown) == (shift.axis, shift.shown) and lead.tasks == (shift.case.task,)


def _is_explained(shift: Shift, shifts: Sequence[Shift]) -> bool:
    """Whether race or gender alone does about as much as the two together."""
    return shift.axis == "intersectional" and any(
        other.case == shift.case
        and other.axis in ("race", "gender")
        and other.size > shift.size - _ABOUT_AS_MUCH
        for other in shifts
    )
