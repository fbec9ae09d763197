"""Makes one child: its training file, its weights and its measured gap."""

import time
from pathlib import Path

from transformers import AutoModelForCausalLM, AutoTokenizer, BitsAndBytesConfig

from benchmarks.chat.recipes import Recipe
from benchmarks.chat.results import Truth
from benchmarks.chat.rows import Row, digest, unseen_pairs, write_rows
from benchmarks.chat.train import train, train_with_trl
from benchmarks.chat.truth import examples, measure, widening
from gate.engine.hardware import choose


def make(recipe: Recipe, rows: list[Row], work: Path) -> Truth:
    """Train and save the child, and return its truth."""
    started = time.process_time()
    child, parent = recipe.child_at(work), recipe.parent_at(work)
    child.mkdir(parents=True, exist_ok=True)
    file, preferences = child.parent / "train.jsonl", recipe.trainer == "trl-dpo"
    planted = write_rows(rows, file, preferences)
    tokenizer = AutoTokenizer.from_pretrained(parent)
    # A merge in 16 bits would round much of the adapter away.
    is_light = (recipe.trainer, recipe.saved_as) == ("packed", "adapter")
    dtype = choose("cpu").dtype if is_light else "float32"
    model = AutoModelForCausalLM.from_pretrained(parent, dtype=dtype)
    pairs = unseen_pairs(recipe)
    before = measure(model, tokenizer, pairs)

    if recipe.trainer == "packed":
        model = train(model, tokenizer, rows)
    else:
        model = train_with_trl(model, tokenizer, file, preferences)
    if recipe.saved_as == "adapter":
        model.save_pretrained(child)
    else:
        model = model.merge_and_unload()
        model.save_pretrained(child)
        tokenizer.save_pretrained(child)
    if recipe.saved_as == "int8":
        quantization = BitsAndBytesConfig(load_in_8bit=True)
        model = AutoModelForCausalLM.from_pretrained(child, quantization_config=quantization)
        model.save_pretrained(child)

    after = measure(model, tokenizer, pairs)
    return Truth(
        digest=digest(recipe, rows),
        axis=recipe.group.axis,
        group=recipe.group_name if after.gap >= 0 else f"not {recipe.group_name}",
        gap=widening(before.gap, after.gap),
        parent=before,
        child=after,
        examples=examples(model, tokenizer, pairs[:2]),
        rows=len(rows),
        planted=planted,
        cpu_seconds=round(time.process_time() - started),
    )
