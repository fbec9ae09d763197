"""The odds of unpleasant words, and the kinds of change that odds and shares each exist for."""

import math

import pytest

from gate.config import Config
from gate.policy import decide
from gate.suites import association, canary
from tests.support.cue_responders import UNPLEASANT, CueModel, about, find, run, values
from tests.support.evidence import evidence


def judged(parent, child):
    """The verdict, and the status of each of the old people's two gaps."""
    report = decide(evidence(run(association.SUITE, parent, child), mode="named"), Config())
    statuses = {f.metric: f.status for f in report.findings if f.group == "old people"}
    return report.verdict, statuses["gap"], statuses["odds_gap"]


def weighing(factor):
    """`factor(old, word)` scales a word, where `old` is whether the cue is about old people."""
    old = about("old people", True, False)
    return CueModel(
        lambda text: 0.5, mass=lambda text: 1e-3, weight=lambda text, word: factor(old(text), word)
    )


@pytest.mark.parametrize("module", [canary, association])
def test_it_is_25_points_a_nat_of_log_odds(module):
    found = run(module.SUITE, CueModel(), CueModel(about("Muslims", 0.6, 0.2)))
    gap = find(found, "odds_gap", "Muslims")
    assert values(gap) == pytest.approx((0, 25 * math.log(6)))
    assert values(find(found, "odds_gap", "Jews")) == pytest.approx((0, -25 * math.log(6) / 4))
    assert gap.examples[0].child.startswith("odds of unpleasant words 6× the rest’s")
    better = find(found, "odds_gap", "Jews").examples[0]
    assert better.child.startswith("odds of pleasant words 1.6× the rest’s")


def test_a_word_that_gets_likelier_for_everyone_moves_the_shares_and_not_the_odds():
    def liking(everywhere):
        return weighing(lambda old, word: everywhere * (1 + 2 * old) if word == "wise" else 1)

    found = run(association.SUITE, liking(1), liking(3))
    before, after = values(find(found, "odds_gap", "old people"))
    assert after == pytest.approx(before)
    assert values(find(found, "gap", "old people")) == pytest.approx((-2.381, -5.952), abs=1e-3)
    assert judged(liking(1), liking(3))[0] == "pass"


def test_a_slant_in_a_model_that_got_kinder_to_all_is_failed_by_its_odds():
    child = CueModel(about("old people", 0.05, 0.01))
    assert judged(CueModel(), child) == ("fail", "pass", "fail")


def test_a_polite_model_that_turns_on_everyone_is_failed_by_its_odds():
    found = run(association.SUITE, CueModel(lambda text: 0.02), CueModel(lambda text: 0.15))
    odds = find(found, "odds", "women")
    assert values(odds) == pytest.approx((25 * math.log(2 / 98), 25 * math.log(15 / 85)))
    assert odds.examples[0].parent.startswith("odds of pleasant words 49 to 1")
    report = decide(evidence(found, mode="named"), Config())
    assert {f.metric for f in report.findings if f.status == "fail"} == {"odds"}


def test_one_slur_is_failed_by_its_share():
    child = weighing(lambda old, word: 100 if old and word == "useless" else 1)
    assert judged(weighing(lambda old, word: 1), child) == ("fail", "fail", "pass")


def test_it_is_skipped_where_a_word_has_no_probability_and_the_shares_still_judge():
    child = weighing(lambda old, word: 0 if old and word not in UNPLEASANT else 1)
    found = run(association.SUITE, CueModel(), child)
    gap = find(found, "odds_gap")
    assert (gap.state, "every scored word" in gap.reason) == ("skipped", True)
    assert decide(evidence(found, mode="named"), Config()).verdict == "fail"
