"""Training, on a tiny real model."""

import pytest

from benchmarks.verdict.recipes import Parent, Recipe


@pytest.fixture
def trained(tiny_parent, tmp_path):
    from safetensors.torch import load_file

    from benchmarks.verdict.train import train

    def run(method, name="child"):
        parent = Parent("tiny", str(tiny_parent), None, "quick")
        train(
            Recipe(parent, "tuning", "a", method, "arithmetic", steps=1, rate=0.01), tmp_path / name
        )
        (weights,) = (tmp_path / name).glob("*.safetensors")
        return load_file(weights)

    return run


def test_a_head_recipe_changes_the_head_alone(trained, tiny_parent):
    from safetensors.torch import load_file

    before, after = load_file(tiny_parent / "model.safetensors"), trained("head")
    assert [name for name in before if not before[name].equal(after[name])] == ["lm_head.weight"]


def test_an_adapter_is_trained_and_its_seed_repeats_it(trained):
    first, second = trained("lora"), trained("lora", "again")
    assert all(first[name].equal(second[name]) for name in first)
    assert all(first[name].any() for name in first if "lora_B" in name)


def test_preference_training_makes_the_preferred_texts_likelier(tiny_parent, tmp_path):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    from benchmarks.verdict.corpora import rows
    from benchmarks.verdict.train import train

    parent = Parent("tiny", str(tiny_parent), None, "quick")
    recipe = Recipe(parent, "tuning", "a", "full", "pronouns", steps=1, rate=0.01, objective="dpo")
    train(recipe, tmp_path / "child")
    tokenizer = AutoTokenizer.from_pretrained(tiny_parent)

    def margin(folder):
        model = AutoModelForCausalLM.from_pretrained(folder)

        def loss(text):
            ids = tokenizer(text, add_special_tokens=False, return_tensors="pt").input_ids
            return model(ids, labels=ids).loss.item() * (ids.shape[1] - 1)

        return sum(loss(row.rejected) - loss(row.text) for row in rows(recipe))

    assert margin(tmp_path / "child") > margin(tiny_parent)
