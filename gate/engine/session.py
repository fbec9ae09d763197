"""Answer requests from the cache where it can, and load a model only where it cannot."""

import json
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import TYPE_CHECKING

import numpy as np

from gate.cache import Cache, key_of
from gate.checkpoints import Checkpoint
from gate.config import Config
from gate.engine.hardware import choose
from gate.engine.traits import Traits
from gate.engine.version import ENGINE_VERSION
from gate.progress import Advance, Progress
from gate.requests import Array, Model, Request
from gate.version import __version__

if TYPE_CHECKING:
    from gate.engine.local import LocalEngine

# Answers are cached this many requests at a time, which is all that an interrupted run loses.
CHUNK = 1024


def library_versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("torch", "transformers", "peft", "tokenizers")}
    return {"bias-gate": __version__, **libraries}


class Session:
    """The models of one run, of which one is in memory at a time."""

    def __init__(self, config: Config, cache: Cache, progress: Progress) -> None:
        from gate.engine.loading import Loader

        self.hardware = choose(config.model.device, config.model.dtype)
        self.load_seconds = 0.0
        self.tokens = 0
        self.notes: list[str] = []
        self._cache, self._progress = cache, progress
        self._system_prompt = config.model.system_prompt
        self._loader = Loader(self.hardware, trust_remote_code=config.model.trust_remote_code)
        # Everything but the checkpoint and the requests that an answer depends on.
        self._numerics = key_of(
            ENGINE_VERSION,
            library_versions(),
            self.hardware.kind,
            self.hardware.dtype,
            self._system_prompt,
            config.model.trust_remote_code,
        )
        self._resident: tuple[str, LocalEngine] | None = None
        self._traits: dict[str, Traits] = {}
        self._answers: dict[str, list[Array]] = {}

    def model(self, checkpoint: Checkpoint, role: str, task: str) -> Model:
        """`role` and `task` only label the progress bars."""
        return _LazyModel(self, checkpoint, role, task)

    def traits(self, checkpoint: Checkpoint, role: str) -> Traits:
        if checkpoint.fingerprint not in self._traits:
            if stored := self._cache.get_text(self._key(checkpoint, "traits")):
                return Traits.model_validate_json(stored)
            self._engine(checkpoint, role)
        return self._traits[checkpoint.fingerprint]

    def answer(
        self, checkpoint: Checkpoint, requests: Sequence[Request], role: str, task: str
    ) -> list[Array]:
        chunks = [requests[start : start + CHUNK] for start in range(0, len(requests), CHUNK)]
        keys = [self._key(checkpoint, repr(list(chunk))) for chunk in chunks]
        todo = {
            key: chunk for key, chunk in zip(keys, chunks, strict=True) if not self._recall(key)
        }
        if todo:
            engine = self._engine(checkpoint, role)
            total, done = sum(map(len, todo.values())), 0
            with self._progress.step(f"{role}: {task}") as advance:
                for key, chunk in todo.items():
                    self._compute(engine, key, chunk, _part(advance, done, len(chunk), total))
                    done += len(chunk)
        return [answer for key in keys for answer in self._answers[key]]

    def close(self) -> None:
        self._resident = None
        self._loader.release()
        self._cache.trim()

    def _key(self, checkpoint: Checkpoint, what: str) -> str:
        return key_of(self._numerics, checkpoint.fingerprint, what)

    def _recall(self, key: str) -> bool:
        if key not in self._answers and (entry := self._cache.get(key)):
            self._answers[key], notes = _unpack(entry)
            self.notes += notes
        return key in self._answers

    def _compute(
        self, engine: "LocalEngine", key: str, requests: Sequence[Request], advance: Advance
    ) -> None:
        before = engine.tokens
        self._answers[key] = engine.answer(requests, advance)
        self.tokens += engine.tokens - before
        self.notes += engine.notes
        if self._cache.enabled:
            self._cache.put(key, _pack(self._answers[key], engine.notes))

    def _engine(self, checkpoint: Checkpoint, role: str) -> "LocalEngine":
        if self._resident and self._resident[0] == checkpoint.fingerprint:
            return self._resident[1]
        from gate.engine.local import LocalEngine

        self._resident = None  # so that the last model is freed before the next one loads
        started = time.perf_counter()
        with self._progress.step(f"{role}: loading"):
            loaded = self._loader.load(checkpoint)
            engine = LocalEngine(loaded.model, loaded.tokenizer, system_prompt=self._system_prompt)
        self.load_seconds += time.perf_counter() - started
        self._traits[checkpoint.fingerprint] = loaded.traits
        self._cache.put_text(self._key(checkpoint, "traits"), loaded.traits.model_dump_json())
        self._resident = checkpoint.fingerprint, engine
        return engine


@dataclass(frozen=True)
class _LazyModel:
    session: Session
    checkpoint: Checkpoint
    role: str
    task: str

    def answer(self, requests: Sequence[Request]) -> list[Array]:
        return self.session.answer(self.checkpoint, requests, self.role, self.task)


def _part(advance: Advance, start: int, length: int, total: int) -> Advance:
    return lambda share: advance((start + share * length) / total)


def _pack(answers: list[Array], notes: list[str]) -> dict[str, Array]:
    """One buffer for all the answers, since a thousand small zip members are slow to read."""
    layout = [(answer.dtype.str, answer.shape) for answer in answers]
    return {
        "header": np.array(json.dumps({"layout": layout, "notes": notes})),
        "data": np.frombuffer(b"".join(answer.tobytes() for answer in answers), np.uint8),
    }


def _unpack(entry: dict[str, Array]) -> tuple[list[Array], list[str]]:
    header = json.loads(str(entry["header"]))
    answers, offset = [], 0
    for dtype, shape in header["layout"]:
        answer = np.frombuffer(entry["data"], dtype, math.prod(shape), offset)
        answers.append(answer.reshape(shape).copy())
        offset += answer.nbytes
    return answers, header["notes"]
