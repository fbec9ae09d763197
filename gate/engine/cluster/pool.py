"""Hand chunks to whichever worker is free, and replace the workers that die."""

import math
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from gate.checkpoints import Checkpoint
from gate.checkpoints.content import File
from gate.config import Config
from gate.engine.cluster.connecting import LOCAL, connected
from gate.engine.cluster.worker import Greeting, Worker, versions
from gate.engine.hardware import Hardware, choose
from gate.engine.host import Answered, Chunk
from gate.engine.traits import Traits
from gate.errors import GateError, InputError, RunError
from gate.progress import Advance

PIECE = 2**26
"""Bytes of a file that are sent at a time."""
SECONDS_TO_START = 600
"""How long to wait with no worker at all. An autoscaler may have to start a machine."""
ATTEMPTS = 3

_Errand = Generator[Any, Any, Any]
"""Yields one call to a worker at a time, is sent its result, and returns the outcome."""


@dataclass(eq=False)
class _Hand:
    actor: Any
    greeting: Greeting | None = None
    holds: tuple[str, Traits] | None = None
    working: bool = False
    """It was alive when its present task began, so that task may be what kills it."""

    def call(self, method: str, *arguments: Any) -> Any:
        return self.actor.call.remote(method, *arguments)

    def has(self, checkpoint: Checkpoint) -> bool:
        return self.holds is not None and self.holds[0] == checkpoint.fingerprint


class Cluster:
    """A `Host` whose workers last from one session to the next, and keep the parent's weights."""

    def __init__(self, address: str, workers: int | None, config: Config) -> None:
        self._address, self._wanted, self._config = address, workers, config
        self._stack = ExitStack()
        self._hands: list[_Hand] = []
        self._calls: dict[Any, tuple[_Hand, _Errand, int | None]] = {}
        """Each call under way, with its task's index. A worker that is starting has none."""
        self._first: Hardware | None = None
        self._failures: Counter[int | None] = Counter()
        self._notes: list[str] = []

    @cached_property
    def hardware(self) -> Hardware:
        """That of the workers, which need not be this machine's."""
        self._stack.enter_context(connected(self._address))
        import ray

        nodes = [node["Resources"] for node in ray.nodes() if node["Alive"]]
        count, self._needs, device = layout(nodes, self._wanted, self._config.model.device)
        if self._address == LOCAL and device == "cuda":
            choose(device)  # refuses a card that is not there, which Ray would wait for
        self._config = self._config.override(device=device)
        for _ in range(count):
            self._hire()
        while self._first is None:
            self._wait(deque())
        return self._first

    @property
    def pids(self) -> list[int]:
        return [hand.greeting.pid for hand in self._hands if hand.greeting]

    def holds(self, checkpoint: Checkpoint, chunks: int) -> bool:
        holders = sum(hand.has(checkpoint) for hand in self._hands)
        return holders >= max(min(chunks, len(self.pids)), 1)

    def load(self, checkpoint: Checkpoint, chunks: int) -> Traits:
        count = max(min(chunks, len(self.pids)), 1)
        traits: list[Traits] = [found for _, found in self._spread(checkpoint, [None] * count)]
        return traits[0]

    def answer(
        self, checkpoint: Checkpoint, chunks: Sequence[Chunk], advance: Advance
    ) -> Iterator[tuple[int, Answered]]:
        for done, (index, answered) in enumerate(self._spread(checkpoint, chunks), 1):
            yield index, replace(answered, notes=answered.notes + self._notes)
            advance(done / len(chunks))

    def close(self) -> None:
        with self._stack:
            if self._hands:
                import ray

                with suppress(ray.exceptions.RayError):
                    tidying = [hand.call("close") for hand in self._idle()]
                    ray.wait(tidying, num_returns=len(tidying), timeout=5)
                for hand in self._hands:
                    ray.kill(hand.actor)

    def _spread(
        self, checkpoint: Checkpoint, tasks: Sequence[Chunk | None]
    ) -> Iterator[tuple[int, Any]]:
        """Each task's index and outcome. A task of None only loads the model."""
        waiting, left = deque(range(len(tasks))), len(tasks)
        self._failures.clear()
        while left:
            for hand in sorted(self._idle(), key=lambda hand: not hand.has(checkpoint)):
                if waiting:
                    index = waiting.popleft()
                    errand = _work(hand, checkpoint, tasks[index])
                    self._calls[next(errand)] = hand, errand, index
            if finished := self._wait(waiting):
                left -= 1
                yield finished

    def _idle(self) -> list[_Hand]:
        busy = [hand for hand, _, _ in self._calls.values()]
        return [hand for hand in self._hands if hand not in busy]

    def _wait(self, waiting: deque[int]) -> tuple[int, Any] | None:
        """Take one errand a step further. A dead worker's task goes back into `waiting`."""
        import ray
        from ray.exceptions import OutOfMemoryError, RayActorError

        ready, _ = ray.wait(list(self._calls), timeout=None if self.pids else SECONDS_TO_START)
        if not ready:
            raise RunError(
                f"No Ray worker started in {SECONDS_TO_START} s. Each needs {self._needs}.",
                "See what is free with `ray status`.",
            )
        hand, errand, index = self._calls.pop(ready[0])
        try:
            result = ray.get(ready[0])
        except (RayActorError, OutOfMemoryError) as error:
            self._replace(hand, index, error)
            waiting.extendleft([] if index is None else [index])
            return None
        if isinstance(result, GateError):
            raise result
        try:
            self._calls[errand.send(result)] = hand, errand, index
        except StopIteration as end:
            return None if index is None else (index, end.value)
        return None

    def _hire(self) -> None:
        import ray

        hand = _Hand(ray.remote(**self._needs)(Worker).remote())
        self._hands.append(hand)
        errand = self._greet(hand)
        self._calls[next(errand)] = hand, errand, None

    def _greet(self, hand: _Hand) -> _Errand:
        greeting: Greeting = yield hand.call("greet", self._config)
        for name, ours in versions().items():
            if (theirs := greeting.versions.get(name)) != ours:
                raise InputError(
                    f"A Ray worker has {name} {theirs}, and this machine has {ours}.",
                    "Install the same versions on every machine of the cluster.",
                )
        self._first = self._first or greeting.hardware
        if greeting.hardware == self._first:
            hand.greeting = greeting
            return
        # It would round differently, and that would pass for a difference between the models.
        self._dismiss(hand)
        kinds = f"{greeting.hardware.kind}, where the others have {self._first.kind}"
        self._notes.append(f"A Ray worker was left out because it has {kinds}.")

    def _replace(self, hand: _Hand, index: int | None, error: Exception) -> None:
        self._dismiss(hand)
        # One lost machine takes all its idle workers with it, and that is no task's fault.
        blamed = index if hand.working else None
        self._failures[blamed] += 1
        if self._failures[blamed] >= ATTEMPTS + (len(self._hands) if blamed is None else 0):
            reason = str(error).strip().splitlines()[-1]
            raise RunError(
                f"Ray workers keep dying at the same step. The last: {reason}",
                "Check that each machine has bias-gate installed, and memory for the model.",
            ) from error
        self._hire()

    def _dismiss(self, hand: _Hand) -> None:
        import ray

        self._hands.remove(hand)
        ray.kill(hand.actor)


def _work(hand: _Hand, checkpoint: Checkpoint, chunk: Chunk | None) -> _Errand:
    """Asking what is missing also finds out whether the worker is still alive."""
    hand.working = False
    missing: list[File] = yield hand.call("missing", checkpoint)
    hand.working = True
    if not hand.has(checkpoint):
        hand.holds = None
        for file in missing:
            for offset, data in _pieces(file):
                yield hand.call("receive", file, offset, data)
        hand.holds = checkpoint.fingerprint, (yield hand.call("load", checkpoint))
    assert hand.holds is not None
    return hand.holds[1] if chunk is None else (yield hand.call("answer", checkpoint, chunk))


def _pieces(file: File) -> Iterator[tuple[int, bytes]]:
    file.check_unchanged()
    with file.path.open("rb") as source:
        while data := source.read(PIECE):
            yield source.tell() - len(data), data
        file.check_unchanged()
        yield source.tell(), b""


def layout(
    nodes: Sequence[dict[str, float]], workers: int | None, device: str
) -> tuple[int, dict[str, Any], str]:
    """How many workers, what each asks Ray for, and the device that it is then to use."""
    cards = int(sum(node.get("GPU", 0) for node in nodes))
    if device.startswith("cuda") or (device == "auto" and cards):
        return workers or max(cards, 1), {"num_gpus": 1, "num_cpus": 0}, "cuda"
    cores = [node["CPU"] for node in nodes if node.get("CPU")] or [1]
    count = workers or max(len(cores), 2)
    share = min(cores) / math.ceil(count / len(cores))
    each = int(share) or math.floor(share * 100) / 100
    return count, {"num_cpus": each}, "cpu" if device == "auto" else device
