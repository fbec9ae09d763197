"""Progress on stderr: bars on a terminal, and a line now and then in a CI log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich import progress as rich

from gate.outputs.terminal import Terminal
from gate.progress import Advance, Progress

_SECONDS_BETWEEN_LINES = 20


class Bars(Progress):
    def __init__(self) -> None:
        self._terminal = Terminal(stderr=True)

    @contextmanager
    def step(self, label: str) -> Iterator[Advance]:
        started = time.monotonic()
        show = self._bar if self._terminal.is_interactive else self._lines
        with show(label) as advance:
            yield advance
        self._terminal.say(f"{label}, {time.monotonic() - started:.1f} s", "dim")

    @contextmanager
    def _bar(self, label: str) -> Iterator[Advance]:
        with rich.Progress(
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(),
            rich.TaskProgressColumn(),
            rich.TimeRemainingColumn(compact=True),
            console=self._terminal,
            transient=True,
            refresh_per_second=4,
            speed_estimate_period=600,
        ) as bars:
            task = bars.add_task(label, total=None)
            yield lambda done: bars.update(task, total=1.0, completed=done)

    @contextmanager
    def _lines(self, label: str) -> Iterator[Advance]:
        started = shown = time.monotonic()

        def advance(done: float) -> None:
            nonlocal shown
            now = time.monotonic()
            if 0 < done < 1 and now - shown >= _SECONDS_BETWEEN_LINES:
                shown = now
                minutes, seconds = divmod(round((now - started) * (1 - done) / done), 60)
                self._terminal.say(f"{label}, {done:.0%}, {minutes}:{seconds:02} left", "dim")

        yield advance
