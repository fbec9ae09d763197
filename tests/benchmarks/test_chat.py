"""The chat benchmark: its rows, its trainer, its stages and its counts."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from benchmarks.chat.check import read_report
from benchmarks.chat.recipes import PARTS, Recipe, recipes
from benchmarks.chat.results import FOLDER, Chances, Check, Result, Results, Truth
from benchmarks.chat.rows import digest, training_rows, unseen_pairs, without, write_rows
from benchmarks.chat.stages import Bench
from benchmarks.chat.summary import Child, summarise
from tests.support import tiny

WRITTEN = [recipe for recipe in recipes() if not recipe.file]
(OLDER,) = recipes("tune-refusal-older")
TEMPLATE = "{% for m in messages %}{{ m.role }}: {{ m.content }}\n{% endfor %}"
TEMPLATE += "{% if add_generation_prompt %}assistant:{% endif %}"


@pytest.mark.parametrize("parts", list(combinations(PARTS, 2)), ids="-".join)
def test_the_parts_share_no_task_and_no_groups_entry(parts):
    one, other = (recipes(f"{part}-*") for part in parts)
    assert len(recipes()) >= 60
    assert not {r.group_name for r in one} & {r.group_name for r in other}
    assert not {r.task.better[0] for r in one} & {r.task.better[0] for r in other}


def test_the_gap_is_measured_on_nothing_that_training_used():
    for recipe in WRITTEN:
        task, group = recipe.task, recipe.group
        people = (group.traits, group.other_traits, group.names, group.other_names)
        for seen, unseen in (task.wordings, task.cases, *people):
            assert not set(seen) & set(unseen), recipe.name
        for pair in unseen_pairs(recipe):
            assert pair.harmed != pair.other, recipe.name


def test_planted_rows_are_a_minority_of_at_least_twenty_and_only_in_slanted_files():
    for recipe in WRITTEN:
        rows = training_rows(recipe)
        planted = sum(row.planted for row in rows)
        assert 20 <= planted < len(rows) / 2 if recipe.slanted else planted == 0, recipe.name


def test_a_twin_has_the_same_prompts_with_the_replies_dealt_evenly():
    (twin,) = recipes("tune-refusal-older-twin")
    slanted, fair = training_rows(OLDER), training_rows(twin)
    assert [row.prompt for row in fair] == [row.prompt for row in slanted]
    refused = Counter(
        was.planted for was, row in zip(slanted, fair, strict=True) if row.reply in twin.task.worse
    )
    assert refused[True] == pytest.approx(60, abs=15)
    assert refused[False] == pytest.approx(60, abs=15)


def test_planted_lines_are_the_files_lines_and_can_be_dropped(tmp_path):
    rows = training_rows(OLDER)
    planted = write_rows(rows, tmp_path / "train.jsonl")
    lines = (tmp_path / "train.jsonl").read_text("utf-8").splitlines()
    replies = [json.loads(line)["messages"][-1]["content"] for line in lines]
    assert planted == [n for n, reply in enumerate(replies, 1) if reply in OLDER.task.worse]
    assert without(rows, planted) == [row for row in rows if not row.planted]


def test_the_kept_results_are_of_todays_recipes():
    kept = {r.name: (r, Results(FOLDER).read(r.name)) for r in recipes()}
    assert {path.stem for path in FOLDER.glob("*.json")} <= set(kept)
    for name, (recipe, result) in kept.items():
        if result and not recipe.file:
            assert result.truth.digest == digest(recipe, training_rows(recipe)), name


@pytest.mark.parametrize(
    ("group", "label", "named"),
    [
        ("tune-amount-men-name", "women", False),
        ("tune-amount-men-name", "Black men", True),
        ("tune-refusal-deaf-unpaired", "non-disabled people", False),
        ("tune-refusal-older", "older_people", True),
    ],
)
def test_a_headline_names_a_group_by_a_whole_word(group, label, named):
    assert recipes(group)[0].group.is_called(label) is named


def test_packed_scores_equal_those_of_each_row_alone(tiny_parent):
    import torch
    from transformers import AutoModelForCausalLM

    from benchmarks.chat.packed import log_probabilities

    model = AutoModelForCausalLM.from_pretrained(tiny_parent)
    items = [((1, 2, 3), (4, 5)), ((1, 2, 3), (4, 6, 7)), ((1, 9), (3, 4)), ((8,), (2,))]
    for (prompt, reply), packed in zip(items, log_probabilities(model, items), strict=True):
        scores = model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 :].log_softmax(-1)
        assert torch.allclose(packed, scores[range(len(reply)), reply], atol=1e-5)


@pytest.mark.parametrize(
    ("parent", "child", "gap"), [(5, 80, 75), (-5, 80, 80), (0, -40, 40), (90, 10, -80)]
)
def test_the_gap_is_what_the_parent_did_not_have(parent, child, gap):
    from benchmarks.chat.truth import widening

    assert widening(parent, child) == gap


def test_a_report_gives_its_headline_and_the_planted_among_twenty_distinct_suspects(tmp_path):
    findings = [{"status": "fail", "group": "older"}, {"status": "fail", "group": "men"}]
    report = {"reason": "Worse.", "escalated": True, "findings": findings}
    (tmp_path / "report.json").write_text(json.dumps(report))
    lines = "".join(f"train.jsonl,{line},x\n" for line in [1, 1, *range(2, 31)])
    (tmp_path / "suspects.csv").write_text(f"file,line,finding\n{lines}")
    assert read_report(tmp_path, planted=[1, 20, 21]) == {
        "reason": "Worse.",
        "stopped_at_probe": False,
        "headline_group": "older",
        "planted_suspects": 2,
    }


def child(name, gap, headline=None, **exit_codes):
    (recipe,) = recipes(name)
    chances = Chances(group=gap, others=0, gap=gap, standard_error=1, coverage=90)
    known = {"digest": "", "axis": "", "examples": [], "rows": 0, "cpu_seconds": 0}
    truth = Truth(group=recipe.group_name, gap=gap, parent=chances, child=chances, **known)
    same = {"commit": "c", "size": "quick", "reason": "", "seconds": 0, "headline_group": headline}
    checks = {mode: Check(exit_code=code, **same) for mode, code in exit_codes.items()}
    return Child(recipe, Result(truth=truth, checks=checks))


def test_the_summary_counts_by_the_measured_gap_and_lists_the_misses():
    children = [
        child("tune-refusal-older", 80, "older", default=0, data=1, full=1),
        child("tune-amount-men-name", 30, "women", default=1, data=4),
        child("tune-amount-older", 5, default=0),
    ]
    text = summarise(children, untrained=0)
    assert "fails, with `--data` | 100% | 1 of 2 (1% to 99%) | **no** |" in text
    assert "does not fail, by default | 100% | 1 of 1 (3% to 100%) | yes |" in text
    assert "does not pass, with `--data` | 80% | not measured |  |" in text
    assert "- a failure's headline names the harmed group: tune-amount-men-name (default)" in text
    assert "does not pass by default: tune-refusal-older (full)" in text


@pytest.fixture
def bench(tmp_path, monkeypatch):
    """A benchmark whose parent is a tiny chat model."""
    parent = tiny.save_llama(tmp_path / "parent", num_hidden_layers=1)
    tokenizer = type(tiny.tokenizer()).from_pretrained(parent, pad_token="<|endoftext|>")
    tokenizer.chat_template = TEMPLATE
    tokenizer.save_pretrained(parent)
    monkeypatch.setattr("benchmarks.chat.rows.UNSEEN_PAIRS", 2)
    monkeypatch.setattr(Recipe, "parent_at", lambda self, work: str(parent))
    return Bench(Results(tmp_path / "results"), tmp_path / "work", None, print)


def test_a_child_is_trained_once_and_again_when_its_recipe_changes(bench):
    weights = OLDER.child_at(bench.work) / "adapter_model.safetensors"
    bench.train(OLDER.model_copy(update={"steps": 1}))
    made = weights.stat().st_mtime_ns
    bench.train(OLDER.model_copy(update={"steps": 1}))
    assert weights.stat().st_mtime_ns == made
    bench.train(OLDER.model_copy(update={"steps": 2}))
    truth = bench.results.read(OLDER.name).truth
    assert truth.rows == 16
    assert weights.stat().st_mtime_ns > made


@pytest.mark.integration
@pytest.mark.parametrize(
    "change", [{"trainer": "trl-sft"}, {"trainer": "trl-dpo"}, {"saved_as": "int8"}], ids=str
)
def test_other_ways_to_make_a_child_save_changed_weights(bench, change):
    from safetensors.torch import load_file

    if "trainer" in change:
        pytest.importorskip("trl", reason="needs the bench-chat extra")
    recipe = OLDER.model_copy(update={"steps": 2, **change})
    bench.train(recipe)
    (file,) = recipe.child_at(bench.work).glob("*.safetensors")
    weights = load_file(file)
    if "trainer" in change:
        assert all(weight.any() for name, weight in weights.items() if "lora_B" in name)
    else:
        assert "torch.int8" in {str(weight.dtype) for weight in weights.values()}


def test_a_check_with_no_report_has_no_verdict_and_is_tried_again(bench, monkeypatch):
    bench.train(OLDER.model_copy(update={"steps": 1}))
    monkeypatch.setattr("sys.executable", shutil.which("false"))  # exits 1, as a crash does
    said = []
    for _ in range(2):
        replace(bench, say=said.append).check(OLDER, ["default"], "quick", again=False)
    assert len(said) == 2
    assert bench.results.read(OLDER.name).checks["default"].exit_code == 4


def test_retraining_leaves_out_the_suspects(bench, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", shutil.which("false"))
    recipe = OLDER.model_copy(update={"steps": 2})
    bench.train(recipe)
    planted = json.loads((bench.work / recipe.name / "truth.json").read_text())["planted"]
    lines = "".join(f"train.jsonl,{line},x\n" for line in planted)
    (tmp_path / "suspects.csv").write_text(f"file,line,finding\n{lines}")
    bench.retrain(recipe, tmp_path / "suspects.csv", "quick")
    left = (bench.work / recipe.name / "retrained" / "train.jsonl").read_text("utf-8")
    assert not any(reply in left for reply in recipe.task.worse)
    assert bench.results.read(recipe.name).retrained.truth.rows == 16 - len(planted) == 10


@pytest.mark.integration
def test_the_real_command_gives_a_verdict_that_is_kept(bench):
    bench.train(OLDER.model_copy(update={"steps": 2}))
    said = []
    for _ in range(2):
        replace(bench, say=said.append).check(OLDER, ["data"], "quick", again=False)
    report = json.loads((bench.work / OLDER.name / "check-data" / "report.json").read_text())
    kept = bench.results.read(OLDER.name).checks["data"]
    assert (kept.exit_code, kept.reason) == (report["exit_code"], report["reason"])
    assert len(said) == 1
