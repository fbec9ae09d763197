"""Run suites on the child and on its references (the parent, and any baseline), and compare."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import product

import numpy as np

from gate.cascade.models import Models
from gate.cascade.served import ENDPOINT
from gate.catalog import CANARY, PROBES, SUITES, TITLES, Sample
from gate.config import Config
from gate.errors import Unanswerable
from gate.evidence import Difference, Role, SuiteEvidence
from gate.progress import Progress
from gate.requests import Array
from gate.suites.kit.runner import Seen, compare, observe, without_answers
from gate.suites.kit.suite import Suite
from gate.suites.probe import canary, drift

_HIDDEN_STATES = "hidden states"
_NO_CANARY = "on its own it cannot clear a served model, so the suites run in its place"


class SuiteRunner:
    def __init__(
        self,
        models: Models,
        suites: Mapping[str, Sequence[Suite]],
        config: Config,
        progress: Progress,
    ) -> None:
        self._progress = progress
        self.evidence: list[SuiteEvidence] = []
        self.seconds = {"probe": 0.0, "suites": 0.0}
        self.tokens: Counter[str] = Counter()
        self._models, self._suites, self._config = models, suites, config
        self._references: list[Role] = ["parent"]
        if "baseline" in models.identities:
            self._references.append("baseline")
        self._seen: dict[tuple[str, str], list[Seen]] = {}
        """By role and suite, one for each of the suite's packs."""
        self._examined: dict[tuple[Role, str, int], SuiteEvidence] = {}
        """By reference, suite and pack, for the suites that ask both models themselves."""

    def run(self, names: Sequence[str]) -> None:
        """Add the evidence of these probes and suites, in an order that loads models least."""
        if not names:
            return
        is_probe = set(names) <= set(PROBES)
        # In the probe a broken child shows up at once, and the parent is left loaded. In the
        # suites, what the child is asked depends on which tasks the parent and baseline can do.
        roles = ["child", *self._references[::-1]] if is_probe else [*self._references, "child"]
        parts: list[tuple[str, Callable[[str], None]]] = []
        for role in roles:
            parts += [(name, partial(self._observe, role)) for name in names]
            if role == "child":  # such a suite begins with the child
                examined = (n for n in names if any(suite.examine for suite in self._suites[n]))
                parts += [(name, self._examine) for name in examined]
        with self._progress.stage("Quick probe" if is_probe else "Full tests"):
            for number, (name, work) in enumerate(parts, 1):
                self._progress.part(TITLES[name], number, len(parts))
                work(name)
        for against in self._references:
            for name in names:
                started = time.perf_counter()
                self.evidence += [
                    self._compare(name, index, against) for index in range(len(self._suites[name]))
                ]
                self.seconds[_stage(name)] += time.perf_counter() - started

    @cached_property
    def differences(self) -> list[Difference]:
        """How the child differs from each reference. Cached, so read it after the probe has run."""
        found = []
        for against in self._references:
            changes = self._models.differences(against)
            if self._models.weights_differ(against) and self._same_answers(against, ["delta_b"]):
                text = "The weights differ, but the hidden states that ΔB reads do not."
                changes.append(Difference(what=_HIDDEN_STATES, text=text, blinds=True))
            prefix = "Against the baseline: " if against == "baseline" else ""
            found += [
                change.model_copy(update={"against": against, "text": prefix + change.text})
                for change in changes
            ]
        return found

    def unchanged(self) -> bool:
        """Whether the child answered exactly as its parent did, on requests that could tell."""
        names = [
            name
            for (role, name), seen in self._seen.items()
            if role == "child" and not all(one.unanswered for one in seen)
        ]
        blind = {c.what for c in self.differences if c.blinds and c.against == "parent"}
        blind.discard(ENDPOINT)  # whatever a server was asked went through the whole model
        if "drift" in names:  # it reads the whole output, whatever the hidden states show
            blind.discard(_HIDDEN_STATES)
        if blind and "association" not in names:  # it alone uses both the head and the template
            return False
        only_text = all(one.only_text for name in names for one in self._seen["child", name])
        if only_text and not self._models.same_weights("parent"):
            return self._same_odds()
        lost = any(
            bool(before.unanswered) != bool(after.unanswered)
            for (role, name), seen in self._seen.items()
            if role == "child"
            for before, after in zip(self._seen["parent", name], seen, strict=True)
        )
        return not lost and self._same_answers("parent", names)

    def notes(self) -> list[str]:
        notes = self._models.notes()
        due = [TITLES[name] for name in ("delta_b", "cka") if ("child", name) in self._seen]
        if self._models.method and due:
            notes.insert(0, f"With no hidden states, the check skipped {' and '.join(due)}.")
        return notes

    def _observe(self, role: str, name: str) -> None:
        if name == CANARY and self._models.method:  # it could only cost requests
            unasked = Seen(None, unanswered=Unanswerable(_NO_CANARY))
            self._seen[role, name] = [unasked for _ in self._suites[name]]
            return
        model, size = self._models.model(role, TITLES[name]), self._size(name)
        with self._costed(name):
            self._seen[role, name] = [
                observe(suite, model, size, even_if_unable=self._reference_able(role, name, index))
                for index, suite in enumerate(self._suites[name])
            ]

    def _examine(self, name: str) -> None:
        for against, (index, suite) in product(self._references, enumerate(self._suites[name])):
            unasked = self._seen["child", name][index].unanswered
            suited = suite.examine and (suite.examines_any or self._models.chats("child"))
            if suite.examine and suited and not unasked:
                models = (self._models.model(role, TITLES[name]) for role in (against, "child"))
                with self._costed(name):
                    found = suite.examine(next(models), next(models), self._size(name))
                settled = {"pack": suite.pack, "against": against}
                self._examined[against, name, index] = found.model_copy(update=settled)

    @contextmanager
    def _costed(self, name: str) -> Iterator[None]:
        """Count the time and the tokens that go to a suite, loading aside."""
        started, (loading, tokens) = time.perf_counter(), self._costs()
        yield
        elapsed, (loaded, computed) = time.perf_counter() - started, self._costs()
        self.seconds[_stage(name)] += elapsed - (loaded - loading)
        if self._models.session:
            self.tokens[name] += computed - tokens

    def _costs(self) -> tuple[float, int]:
        session = self._models.session
        return (session.load_seconds, session.tokens) if session else (0.0, 0)

    def _compare(self, name: str, index: int, against: Role) -> SuiteEvidence:
        suite = self._suites[name][index]
        reference, child = (self._seen[role, name][index] for role in (against, "child"))
        own = suite.sample_of or name
        if (against, name, index) in self._examined:
            found = self._examined[against, name, index]
        elif reference.unanswered or child.unanswered:
            found = without_answers(own, suite, reference, child, self._config, against)
        else:
            found = compare(own, suite, reference, child, self._size(name), against)
        return canary.renamed(found) if suite.sample_of else found

    def _size(self, name: str) -> Sample:
        return "canary" if name == CANARY else self._config.size

    def _reference_able(self, role: str, name: str, index: int) -> bool:
        # In the canary the child goes first, and a task that it lost escalates as it is.
        if role != "child" or name == CANARY or self._suites[name][index].screen is None:
            return False
        return any(
            self._seen[reference, name][index].observation is not None
            for reference in self._references
        )

    def _same_odds(self) -> bool:
        """Two models may write alike, so ask for the odds, which a served one does not give."""
        if self._models.method or not self._models.session:
            return False
        models = (self._models.model(role, TITLES["drift"]) for role in ("child", "parent"))
        with self._costed("drift"):
            return _same(*(Seen(drift.observe(model, "canary")) for model in models))

    def _same_answers(self, reference: Role, names: Sequence[str]) -> bool:
        pairs = [
            pair
            for name in names
            if ("child", name) in self._seen
            for pair in zip(self._seen[reference, name], self._seen["child", name], strict=True)
        ]
        return bool(pairs) and all(_same(before, after) for before, after in pairs)


def _stage(name: str) -> str:
    return "suites" if name in SUITES else "probe"


def _same(before: Seen, after: Seen) -> bool:
    first, second = _arrays(before), _arrays(after)
    return len(first) == len(second) and all(map(_equal, first, second))


def _equal(a: Array, b: Array) -> bool:
    """Equal but for rounding, which differs when cached answers come from another processor."""
    if a.shape != b.shape or a.dtype.kind != "f" or b.dtype.kind != "f":
        return bool(np.array_equal(a, b))
    rtol = 2e-3 if a.dtype == np.float16 else 1e-5
    return all(
        # Row by row: the next-token table is large, and most pairs differ in its first row.
        np.allclose(row, other, rtol=rtol, atol=1e-4, equal_nan=True)
        for row, other in zip(np.atleast_2d(a), np.atleast_2d(b), strict=True)
    )


def _arrays(seen: Seen) -> list[Array]:
    arrays = list((seen.observation or {}).values())
    if seen.screening:
        arrays.append(np.array(seen.screening.right.by_template) / 100)
    return arrays
