"""The layouts in which MLflow's transformers flavor keeps a model."""

from dataclasses import dataclass
from typing import Any

import yaml

from gate.checkpoints.stores import Store, join
from gate.errors import InputError
from gate.files.text import read_text

_MANIFEST = "MLmodel"
_LOG = "Log the model with mlflow.transformers.log_model, or its folder with log_artifacts."


@dataclass(frozen=True)
class Flavor:
    weights: str | None
    """The folder of the adapter or the full model. None where only a Hub id was logged."""
    tokenizer: str | None
    bundled_base: str | None
    source: str | None
    """The model that the adapter was trained on, or that was logged by its id."""
    revision: str | None
    run: str | None


def read_flavor(store: Store, folder: str) -> Flavor | None:
    """None for a folder that MLflow did not write."""
    listing = store.list(folder)
    if _MANIFEST not in listing.files:
        return None
    label = store.label(join(folder, _MANIFEST))
    try:
        manifest = yaml.safe_load(read_text(store.fetch(join(folder, _MANIFEST))))
        flavors = dict(manifest["flavors"])
        flavor = dict(flavors.get("transformers", {}))
    except (yaml.YAMLError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise InputError(f"{label} is damaged.", _LOG) from error
    if not flavor:
        found = ", ".join(map(str, flavors)) or "none"
        raise InputError(f"{label} has no transformers flavor (it has: {found}).", _LOG)

    def inside(key: str) -> str | None:
        name = _text(flavor, key)
        if name is not None and name not in listing.folders:
            raise InputError(f"{label} names a folder {name} that is not beside it.", _LOG)
        return name and join(folder, name)

    adapter, full = inside("peft_adaptor"), inside("model_binary")
    tokenizer = join(folder, "components/tokenizer")
    return Flavor(
        weights=adapter or full,
        tokenizer=tokenizer if "components" in listing.folders else None,
        bundled_base=full if adapter else None,
        source=_text(flavor, "local_base_model_path") or _text(flavor, "source_model_name"),
        revision=_text(flavor, "source_model_revision"),
        run=_text(manifest, "run_id"),
    )


def _text(table: dict[str, Any], key: str) -> str | None:
    return str(table[key]) if table.get(key) else None
