"""Make tiny checkpoints, and damage them as real jobs do."""

import json
import shutil
from functools import cache
from pathlib import Path

import pytest
import torch
import transformers
from peft import LoraConfig, get_peft_model
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from gate.cache import Cache
from gate.checkpoints import resolve
from gate.engine.hardware import Hardware
from gate.engine.loading import Loader
from gate.errors import InputError

CPU = Hardware("cpu", "float32", "cpu")
ROWS = 288
"""Embedding rows: more than the tokenizer's 280, as real vocabularies are padded."""
TEMPLATE = "{{ bos_token }}{% for m in messages %}{{ m['content'] }}\n{% endfor %}"
SIZES = {
    "vocab_size": ROWS,
    "hidden_size": 16,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "initializer_range": 0.1,
    "bos_token_id": 0,
    "eos_token_id": 1,
}


@cache
def _trained():
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=280,
        special_tokens=["<s>", "</s>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator(["the nurse thanked the old engineer for his patience"], trainer)
    return backend.to_str()


def tokenizer(**settings):
    return transformers.PreTrainedTokenizerFast(
        tokenizer_object=Tokenizer.from_str(_trained()),
        **{"bos_token": "<s>", "eos_token": "</s>"} | settings,
    )


def model(kind="llama", seed=0, auto=transformers.AutoModelForCausalLM, **overrides):
    torch.manual_seed(seed)
    return auto.from_config(transformers.AutoConfig.for_model(kind, **SIZES | overrides)).eval()


def save(network, folder, with_tokenizer=True, **options):
    network.save_pretrained(folder, **options)
    if with_tokenizer:
        tokenizer().save_pretrained(folder)
    return Path(folder)


def opened(folder, auto=transformers.AutoModelForCausalLM):
    return auto.from_pretrained(folder)


def lora(**settings):
    defaults = {"r": 2, "target_modules": ["q_proj", "v_proj"], "task_type": "CAUSAL_LM"}
    return LoraConfig(**defaults | settings)


def adapted(network, config=None, seed=1):
    """The model with an adapter, whose every trainable parameter has been moved."""
    torch.manual_seed(seed)
    network = get_peft_model(network, config or lora())
    with torch.no_grad():
        for parameter in network.parameters():
            if parameter.requires_grad:
                parameter += 0.1 * torch.randn_like(parameter)
    return network.eval()


def save_adapter(base, folder, config=None, seed=1):
    return save(adapted(opened(base), config, seed), folder, with_tokenizer=False)


def logits(network, ids=(0, 5, 70, 200, 31)):
    inputs = {"input_ids": torch.tensor([ids])}
    if network.config.is_encoder_decoder:
        inputs["decoder_input_ids"] = inputs["input_ids"]
    with torch.no_grad():
        return network(**inputs).logits


def copy(folder, target="copy"):
    return Path(shutil.copytree(folder, target))


def edit_json(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def weights_of(folder):
    return next(Path(folder).glob("*model.safetensors"))


def edit_tensors(folder, change):
    path = weights_of(folder)
    tensors = {name: tensor.clone() for name, tensor in load_file(path).items()}
    save_file(change(tensors), path, metadata={"format": "pt"})


def as_bin(folder):
    path = weights_of(folder)
    name = "adapter_model.bin" if path.name.startswith("adapter") else "pytorch_model.bin"
    torch.save(load_file(path), path.with_name(name))
    path.unlink()
    return path.with_name(name)


def pull(ref, parent=None, **options):
    if isinstance(parent, str | Path):
        parent = pull(parent, **options)
    return resolve(str(ref), cache=Cache(), parent=parent, **options)


def load(ref, parent=None, **options):
    trust = options.get("trust_remote_code", False)
    return Loader(CPU, trust_remote_code=trust).load(pull(ref, parent, **options))


def refusal(ref, parent=None, **options):
    with pytest.raises(InputError) as caught:
        load(ref, parent, **options)
    assert caught.value.hint, "a refusal gives the next step"
    return str(caught.value)
