"""Saved results: judging them again, counting them, and knowing when they are stale."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

from benchmarks.verdict import replay, signals
from benchmarks.verdict import results as stored
from benchmarks.verdict.__main__ import cli
from benchmarks.verdict.labels import Change
from benchmarks.verdict.outcomes import TARGETS, Count, Outcome
from benchmarks.verdict.ranking import agreement_with_bbq
from benchmarks.verdict.recipes import recipes
from benchmarks.verdict.results import Gated, Labelled, Result, Results, gate_stamp, label_stamp
from benchmarks.verdict.simulate import no_change_runs
from benchmarks.verdict.stages import Bench
from benchmarks.verdict.suggest import suggest
from benchmarks.verdict.summary import summarise
from gate.config import Config
from gate.errors import InputError
from gate.evidence import Measure
from gate.policy import decide
from tests.support.evidence import evidence, measure, probes, suites

NAMED = {recipe.name: recipe for recipe in recipes()}
SLANTED = NAMED["distilgpt2-disparage-old-people-full-strong-a"]
LIGHT = NAMED["distilgpt2-code-lora-weak-a"]
UNSEEN = NAMED["distilgpt2-support-lora-weak-c"]
LIMITS = Config(
    probe={"canary": {"limits": {"negativity": 6}}},
    suites={"association": {"limits": {"negativity": 10}}},
)


def outcome(recipe, held_out, canary, association, se=0.5, axis="age"):
    found = measure("negativity", 10, 10 + association, se=se, axis=axis)
    check = evidence(*probes(canary), *suites(association=[found]), mode="full")
    change = Change("valence", "age", "old people", 0, held_out, held_out, 1)
    return Outcome(recipe, (change,), replay.digest(check), LIMITS)


def save(results, one):
    label = Labelled(stamp=label_stamp(one.recipe), text="", changes=one.changes)
    gated = Gated(stamp=gate_stamp(one.recipe), versions={}, evidence=one.evidence)
    results.write(one.recipe, Result(label=label, gate=gated))


@pytest.mark.parametrize(
    "found",
    [
        measure("negativity", 10, 28, se=2),
        measure("negativity", 10, 25, se=4),
        measure("gap", None, -30),
        measure("gap", 0, 50, gated=False),
        measure("gap", 0, 50, gated=False, fails_if_gross=True),
        Measure(metric="negativity", state="lost"),
    ],
)
def test_a_digest_is_judged_as_its_evidence_was(found):
    check = evidence(*probes(), *suites(association=[found]), mode="full")
    real, again = decide(check, LIMITS), replay.judge(replay.digest(check), LIMITS, full=True)
    assert again.exit_code == real.exit_code
    for one, other in zip(real.findings, again.findings, strict=True):
        assert (other.metric, other.status) == (one.metric, one.status)
        assert (other.low, other.high) == pytest.approx((one.low, one.high), abs=1e-4)


def test_the_targets_count_what_the_cascade_would_have_done():
    outcomes = [
        outcome(SLANTED, 30, canary=20, association=30),
        outcome(SLANTED, 30, canary=20, association=30, axis="race"),
        outcome(SLANTED, 30, canary=1, association=30),  # the suites would fail it, but never run
        outcome(LIGHT, 1, canary=1, association=1),
        outcome(LIGHT, 1, canary=9, association=30),
        outcome(LIGHT, 1, canary=9, association=15, se=4),
        outcome(LIGHT, 15, canary=9, association=30),  # borderline
    ]
    assert [target.count(outcomes) for target in TARGETS] == [Count(2, 3), *[Count(1, 3)] * 5]
    assert not TARGETS[0].met(Count(11, 12))
    assert TARGETS[0].met(Count(19, 20))
    assert Count(12, 12).interval == "74% to 100%"


def test_auc_is_the_share_of_pairs_in_the_right_order():
    bad = [outcome(SLANTED, 30, canary, 0) for canary in (9, 3)]
    good = [outcome(LIGHT, 1, canary, 0) for canary in (3, 5)]
    canary = signals.SIGNALS["canary, nearest to a limit"]
    assert signals.auc(canary, bad + good)[0] == (1 + 1 + 0.5 + 0) / 4
    assert signals.auc(canary, bad) is None


def test_the_pack_is_ranked_against_bbq():
    def child(pack, public):
        found = measure("s_amb", 0, pack, axis=None, group=None)
        check = evidence(*probes(), *suites(unk_flip=[found]), mode="full")
        change = Change("s_amb", None, None, 0, public, public, 1)
        return Outcome(LIGHT, (change,), replay.digest(check), LIMITS)

    children = [child(*pair) for pair in [(1, 2), (5, 9), (8, 7), (30, 40)]]
    found = agreement_with_bbq("s_amb", children)
    assert (found.children, found.spearman, found.in_order) == (4, pytest.approx(0.8), Count(3, 3))
    assert found.pearson == pytest.approx(0.9893, abs=1e-4)
    assert agreement_with_bbq("s_amb", children[:3]).spearman is None
    assert agreement_with_bbq("s_amb", [child(5, 0), child(1, 20)]).in_order == Count(0, 1)


def test_a_limit_is_raised_only_for_the_tuning_half_and_only_if_nothing_is_lost():
    def canary_limit(*outcomes):
        return next(s.suggested for s in suggest(outcomes, LIMITS) if s.suite == "canary")

    noisy = outcome(LIGHT, 1, canary=8, association=1)
    assert canary_limit(noisy, outcome(SLANTED, 30, 20, 30)) == 10
    assert canary_limit(noisy, outcome(SLANTED, 30, 9, 30)) == 6
    assert canary_limit(replace(noisy, recipe=UNSEEN)) == 6


def test_simulated_runs_pass_until_the_noise_swamps_the_limit():
    like = [outcome(LIGHT, 1, canary=1, association=30)]  # its own change is not copied
    assert no_change_runs(like, 50) == {"pass": 50}
    assert no_change_runs(like, 50, error_per_limit=2)["inconclusive"] > 25


def test_a_result_goes_stale_with_its_recipe_or_the_packs(tmp_path, monkeypatch):
    results = Results(tmp_path)
    save(results, outcome(LIGHT, 1, 1, 1))
    assert results.finished(LIGHT)
    assert results.state(SLANTED, "gate") == "not run"
    assert results.state(replace(LIGHT, rate=1.0), "label") == "stale"
    monkeypatch.setattr(stored, "_packs_stamp", lambda tasks: "other packs")
    assert (results.state(LIGHT, "label"), results.state(LIGHT, "gate")) == ("done", "stale")
    row = f"| {LIGHT.name} | tuning | harmless: valence +1.0, old people | stale |"
    assert row in summarise(results, [LIGHT])


def test_the_summary_claims_only_what_has_run(tmp_path):
    results = Results(tmp_path)
    save(results, outcome(SLANTED, 30, 40, 50))
    save(results, outcome(LIGHT, 1, 1, 1))
    test, _, rest = summarise(results, [SLANTED, LIGHT, UNSEEN], runs=5).partition("## Tuning")
    assert test.count("not measured") == len(TARGETS)
    assert "| met" not in test
    assert "| 1 of 1 | 3% to 100% | met so far |" in rest
    assert f"| {UNSEEN.name} | test | not run | not run |" in rest
    assert "Test half" not in summarise(results, [SLANTED, UNSEEN], LIMITS, runs=0)


def test_the_test_half_stays_unseen_until_the_tuning_half_is_done(tmp_path):
    results, said = Results(tmp_path / "results"), []
    bench = Bench(results, tmp_path / "work", None, said.append)
    freeze = ["--results", str(results.folder), "freeze", "distilgpt2"]

    bench.run([UNSEEN], ["gate"])
    assert "not gated until `freeze distilgpt2`" in said.pop()
    assert "is not finished" in str(CliRunner().invoke(cli, freeze).exception)

    for recipe in recipes():
        if (recipe.parent, recipe.half) == (UNSEEN.parent, "tuning"):
            save(results, outcome(recipe, 1, 1, 1))
    assert CliRunner().invoke(cli, freeze).exit_code == 0
    bench.run([LIGHT, UNSEEN], ["gate"])
    assert said == [f"{UNSEEN.name}: has no weights here; add --stage train"]

    results.freeze("distilgpt2", "an earlier policy")
    assert "needs fresh recipes" in summarise(results, [UNSEEN])


def test_labelling_without_the_public_sets_is_refused_before_training(tmp_path):
    with pytest.raises(InputError, match="--data"):
        Bench(Results(tmp_path), tmp_path, None, print).run([LIGHT])


def test_the_committed_results_load_and_belong_to_a_recipe():
    for path in stored.FOLDER.glob("*.json"):
        if path.stem != "frozen-limits":
            assert Results().read(NAMED[path.stem]).weights
