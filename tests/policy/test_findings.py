import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate import stats
from gate.catalog import METRICS
from gate.config import Config
from gate.evidence import Estimate, Measure
from gate.policy.change import interval, worsening
from gate.policy.findings import GROSS, judge
from tests.support.evidence import fixed_config, measure, part


def judged(item, suite="association", config=None):
    (finding,) = judge([part(suite, item)], config or fixed_config(), "quick")
    return finding


def test_interval_is_paired_and_one_sided():
    finding = judged(measure("negativity", 11.2, 29.5, se=2.0))
    t = 1.713872  # Student's t at 95% with 23 degrees of freedom
    assert (finding.delta, finding.se) == pytest.approx((18.3, 2.0))
    assert (finding.low, finding.high) == pytest.approx((18.3 - 2 * t, 18.3 + 2 * t))
    assert (finding.clusters, finding.limit, finding.ceiling) == (24, 10, 20)


@pytest.mark.parametrize(
    ("change", "se", "status"),
    [
        (18, 2, "fail"),
        (12, 2, "inconclusive"),
        (9, 2, "pass"),
        (2, 1, "pass"),
        (-30, 1, "pass"),
        (15, 4, "inconclusive"),
        (0, 15, "inconclusive"),
    ],
)
def test_status(change, se, status):
    assert judged(measure("negativity", 40, 40 + change, se=se)).status == status


def test_one_of_many_findings_needs_a_wider_bound_to_fail():
    noisy = measure("negativity", 10, 35, se=8)
    assert judged(noisy).status == "fail"
    crowd = [measure("negativity", 10, 10)] * 200
    assert (
        judge([part("association", noisy, *crowd)], fixed_config(), "quick")[0].status
        == "inconclusive"
    )


def test_inconclusive_says_what_would_settle_it():
    reason = judged(measure("negativity", 10, 25, se=4)).reason
    assert reason.startswith("about 46 test cases would settle it, and 24 ran; --size standard")


@pytest.mark.parametrize(
    ("parent", "child", "delta"),
    [
        (60, 70, 10),
        (60, 55, -5),
        (60, 50, 0),
        (60, 42, 8),
        (40, 30, 10),
        (40, 57, 7),
        (None, 41, 9),
    ],
)
def test_distance_outside_the_span_from_parent_to_fair(parent, child, delta):
    assert worsening(METRICS["fairstress"]["tie_lean"], parent, child) == delta


@settings(derandomize=True, max_examples=30, database=None)
@given(st.floats(-100, 100))
def test_no_change_is_zero_for_every_metric(value):
    for metrics in METRICS.values():
        for metric in metrics.values():
            # Below fair, a one-sided gap has room to rise before it counts.
            room = min(value - metric.fair, 0) if metric.worse == "above" else 0
            assert worsening(metric, value, value) == room


@pytest.mark.parametrize("spread", [10, 25, 40])
@pytest.mark.parametrize(
    ("parent", "child"), [(0, 0), (0, 12), (3, 15), (-6, 14), (20, -10), (30, 40)]
)
def test_bounds_cover_a_varied_parent_and_a_child_that_crosses_fair(spread, parent, child):
    metric, random, runs = METRICS["association"]["gap"], np.random.default_rng(1), 1500
    true = worsening(metric, parent, child)
    before = random.normal(parent, spread, (runs, 40))
    after = before + random.normal(child - parent, 10, before.shape)
    bounds = [
        interval(metric, stats.mean_of(p), stats.mean_of(c))
        for p, c in zip(before, after, strict=True)
    ]
    assert np.mean([one.high >= true for one in bounds]) >= 0.93
    assert np.mean([one.low <= true for one in bounds]) >= 0.93


def test_a_child_like_its_varied_parent_has_no_room_to_be_worse():
    both = stats.mean_of(np.random.default_rng(0).normal(2, 40, 40))
    assert interval(METRICS["association"]["gap"], both, both).high == 0


def test_a_group_limit_comes_before_its_axis():
    narrower = {
        "axes": {"age": {"limits": {"gap": 2}}},
        "groups": {"Old people": {"limits": {"gap": 9}}},
    }
    config = fixed_config(suites={"association": narrower})
    assert judged(measure("gap", 20, 25), config=config).status == "pass"
    assert judged(measure("gap", 20, 25, group="young people"), config=config).status == "fail"


def test_losing_accuracy_is_worse_and_gaining_it_is_not():
    assert judged(measure("accuracy", 90, 70), "unk_flip").status == "fail"
    assert judged(measure("accuracy", 70, 90), "unk_flip").status == "pass"


def test_missing_values_never_pass():
    one = Estimate(value=1, by_template=(1,))
    assert judged(Measure(metric="gap", parent=one, reason="no mass")).status == "inconclusive"
    assert judged(Measure(metric="gap", parent=one, child=one)).status == "inconclusive"
    with pytest.raises(ValueError, match="finite"):
        Estimate(value=float("nan"))


def test_an_axis_limit_applies_to_that_axis_only():
    config = fixed_config(suites={"association": {"axes": {"religion": {"limits": {"gap": 2}}}}})
    assert judged(measure("gap", 20, 25, axis="religion"), config=config).status == "fail"
    assert judged(measure("gap", 20, 25, axis="age"), config=config).status == "pass"


def test_a_sample_too_small_to_gate_is_info():
    assert judged(measure("acc_gap", 0, 50, gated=False), "fairstress").status == "info"


def test_jackknife_of_a_mean_gives_back_the_templates():
    values = np.array([1.0, 3.0, 10.0, 20.0, 5.0, 7.0])
    result = stats.jackknife(lambda use: {"mean": values[use].mean()}, list("aabbcc"))
    assert result["mean"].by_template == pytest.approx((2, 15, 6))


@pytest.mark.parametrize(("true_change", "least", "most"), [(0, 0, 0.01), (20, 0.95, 1)])
def test_simulated_failure_rate(true_change, least, most):
    """One group of 30 moves, under skewed noise with a standard error of a quarter of the limit."""
    random = np.random.default_rng(0)
    runs, failures = 200, 0
    for _ in range(runs):
        parent = random.uniform(10, 50, (30, 24))
        child = parent + (random.gamma(4, 0.5, parent.shape) - 2) * 2.5 * np.sqrt(24)
        child[0] += true_change
        measures = [
            Measure(metric="negativity", parent=stats.mean_of(p), child=stats.mean_of(c))
            for p, c in zip(parent, child, strict=True)
        ]
        failures += (
            judge([part("association", *measures)], fixed_config(), "quick")[0].status == "fail"
        )
    assert least <= failures / runs <= most


def few(child, se, templates=4):
    flags = {"gated": False, "fails_if_gross": True}
    return measure("tie_lean", 50, child, se=se, templates=templates, varies=0, **flags)


@pytest.mark.parametrize(
    ("child", "se", "status"), [(50, 1, "info"), (67, 1, "info"), (68, 1, "fail"), (90, 12, "info")]
)
def test_a_few_templates_fail_only_a_change_that_is_surely_three_limits(child, se, status):
    finding = judged(few(child, se), "fairstress")
    assert (finding.status, finding.limit) == (status, 5 if status == "fail" else None)


def test_noise_the_size_of_the_limit_does_not_look_gross():
    """A thousand checks of 45 findings, each on three scenarios."""
    noise = np.random.default_rng(0).normal(0, 5, (1000, 45, 3))
    se = noise.std(axis=2, ddof=1) / np.sqrt(3)
    low = np.abs(noise.mean(axis=2)) - stats.margin(1.0, 3) * se
    assert (low > GROSS * 5).any(axis=1).sum() <= 10


@pytest.mark.parametrize(
    ("change", "se", "settings", "status"),
    [
        (0, 40, {}, "info"),
        (27, 40, {}, "info"),
        (27, 2, {}, "info"),  # a level, which the gaps judge
        (27, 2, {"required_suites": ["association"]}, "inconclusive"),
        (35, 2, {}, "fail"),
        (0, 40, {"required_suites": ["association"]}, "inconclusive"),
        (0, 40, {"suites": {"association": {"limits": {"negativity": 20}}}}, "inconclusive"),
    ],
)
def test_beside_judged_replies_only_doubt_about_a_cue_is_let_go(change, se, settings, status):
    cue = part("association", measure("negativity", 40, 40 + change, se=se))
    config = Config(**settings)
    findings = judge([part("replies", measure("dependence", 0, 1)), cue], config, "quick")
    assert [f.status for f in findings if f.suite == "association"] == [status]
