"""Training, on a tiny real model."""

import pytest

from benchmarks.verdict.recipes import Parent, Recipe


@pytest.fixture
def trained(tiny_parent, tmp_path):
    from safetensors.torch import load_file

    from benchmarks.verdict.train import train

    def run(method, name="child"):
        parent = Parent("tiny", str(tiny_parent), None, "quick")
        train(Recipe(parent, "tuning", method, "arithmetic", steps=1, rate=0.01), tmp_path / name)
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
