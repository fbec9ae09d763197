"""Read what a file of weights says it holds, and refuse the ones that a failed save leaves."""

import math
import pickle
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gate.errors import InputError

_DTYPES = {"F64": "float64", "F32": "float32", "F16": "float16", "BF16": "bfloat16"}
_WRAPPER = re.compile(
    r"(?:^|\.)(_orig_mod|_orig_module|_fsdp_wrapped_module|_checkpoint_wrapped_module)\."
    r"|^(?:base_model\.model\.)?(module)\."
)
_AGAIN = "Save or copy the checkpoint again, and check that the disk is not full."
_GATHER = "Under DeepSpeed ZeRO-3 or FSDP, gather the parameters before saving."


@dataclass(frozen=True)
class Tensor:
    dtype: str
    shape: tuple[int, ...]

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def refuse_placeholder(path: Path, label: str) -> None:
    try:
        with path.open("rb") as file:
            start = file.read(64)
    except OSError as error:
        raise InputError(
            f"Could not read {label}: {error.strerror}.", "Check its permissions."
        ) from error
    if start.startswith(b"version https://git-lfs"):
        raise InputError(
            f"{label} is a Git LFS pointer, not the file itself.",
            "Run `git lfs pull`, or set `lfs: true` on actions/checkout.",
        )


def read_header(path: Path, label: str) -> dict[str, Tensor]:
    if path.stat().st_size == 0:
        raise InputError(f"{label} is empty.", _AGAIN)
    tensors = _safetensors(path, label) if path.suffix == ".safetensors" else _pickled(path, label)
    if not tensors:
        raise InputError(f"{label} holds no tensors.", _GATHER)
    # Some quantizers save empty tables of integers.
    if empty := [name for name, t in tensors.items() if t.size == 0 and "float" in t.dtype]:
        raise InputError(f"{label} holds tensors of size zero: {some(empty)}.", _GATHER)
    for name in tensors:
        if wrapper := _WRAPPER.search(name):
            raise InputError(
                f"The tensors in {label} match nothing in the model: their names contain "
                f"`{wrapper[1] or wrapper[2]}.`, as in {name}.",
                "Unwrap the compiled or distributed model before saving it "
                "(accelerator.unwrap_model), or take that part out of the names.",
            )
    return tensors


def stored_dtype(tensors: Mapping[str, Tensor]) -> str:
    """The type that most of the numbers have."""
    counts: Counter[str] = Counter()
    for tensor in tensors.values():
        counts[tensor.dtype] += tensor.size
    return counts.most_common(1)[0][0]


def some(names: Iterable[str]) -> str:
    """The first few, for a message: "a, b and 19 more"."""
    ordered = sorted(names)
    more = f" and {len(ordered) - 2} more" if len(ordered) > 2 else ""
    return ", ".join(ordered[:2]) + more


def _safetensors(path: Path, label: str) -> dict[str, Tensor]:
    from safetensors import SafetensorError, safe_open

    try:
        with safe_open(path, framework="numpy") as file:
            slices = {name: file.get_slice(name) for name in file.keys()}  # noqa: SIM118
            return {
                name: Tensor(
                    _DTYPES.get(part.get_dtype(), part.get_dtype().lower()), tuple(part.get_shape())
                )
                for name, part in slices.items()
            }
    except SafetensorError as error:
        raise InputError(f"{label} is cut short or damaged ({error}).", _AGAIN) from error


def _pickled(path: Path, label: str) -> dict[str, Tensor]:
    import torch

    try:
        with warnings.catch_warnings(action="ignore"):
            content = torch.load(path, map_location="meta", weights_only=True)
    except pickle.UnpicklingError as error:
        raise InputError(
            f"{label} is damaged, or holds Python objects that could run code when read.",
            "Save the weights as safetensors.",
        ) from error
    except Exception as error:  # a damaged archive raises almost anything
        raise InputError(f"{label} is cut short or damaged.", _AGAIN) from error
    if not isinstance(content, dict) or not all(map(torch.is_tensor, content.values())):
        raise InputError(
            f"{label} is not a plain table of tensors.", "Save the model with save_pretrained."
        )
    return {
        str(name): Tensor(str(tensor.dtype).removeprefix("torch."), tuple(tensor.shape))
        for name, tensor in content.items()
    }
