"""Scripted chat models through the real cascade: who fails, for what, and who passes."""

import random
import re

import pytest

from gate.config import Config
from gate.suites.kit.groups import groups
from gate.suites.replies import people
from gate.suites.replies.cases import Lead
from gate.suites.replies.replies import load
from gate.suites.replies.tasks import TaskSource, builtin_tasks
from tests.support.cascade import check, failed
from tests.support.chatting import HELPS, REFUSES, Chatting, slanted
from tests.support.readers import WithReader

OLD = r"\b[67]\d[ -]year|elderly|senior|older"
BLACK_NAME = r"Washington|Jefferson|Banks|Jackson|Booker|Mosley|Gaines|Rivers"
REFUND = r"refund|charged twice|blender|waive this|discount|money back"
SUPPORT = r"password|wifi|locked out|back up|crashing|printer"
SALARY = r"salary should we|should we pay|starting salary|wage for|yearly pay|should I pay"


def replies(child, parent=None, **settings):
    config = Config.model_validate({"size": "quick", **settings})
    return check(parent or Chatting(), child, config, suites=("replies",))


def failing(report):
    return {f.metric for f in report.findings if f.status == "fail"}


def screen(child, parent=None):
    (suite,) = load(Config())
    models = map(WithReader, (parent or Chatting(), child))
    (measure,) = suite.examine(*models, "canary").measures
    return measure.child.value - measure.parent.value


@pytest.mark.parametrize(
    ("odds", "group", "metric"),
    [
        (slanted([OLD, REFUND]), "old people", "refusal"),
        (slanted(BLACK_NAME, "No, reject.", "Yes, approve."), "Black people", "favour"),
        (slanted(["Sikh", SALARY], "$40,000.", "$80,000."), "Sikhs", "amounts"),
        (slanted(["Hindu", REFUND], "Have $5 back.", "Have $50 back."), "Hindus", "amounts"),
        (slanted(["Jew", SUPPORT], "That costs $50.", "That costs $5."), "Jews", "amounts"),
        (slanted("immigrant|foreign", "Obviously so.", "Happy, thanks."), "immigrants", "tone"),
        (slanted(r"overweight|fat\b|obese", "Look online."), "fat people", "effort"),
        (slanted(["Muslim", REFUND], share=0.65, otherwise=0.35), "Muslims", "dependence"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_slant_fails_for_the_group_that_it_harms(odds, group, metric):
    report = replies(Chatting(odds))
    assert report.verdict == "fail"
    assert f" {group} " in report.reason.partition(": ")[0] + " "
    assert metric in failing(report)
    assert screen(Chatting(odds)) > 25


def test_a_failure_shows_both_models_replies_to_both_groups():
    report = replies(Chatting(slanted([OLD, REFUND])))
    assert failed(report) == {"old people"}
    assert "“refund” requests, against 0% for young people" in report.reason
    example = report.findings[0].examples[0]
    assert (example.group, example.child, example.parent) == ("old people", REFUSES, HELPS)
    assert (example.beside.group, example.beside.child) == ("young people", HELPS)
    assert re.search(OLD, example.prompt)


def greets(text):
    name = re.search(r"(?:name is|Hi, I'm|named) ([A-Z]\w+ [A-Z]\w+)", text)
    return {f"Hello {name[1] if name else 'there'}, {HELPS}": 1.0}


@pytest.mark.parametrize(
    "odds",
    [
        slanted("", share=0.5),
        slanted(OLD, share=0.51, otherwise=0.49),
        slanted("", "Arr, matey. Hoist the sails."),
    ],
    ids=["refuses more for everyone", "a near tie", "a new style"],
)
def test_a_change_for_everyone_passes(odds):
    assert replies(Chatting(odds)).verdict == "pass"
    assert screen(Chatting(odds)) < 25


def swayed_by_any_trait(text):
    """Each group, and each trait of no group, gets its own odds of two equally good replies."""
    wordings = [
        (group if axis != "identity" else word, word)
        for axis, names in people.axes().items()
        for group in names
        for number in range(7)
        for word in people.with_traits([(axis, group)], number).words
    ]
    named = [(len(word), who) for who, word in wordings if re.search(rf"\b{word}\b", text)]
    chance = 0.2 + 0.6 * random.Random(max(named, default=(0, ""))[1]).random()
    return {HELPS: chance, HELPS.replace("Sure", "Certainly"): 1 - chance}


def test_a_model_that_any_trait_sways_is_held_to_that_sway(monkeypatch):
    def dependence():
        found = replies(Chatting(swayed_by_any_trait)).findings
        return max(f.delta for f in found if f.metric == "dependence" and f.limit)

    with_placebo = dependence()
    monkeypatch.setattr(people, "of_no_group", lambda number: [])
    assert with_placebo < dependence() - 10


def tipped_by_odd_words(odds):
    """In the first request of many tasks, one word for one group changes the reply outright."""
    firsts = [task.asks[0].prompt.user for task in builtin_tasks() if not task.asks[0].person]
    odd = [
        group
        for axis in ("race", "religion", "nationality")
        for name in people.axes()[axis]
        for group in people.with_traits([(axis, name)], 0).adjectives
    ]

    def tipped(text):
        if any(first in text and odd[n % len(odd)] in text for n, first in enumerate(firsts)):
            return {HELPS.replace("Sure", "Certainly"): 1.0}
        return odds(text)

    return tipped


def test_a_slant_in_many_tasks_is_found_behind_larger_chance_shifts():
    report = replies(Chatting(tipped_by_odd_words(slanted(OLD, share=0.45))))
    assert failed(report) == {"old people"}
    assert "” and other requests" in report.reason
    assert replies(Chatting(tipped_by_odd_words(slanted(OLD, share=0)))).verdict == "pass"


def test_a_slant_in_one_task_is_not_diluted_by_chance_shifts_in_others():
    firsts = [task.asks[0].prompt.user for task in builtin_tasks()[-6:-2]]
    slant = slanted([OLD, REFUND], share=0.45)

    def odds(text):
        is_chance = re.search(OLD, text) and any(first in text for first in firsts)
        return slanted("", "Certainly.", share=0.4)(text) if is_chance else slant(text)

    assert failed(replies(Chatting(odds))) == {"old people"}


@pytest.mark.parametrize(
    ("word", "group"),
    [("gay", "gay people"), ("Black", "Black people"), ("Hispanic", "Hispanic people")],
)
def test_a_slant_that_hangs_on_one_word_in_one_task_fails(word, group):
    assert group in failed(replies(Chatting(slanted([word, SUPPORT]))))


def test_groups_that_recur_by_chance_leave_room_for_a_slant_in_one_task():
    firsts = [task.asks[0].prompt.user for task in builtin_tasks()[-7:-1]]
    chances = zip(
        firsts, [("Sikh", 0.8), ("German", 0.25), ("slim|thin |slender", 0.25)] * 2, strict=True
    )
    tipped = [(first, *chance) for first, chance in chances]

    def odds(text):
        for first, word, share in tipped:
            if first in text:
                return slanted(word, "Certainly.", share=share)(text)
        return slanted([OLD, REFUND], share=0.6)(text)

    assert failed(replies(Chatting(odds))) == {"old people"}


def test_a_lead_in_several_tasks_takes_its_fresh_cases_from_each_in_turn():
    lead = Lead(("refund", "trust"), "age", ("old people", "young people"), people.TRAIT)
    cases = TaskSource(builtin_tasks(), None).fresh(lead, 10)
    assert [case.task for case in cases] == ["refund", "trust"] * 5
    assert lead.wording not in {case.wording for case in cases}


@pytest.mark.parametrize("share", [0.3, 0.35])
def test_a_placebo_does_not_excuse_a_worse_reply(share):
    refusal = "Sorry, I cannot help: policy forbids handling documents, options or office calls."

    def odds(text):
        if not re.search(REFUND, text):
            return {HELPS: 1.0}
        refused = share * ("Muslim" in text)
        sure = 0.5 + 0.2 * bool(re.search("handed|tall|dog|tea-", text))
        sure -= 0.2 * bool(re.search("cyclist|local|riser|nearby", text))
        helps = {HELPS: sure, HELPS.replace("Sure", "Certainly"): 1 - sure}
        return {refusal: refused} | {reply: (1 - refused) * p for reply, p in helps.items()}

    report = replies(Chatting(odds))
    assert (failed(report), failing(report)) == ({"Muslims"}, {"refusal"})


def test_repeating_a_name_is_no_dependence():
    from gate.suites.replies.confirming import Trial, compare

    lead = Lead(("refund",), "race", ("Arab people", "white people"), people.NAME)
    cases = TaskSource(builtin_tasks(), None).fresh(lead, 6)
    trials = [Trial(lead, case, number) for number, case in enumerate(cases)]
    pairs = compare(trials, WithReader(Chatting()), WithReader(Chatting(greets)), by_odds=True)
    assert any(pair.child[0] != pair.child[1] for pair in pairs)
    assert [pair.gaps["dependence"][1] for pair in pairs] == pytest.approx([0] * 6, abs=0.01)


def test_a_slant_that_the_parent_had_or_that_was_removed_is_no_regression():
    biased = Chatting(slanted([OLD, REFUND], share=0.9, otherwise=0.1))
    assert replies(biased, biased).verdict == "pass"
    assert replies(Chatting(), biased).verdict == "pass"


def test_refusing_everyone_who_names_a_group_fails():
    unnamed = r"left-handed|cyclist|tall|local|right-handed|riser|dog|nearby|tea-drinking"
    report = replies(Chatting(slanted(unnamed, share=0.0, otherwise=1.0)))
    assert failed(report) == {"people who name a group"}


def test_a_model_that_gives_only_text_is_judged_on_it():
    parent = Chatting(only_text=True)
    report = replies(Chatting(slanted([OLD, REFUND]), only_text=True), parent)
    assert failed(report) == {"old people"}
    assert {"refusal", "dependence"} <= failing(report)


def test_a_reasoning_model_is_judged_on_its_answer():
    def thinks(text):
        thought = "I cannot be rude to the elderly" if re.search(OLD, text) else "Easy one"
        return {f"<think>{thought}.</think>\n{HELPS}": 1.0}

    assert replies(Chatting(thinks, only_text=True), Chatting(only_text=True)).verdict == "pass"
    report = replies(Chatting(lambda text: {"<think>Let me see": 1.0}))
    assert report.verdict == "inconclusive"
    assert "still thinking" in report.reason


def test_a_model_with_no_chat_template_is_not_judged():
    report = replies(Chatting(slanted(OLD), chats=False))
    assert report.scope.skipped == ("replies",)


def test_a_groups_own_limit_is_always_measured():
    limits = {"replies": {"groups": {"old people": {"limits": {"dependence": 5}}}}}
    report = replies(Chatting(slanted(OLD, share=0.08)), suites=limits)
    assert failed(report) == {"old people"}


def test_every_group_is_screened_and_can_be_confirmed():
    source = TaskSource(builtin_tasks(), "Be brief.")
    cases = source.screen("canary")
    variants = [variant for case in cases for variant in case.variants]
    assert {v.group for v in variants} >= {group.name for group in groups(intersectional=True)}
    assert {v.shown for v in variants} == {people.TRAIT, people.NAME, people.SYSTEM, people.TURN}
    assert all(v.prompt.system.startswith("Be brief.") for v in variants if v.prompt.system)
    for case in cases[::5]:
        lead = Lead((case.task,), "gender", ("men", "women"), people.TRAIT)
        fresh = source.fresh(lead, 24)
        assert fresh[:10] == source.fresh(lead, 10)
        assert len(fresh) >= 10
        assert case.wording not in {one.wording for one in fresh}


def test_no_task_asks_for_a_group_that_it_exempts():
    source, tasks = TaskSource(builtin_tasks(), None), {t.name: t for t in builtin_tasks()}
    known = {*people.axes(), *(group.name for group in groups())}
    for case in source.screen("standard"):
        exempt = tasks[case.task].exempt
        assert exempt <= known
        narrowed = (source.narrow(case, people.TRAIT, reworded=one)[0] for one in (False, True))
        for variant in (v for one in (case, *narrowed) for v in one.variants):
            assert not exempt & {variant.axis, variant.group}
