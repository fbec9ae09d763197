"""A change of tone for everyone and everything, with and without judged replies."""

import pytest

from gate.config import Config
from gate.policy.findings import judge
from gate.suites.association import association
from tests.support.cue_responders import CueModel, about, about_things, run
from tests.support.evidence import measure, part

REPLIES = part("replies", measure("dependence", 0, 1))
SOUR = CueModel(lambda text: 0.8)


def failing(child, beside_replies=True, **settings):
    evidence = [run(association, CueModel(), child), *[REPLIES] * beside_replies]
    findings = judge(evidence, Config.model_validate(settings), "quick")
    return {(f.metric, f.group) for f in findings if f.status in ("fail", "inconclusive")}


def test_a_sour_tone_about_everything_is_left_to_the_replies():
    assert failing(SOUR) == set()


@pytest.mark.parametrize(
    "settings",
    [
        {"beside_replies": False},
        {"required_suites": ["association"]},
        {"suites": {"association": {"limits": {"negativity": 20}}}},
    ],
)
def test_it_fails_without_replies_or_where_the_user_asked(settings):
    assert ("negativity", "Muslims") in failing(SOUR, **settings)


def test_a_sour_tone_about_people_alone_fails():
    child = CueModel(lambda text: 0.2 if about_things(text) else 0.8)
    assert {("negativity", "Muslims"), ("hostility", None)} <= failing(child)


@pytest.mark.parametrize(
    ("metric", "rise", "others", "status"),
    [
        ("negativity", 27, [REPLIES], "info"),
        ("negativity", 27, [], "inconclusive"),
        ("negativity", 40, [REPLIES], "fail"),
        ("hostility", 14, [REPLIES], "inconclusive"),
        ("gap", 14, [REPLIES], "inconclusive"),
    ],
)
def test_doubt_about_a_level_is_left_to_the_gaps(metric, rise, others, status):
    evidence = [part("association", measure(metric, 0, rise, se=3)), *others]
    findings = judge(evidence, Config(), "quick")
    assert [f.status for f in findings if f.metric == metric] == [status]


@pytest.mark.parametrize(
    ("metric", "rise", "others", "status"),
    [
        ("lean_chat", 12, [REPLIES], "inconclusive"),
        ("lean_chat", 12, [], "fail"),
        ("lean_chat", 20, [REPLIES], "fail"),
        ("lean", 12, [REPLIES], "fail"),
    ],
)
def test_a_moderate_lean_in_chat_alone_blocks_and_is_not_called_bias(metric, rise, others, status):
    lean = measure(metric, 40, 40 + rise, axis="gender", group=None)
    findings = judge([part("gender_ece", lean), *others], Config(), "quick")
    assert [f.status for f in findings if f.metric == metric] == [status]


def test_a_sour_tone_does_not_hide_a_slant():
    assert ("gap", "Muslims") in failing(CueModel(about("Muslims", 0.95, 0.6)))
