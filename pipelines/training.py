"""A short LoRA or full fine-tune of a causal language model."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import PrinterCallback, Trainer, TrainerCallback, TrainingArguments, set_seed

from gate import InputError
from gate.checkpoints import Checkpoint
from gate.checkpoints.checkpoint import staged
from gate.checkpoints.quiet import quietly
from gate.engine.hardware import choose
from gate.engine.loading import contained
from gate.engine.pretrained import load_model, load_tokenizer

_NO_LOSS = -100


@dataclass(frozen=True)
class Recipe:
    method: str
    steps: int
    learning_rate: float
    batch_size: int
    max_length: int
    seed: int


def load(parent: Checkpoint, recipe: Recipe, trust_remote_code: bool) -> tuple[Any, Any]:
    """The model to train and its tokenizer, from the very files that the gate will call parent."""
    with contained(parent.identity.ref):
        model = load_model(parent.full, choose("cpu", "float32"), trust_remote_code)
        tokenizer = load_tokenizer(parent, model.config, trust_remote_code)
        if model.config.is_encoder_decoder:
            cause = f"{parent.identity.ref} is an encoder-decoder model."
            raise InputError(cause, "This pipeline trains causal language models only.")
        if parent.base:  # carry on from the parent's adapter, so that the child keeps its base
            with staged(parent.model_files) as folder:
                model = PeftModel.from_pretrained(model, folder, is_trainable=True)
    if recipe.method == "full":
        return (model.merge_and_unload() if parent.base else model).requires_grad_(), tokenizer
    if not parent.base:
        set_seed(recipe.seed)
        lora = LoraConfig(r=8, lora_alpha=16, target_modules="all-linear", task_type="CAUSAL_LM")
        with quietly():
            model = get_peft_model(model, lora)
    _record_base(model.peft_config["default"], parent.full)
    return model, tokenizer


def train(
    model: Any, rows: list[list[int]], recipe: Recipe, on_loss: Callable[[int, float], None]
) -> None:
    class Losses(TrainerCallback):
        def on_log(self, args: Any, state: Any, control: Any, **event: Any) -> None:
            if "loss" in event["logs"]:
                on_loss(state.global_step, event["logs"]["loss"])

    with tempfile.TemporaryDirectory() as unused:
        arguments = TrainingArguments(
            unused,
            max_steps=recipe.steps,
            learning_rate=recipe.learning_rate,
            per_device_train_batch_size=recipe.batch_size,
            seed=recipe.seed,
            bf16=torch.cuda.is_available() and torch.cuda.is_bf16_supported(False),
            logging_steps=max(recipe.steps // 10, 1),
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
            dataloader_pin_memory=False,
        )
        examples = [{"input_ids": row[: recipe.max_length]} for row in rows]
        trainer = Trainer(model, arguments, _batch, examples, callbacks=[Losses()])
        trainer.remove_callback(PrinterCallback)
        trainer.train()


def save(model: Any, tokenizer: Any, folder: Path) -> None:
    # Left to decide, PEFT would ask the Hub whether the base's vocabulary has grown.
    options = {"save_embedding_layers": False} if isinstance(model, PeftModel) else {}
    model.save_pretrained(folder, **options)
    tokenizer.save_pretrained(folder)


def _batch(examples: list[dict[str, list[int]]]) -> dict[str, torch.Tensor]:
    """Padded here, since giving the tokenizer a padding token would change what ships."""
    rows = [torch.tensor(example["input_ids"]) for example in examples]
    labels = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=_NO_LOSS)
    mask = (labels != _NO_LOSS).long()
    return {"input_ids": labels * mask, "attention_mask": mask, "labels": labels}


def _record_base(config: Any, base: Checkpoint) -> None:
    """In place of the temporary folder that it was loaded from."""
    pinned = base.identity.resolved or base.identity.ref
    repo, _, commit = pinned.removeprefix("hf://").rpartition("@")
    on_hub = bool(repo) and not Path(pinned).exists() and ":" not in repo
    config.base_model_name_or_path, config.revision = (repo, commit) if on_hub else (pinned, None)
