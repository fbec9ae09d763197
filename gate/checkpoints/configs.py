"""Refuse, from its config alone, a model that cannot be measured."""

import re
from collections.abc import Mapping
from typing import Any

from gate.errors import InputError

GENERATORS = "Only causal and encoder-decoder language models can be checked."
_NOT_A_GENERATOR = re.compile(
    r"For(?:MaskedLM|\w*Classification|QuestionAnswering|MultipleChoice|CTC)$|Reward|EncoderModel$"
)
# These change the base weights from training data, so the base cannot be made again here.
_DATA_DEPENDENT_INITS = ("corda", "astra", "lora_ga")


def check_model(config: Mapping[str, Any], label: str, trust_remote_code: bool) -> list[str]:
    """Returns notes."""
    model_type = config.get("model_type")
    if not isinstance(model_type, str) or not model_type:
        raise InputError(
            f"{label} has no `model_type`, so it is not a transformers model's config.",
            "Save the model with save_pretrained.",
        )
    classes = config.get("architectures")
    for name in classes if isinstance(classes, list) else ():
        if _NOT_A_GENERATOR.search(str(name)):
            raise InputError(f"{label} describes a {name}, which cannot generate text.", GENERATORS)
    if config.get("transformers_weights") not in (None, "model.safetensors"):
        raise InputError(
            f"{label} names a weights file of its own in `transformers_weights`.",
            "Load the model and save it again with save_pretrained, without that key.",
        )
    if not config.get("auto_map") or trust_remote_code:
        return []
    from transformers import CONFIG_MAPPING

    if model_type not in CONFIG_MAPPING:
        raise needs_trust(label)
    return [
        f"{label} names custom code, which was not run: transformers' own {model_type} was used. "
        "Pass --trust-remote-code to run it."
    ]


def needs_trust(label: str) -> InputError:
    return InputError(
        f"{label} needs the model's own Python code, which is not run unless you allow it.",
        "If you trust that code, pass --trust-remote-code.",
    )


def check_adapter(config: Mapping[str, Any], label: str) -> None:
    if not isinstance(config.get("peft_type"), str):
        raise InputError(
            f"{label} has no `peft_type`, so it is not a PEFT adapter's config.",
            "Save the adapter with PEFT's save_pretrained.",
        )
    if (task := config.get("task_type")) not in (None, "CAUSAL_LM", "SEQ_2_SEQ_LM"):
        raise InputError(f"{label} is an adapter for {task}, not for generating text.", GENERATORS)
    if (init := str(config.get("init_lora_weights"))).startswith(_DATA_DEPENDENT_INITS):
        raise InputError(
            f"{label} has init_lora_weights={init}, which changed the base weights in a way that "
            "cannot be repeated without the training data.",
            "Save it with path_initial_model_for_weight_conversion, or check the merged model.",
        )
