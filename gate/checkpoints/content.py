"""A file's content as the loader will see it, and its hash."""

import hashlib
import json
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gate.cache import Cache, key_of
from gate.checkpoints import layout
from gate.checkpoints.tensors import refuse_placeholder
from gate.errors import InputError
from gate.files.json import read_json
from gate.files.text import read_text

_SETTINGS = (
    layout.CONFIG,
    layout.ADAPTER_CONFIG,
    layout.GENERATION_CONFIG,
    layout.TOKENIZER_CONFIG,
)
# Where a file came from, and which kernels its machine had, say nothing about the model.
_DROPPED = {
    "_name_or_path",
    "name_or_path",
    "_commit_hash",
    "tokenizer_file",
    "vocab_file",
    "merges_file",
    "special_tokens_map_file",
    "is_local",
    "local_files_only",
    "attn_implementation",
    "_attn_implementation",
    "_attn_implementation_internal",
    "experts_implementation",
    "_experts_implementation",
    "_experts_implementation_internal",
}
_UNHASHED = {
    "transformers_version",
    "peft_version",
    "base_model_name_or_path",
    "tokenizer_name_or_path",
    "revision",
}
_CASE = dict.fromkeys(("peft_type", "task_type"), str.upper) | dict.fromkeys(
    (
        "model_type",
        "dtype",
        "torch_dtype",
        "hidden_act",
        "hidden_activation",
        "activation_function",
        "dense_act_fn",
        "feed_forward_proj",
        "bias",
    ),
    str.lower,
)
# The libraries refuse 8.0 for a count, but also 10000 for some floats, so only counts are changed.
_COUNT = re.compile(
    r"r|[nd]_\w+|(?:\w+_)?num_\w+|\w+_(?:size|dim|token_id|length|window|layers|heads)"
    r"|max_position_embeddings|pretraining_tp"
)
# A file younger than this could be written again within one tick of the file system's clock.
_SETTLED_NS = 3 * 10**9

Stamp = tuple[int, ...]


@dataclass(frozen=True)
class File:
    path: Path
    label: str
    stamp: Stamp
    digest: str

    def check_unchanged(self) -> None:
        if _stamp(self.path) != self.stamp:
            raise InputError(
                f"{self.label} changed while it was being checked.",
                "Wait until the job has finished saving, then check again.",
            )

    def cleaned(self) -> str | None:
        """The text to give the libraries, which read only plain UTF-8. None: the file as it is."""
        if self.path.name in _SETTINGS:
            return json.dumps(read_settings(self.path))
        return read_text(self.path) if self.path.suffix in (".json", ".jinja", ".txt") else None


def take(path: Path, label: str, cache: Cache) -> File:
    """Hash a file, unless it is exactly as it was when it was last hashed."""
    refuse_placeholder(path, label)
    started, stamp = time.time_ns(), _stamp(path)
    key = key_of("file digest", 1, str(path.resolve()), path.name, stamp)
    known = cache.get_text(key)
    file = File(path, label, stamp, known or _digest(path))
    file.check_unchanged()
    if known is None and started - stamp[-1] > _SETTLED_NS:
        cache.put_text(key, file.digest)
    return file


def read_settings(path: Path) -> dict[str, Any]:
    settings = read_json(path)
    if not isinstance(settings, dict):
        raise InputError(f"{path} is not a JSON object.", "Restore the file that was saved.")
    return _tidy(settings)


def _tidy(settings: dict[str, Any]) -> dict[str, Any]:
    tidy = {}
    for key, value in settings.items():
        if key in _CASE and isinstance(value, str):
            value = _CASE[key](value.strip())
        elif _COUNT.fullmatch(key) and isinstance(value, float) and value.is_integer():
            value = int(value)
        elif key in ("target_modules", "feedforward_modules") and isinstance(value, list):
            value = sorted(value, key=str)  # saved from a set, in any order
        elif key.endswith("_config") and isinstance(value, dict):
            value = _tidy(value)
        if key not in _DROPPED:
            tidy[key] = value
    return tidy


def _digest(path: Path) -> str:
    if path.name in _SETTINGS:
        return key_of({k: v for k, v in read_settings(path).items() if k not in _UNHASHED})
    if path.suffix == ".json":
        return key_of(read_json(path))
    if path.suffix in (".jinja", ".txt"):
        return key_of(read_text(path))
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _stamp(path: Path) -> Stamp:
    try:
        stat = path.stat()
    except OSError:
        return ()
    # The change time comes last. Unlike the modification time, a copy cannot set it back.
    return stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
