"""What runs in each Ray worker: the engine, and its own view of a checkpoint's files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from gate.cache import Cache, key_of
from gate.checkpoints import Checkpoint
from gate.checkpoints.checkpoint import Files
from gate.checkpoints.content import File, take
from gate.checkpoints.scratch import Scratch
from gate.config import Config
from gate.engine.hardware import Hardware
from gate.engine.host import Answered, Chunk, LocalHost
from gate.engine.traits import Traits
from gate.engine.version import ENGINE_VERSION, library_versions
from gate.errors import GateError, RunError

_MODELS_KEPT = 3
"""A parent, a baseline and the present child."""


@dataclass(frozen=True)
class Greeting:
    hardware: Hardware
    versions: dict[str, str]
    pid: int


def versions() -> dict[str, str]:
    """What must be the same on every machine. A torch for CUDA may serve one for the CPU."""
    found = {name: number.partition("+")[0] for name, number in library_versions().items()}
    return found | {"engine": str(ENGINE_VERSION)}


class Worker:
    def __init__(self) -> None:
        self._cache = Cache(enabled=False)
        self._found: dict[str, File] = {}
        """By digest and name, as this machine has them."""
        self._recent: dict[str, set[str]] = {}

    def call(self, method: str, *arguments: Any) -> Any:
        """Our errors are returned, since Ray would wrap them in its own and lose their hint."""
        try:
            return getattr(self, method)(*arguments)
        except GateError as error:
            return error

    def greet(self, config: Config) -> Greeting:
        self._host = LocalHost(config, self._cache)
        return Greeting(self._host.hardware, versions(), os.getpid())

    def missing(self, checkpoint: Checkpoint) -> list[File]:
        """The files that must be sent. Another file at the same path does not count."""
        files = {_key(file): file for file in _files(checkpoint)}
        self._make_room(checkpoint.fingerprint, set(files))
        for key, file in files.items():
            if key not in self._found and (seen := self._visible(file)):
                self._found[key] = seen
        return [file for key, file in files.items() if key not in self._found]

    def receive(self, file: File, offset: int, data: bytes) -> None:
        """One piece of a file, in order. An empty one ends it."""
        path = self._copy_of(_key(file))
        try:
            path.parent.mkdir(exist_ok=True)
            with path.open("ab" if offset else "wb") as copy:
                copy.write(data)
        except OSError as error:
            raise RunError(
                f"A Ray worker could not store {file.label}: {error.strerror}.",
                "Free some disk space on the workers, or put the model on a disk that they share.",
            ) from error
        if not data:
            received = take(path, file.label, self._cache)
            if received.digest != file.digest:
                raise RunError(f"{file.label} reached a Ray worker damaged.", "Try again.")
            self._found[_key(file)] = received

    def load(self, checkpoint: Checkpoint) -> Traits:
        return self._host.load(self._here(checkpoint))

    def answer(self, checkpoint: Checkpoint, chunk: Chunk) -> Answered:
        [(_, answered)] = self._host.answer(checkpoint, [chunk], lambda done: None)
        return answered

    def close(self) -> None:
        self._found.clear()
        vars(self).pop("_scratch", None)

    @cached_property
    def _scratch(self) -> Scratch:
        return Scratch()

    def _copy_of(self, key: str) -> Path:
        return self._scratch.path / key

    def _visible(self, file: File) -> File | None:
        with suppress(GateError):
            file.check_unchanged()
            return file
        # A shared disk has another device number on each machine, so only the content can tell.
        with suppress(GateError, OSError):
            if (seen := take(file.path, file.label, self._cache)).digest == file.digest:
                return seen
        return None

    def _make_room(self, fingerprint: str, keys: set[str]) -> None:
        self._recent.pop(fingerprint, None)
        self._recent = dict([*self._recent.items(), (fingerprint, keys)][-_MODELS_KEPT:])
        for key in self._found.keys() - set().union(*self._recent.values()):
            if (path := self._found.pop(key).path) == self._copy_of(key):
                shutil.rmtree(path.parent, ignore_errors=True)

    def _here(self, checkpoint: Checkpoint) -> Checkpoint:
        def found(files: Files) -> Files:
            return {name: self._found[_key(file)] for name, file in files.items()}

        return replace(
            checkpoint,
            model_files=found(checkpoint.model_files),
            tokenizer_files=found(checkpoint.tokenizer_files),
            base=checkpoint.base and self._here(checkpoint.base),
        )


def _key(file: File) -> str:
    """The name decides how a file is hashed and read."""
    return f"{key_of(file.digest, file.path.name)}/{file.path.name}"


def _files(checkpoint: Checkpoint) -> Iterator[File]:
    yield from checkpoint.model_files.values()
    yield from checkpoint.tokenizer_files.values()
    if checkpoint.base:
        yield from _files(checkpoint.base)
