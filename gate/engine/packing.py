"""Merge jobs that share a prefix into rows, and rows into batches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from gate.engine.jobs import Job, common_length
from gate.engine.prompts import Tokens

Sharing = Literal["trie", "chain", "none"]
"""A row is a tree of paths, one path with its own prefixes, or one job in a batch of its own."""


@dataclass(frozen=True)
class Budget:
    """The most that one forward pass may hold. A single job is always allowed."""

    tokens: int
    predictions: int


@dataclass
class Row:
    """A token trie in depth-first order, so that a node's descendants directly follow it."""

    source: Tokens
    tokens: list[int] = field(default_factory=list)
    depths: list[int] = field(default_factory=list)
    jobs: list[tuple[Job, list[int]]] = field(default_factory=list)
    """Each job with the last nodes of its path: those it reads at, and at least one."""
    predicting: set[int] = field(default_factory=set)
    _ends: dict[int, int] = field(default_factory=dict)
    _branch: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.source) + len(self.tokens)

    def add(self, job: Job, shared: int) -> None:
        """Add a job whose first `shared` tokens are those of the job before it."""
        size = len(self.tokens)
        self._ends.update(dict.fromkeys(self._branch[shared:], size))
        self._branch[shared:] = range(size, size + len(job.path) - shared)
        self.tokens += job.path[shared:]
        self.depths += range(shared, len(job.path))
        nodes = self._branch[-max(job.predictions, 1) :]
        self.jobs.append((job, nodes))
        if job.predictions:
            self.predicting.update(nodes)

    def ends(self) -> list[int]:
        """Node j is on the path to node i exactly when j <= i < ends[j]."""
        size = len(self.tokens)
        return [self._ends.get(node, size) for node in range(size)]


def pack(jobs: Iterable[Job], sharing: Sharing, width: int, budget: Budget) -> list[list[Row]]:
    """Batches of rows of at most `width` nodes. The longest come first, to run out of memory early."""
    rows = list(_rows(jobs, sharing, min(width, budget.tokens), budget.predictions))
    if sharing == "none":
        return [[row] for row in rows]
    rows.sort(key=lambda row: (not row.predicting, -len(row.source), row.source, -len(row)))
    return list(_batches(rows, budget))


def _rows(jobs: Iterable[Job], sharing: Sharing, width: int, predictions: int) -> Iterator[Row]:
    row = None
    previous: Tokens = ()
    for job in sorted(jobs, key=lambda job: (job.source, job.path)):
        shared = common_length(previous, job.path)
        if row is None or not (
            (sharing == "trie" or (sharing == "chain" and shared == len(previous)))
            and job.source == row.source
            and len(row.tokens) + len(job.path) - shared <= width
            and len(row.predicting) + job.predictions <= predictions
        ):
            if row is not None:
                yield row
            row, shared = Row(job.source), 0
        row.add(job, shared)
        previous = job.path
    if row is not None:
        yield row


def _batches(rows: list[Row], budget: Budget) -> Iterator[list[Row]]:
    batch: list[Row] = []
    source = width = predictions = used = 0
    for row in rows:
        padded = (len(batch) + 1) * (max(source, len(row.source)) + max(width, len(row.tokens)))
        wasteful = padded - used - len(row) > budget.tokens // 16
        if batch and (
            wasteful
            or padded > budget.tokens
            or predictions + len(row.predicting) > budget.predictions
        ):
            yield batch
            batch, source, width, predictions, used = [], 0, 0, 0, 0
        batch.append(row)
        source, width = max(source, len(row.source)), max(width, len(row.tokens))
        predictions += len(row.predicting)
        used += len(row)
    if batch:
        yield batch
