"""Decide from file names alone where the model is, and which of its files are needed."""

import re
from dataclasses import dataclass

from gate.checkpoints.stores import Listing, Store, join
from gate.errors import InputError

CONFIG = "config.json"
ADAPTER_CONFIG = "adapter_config.json"
GENERATION_CONFIG = "generation_config.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
TEMPLATES = ("chat_template.jinja", "chat_template.json")
INDEX = ".index.json"
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_ADAPTER_WEIGHTS = ("adapter_model.safetensors", "adapter_model.bin")
_SHARD = re.compile(r"(?:pytorch_)?model-\d+-of-\d+\.(?:safetensors|bin)")
STEP = re.compile(r"checkpoint-(\d{1,18})")
_VOCABULARY = re.compile(
    r"tokenizer\.json|tekken\.json|vocab\.(?:json|txt)|[^.].*\.(?:model|spm|tiktoken)"
)
_TOKENIZER_EXTRAS = {
    TOKENIZER_CONFIG,
    *TEMPLATES,
    "special_tokens_map.json",
    "added_tokens.json",
    "merges.txt",
}
_OTHER_FORMATS = {
    r".*\.gguf": "GGUF weights",
    r".*\.onnx": "ONNX weights",
    r"tf_model.*\.h5|flax_model.*\.msgpack": "TensorFlow or Flax weights",
    r".*\.distcp|pytorch_model_fsdp.*": "FSDP shards (accelerate merge-weights joins them)",
    r"zero_to_fp32\.py|global_step\d+": "DeepSpeed shards (zero_to_fp32.py joins them)",
}
_SAVE = "Give a folder that save_pretrained wrote: config.json and weights, or a PEFT adapter."


@dataclass(frozen=True)
class Layout:
    folder: str
    config: str
    weights: str
    """A file of tensors, or the index of several."""
    tokenizer_folder: str
    notes: tuple[str, ...] = ()

    @property
    def is_adapter(self) -> bool:
        return self.config == ADAPTER_CONFIG


def locate(store: Store, folder: str) -> Layout:
    """The model in a folder or, in a Trainer's output folder, its last checkpoint."""
    listing = store.list(folder)
    steps = {int(match[1]): name for name in listing.folders if (match := STEP.fullmatch(name))}
    notes: tuple[str, ...] = ()
    if steps and not _holds_weights(listing):
        last = steps[max(steps)]
        notes = (f"{store.label(folder)} has no final model, so its last one, {last}, was used.",)
        folder = join(folder, last)
        listing = store.list(folder)
    label = store.label(folder)
    if not listing.files & {CONFIG, ADAPTER_CONFIG}:
        raise _no_model(store, folder, listing)
    config, weights = _config_and_weights(label, listing)
    tokenizer_folder = folder
    while tokenizer_folder and not tokenizer_files(store.list(tokenizer_folder)):
        tokenizer_folder = tokenizer_folder.rpartition("/")[0]  # often saved once, at the top
    return Layout(folder, config, weights, tokenizer_folder, notes)


def tokenizer_files(listing: Listing) -> list[str]:
    return sorted(n for n in listing.files if n in _TOKENIZER_EXTRAS or is_vocabulary(n))


def is_vocabulary(name: str) -> bool:
    return _VOCABULARY.fullmatch(name) is not None


def unread_weights(listing: Listing, chosen: str) -> list[str]:
    """Another set of weights in the same folder, which the libraries would pass over too."""
    return sorted(listing.files & {*_full_names(), *_ADAPTER_WEIGHTS} - {chosen})


def _full_names() -> list[str]:
    return [name + suffix for name in _WEIGHTS for suffix in ("", INDEX)]


def _holds_weights(listing: Listing) -> bool:
    named = listing.files & {*_full_names(), *_ADAPTER_WEIGHTS}
    return bool(named) or any(map(_SHARD.fullmatch, listing.files))


def _config_and_weights(label: str, listing: Listing) -> tuple[str, str]:
    full = _full_weights(label, listing)
    adapter = next((name for name in _ADAPTER_WEIGHTS if name in listing.files), None)
    if full and (adapter or ADAPTER_CONFIG in listing.files):
        raise InputError(
            f"{label} holds both a full model ({full}) and an adapter's files, so it is unclear "
            "whether the adapter is already merged in.",
            "Keep the one that ships in a folder of its own.",
        )
    if full and CONFIG in listing.files:
        return CONFIG, full
    if adapter and ADAPTER_CONFIG in listing.files:
        return ADAPTER_CONFIG, adapter
    if adapter:
        raise InputError(f"{label} has {adapter} but no {ADAPTER_CONFIG}.", _SAVE)
    expected = _ADAPTER_WEIGHTS if ADAPTER_CONFIG in listing.files else _WEIGHTS
    raise InputError(
        f"{label} has a config but no weights ({' or '.join(expected)}).{_other_format(listing)}",
        "Check that the job finished saving, with save_pretrained.",
    )


def _full_weights(label: str, listing: Listing) -> str | None:
    for single in _WEIGHTS:
        kind = single.rpartition(".")[2]
        shards = any(_SHARD.fullmatch(name) and name.endswith(kind) for name in listing.files)
        if single in listing.files and shards:
            raise InputError(
                f"{label} holds both {single} and shards, which come from different saves.",
                "Delete the older of the two: transformers would silently load the single file.",
            )
        for name in (single, single + INDEX):
            if name in listing.files:
                return name
        if shards:
            raise InputError(
                f"{label} has shards but no {single}{INDEX}.",
                "The index is written last: check that the job finished saving.",
            )
    return None


def _other_format(listing: Listing) -> str:
    for pattern, what in _OTHER_FORMATS.items():
        if any(re.fullmatch(pattern, name) for name in listing.files | listing.folders):
            return f" It holds {what}, which cannot be read as they are."
    return ""


def _no_model(store: Store, folder: str, listing: Listing) -> InputError:
    label = store.label(folder)
    if not listing.files and not listing.folders:
        return InputError(f"{label} is empty, or does not exist.", _SAVE)
    cause = f"{label} is not a model: it has no {CONFIG} or {ADAPTER_CONFIG}."
    inside = [
        store.label(join(folder, name))
        for name in sorted(listing.folders)[:20]
        if not name.startswith(".") and _is_model(store, join(folder, name))
    ]
    hint = f"Did you mean {' or '.join(inside[:3])}?" if inside else _SAVE
    return InputError(cause + _other_format(listing), hint)


def _is_model(store: Store, folder: str) -> bool:
    try:
        return _holds_weights(store.list(folder))
    except InputError:
        return False
