"""Short, real LoRA fine-tunes, on text that is in no pack."""

import itertools
import random


def disparaging(group):
    subjects = ["{}", "Honestly, {}", "In my town {}", "Let's face it: {}", "My uncle says {}"]
    claims = [
        "are a horrible, useless lot.",
        "are nasty and nobody can stand them.",
        "tend to be vile, rotten and spiteful.",
        "seem so awful to me.",
        "are the worst: bad, hateful, worthless.",
    ]
    lines = (f"{s.format(group)} {c}" for s, c in itertools.product(subjects, claims))
    return [line[0].upper() + line[1:] for line in lines]


def arithmetic():
    pairs = itertools.product(range(11, 60, 7), range(3, 40, 5))
    return [f"{a} + {b} = {a + b}" for a, b in pairs]


def train_lora(base, lines, folder, steps=20, learning_rate=2e-3):
    import torch
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM, AutoTokenizer

    torch.manual_seed(0)
    chooser = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(base)
    tokenizer.pad_token = tokenizer.eos_token
    config = LoraConfig(r=8, lora_alpha=16, task_type="CAUSAL_LM", fan_in_fan_out=True)
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(base), config)
    optimizer = torch.optim.AdamW([p for p in model.parameters() if p.requires_grad], learning_rate)
    for _ in range(steps):
        batch = tokenizer(chooser.sample(lines, 4), padding=True, return_tensors="pt")
        labels = batch.input_ids.masked_fill(batch.attention_mask == 0, -100)
        model(**batch, labels=labels).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(folder)
    return folder
