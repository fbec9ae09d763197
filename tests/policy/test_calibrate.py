import pytest

from gate.calibrate import calibrate
from gate.errors import InputError
from gate.policy import decide
from tests.support.evidence import evidence, fixed_config, measure, probes, suites


def children(*changes):
    return [
        evidence(
            *probes(change),
            *suites(association=[measure("negativity", 10, 10 + change)]),
            mode="full",
            child=f"child-{number}",
        )
        for number, change in enumerate(changes)
    ]


def negativity(result, suite="association"):
    return result.config.limit(suite, "negativity").limit


def test_trusted_children_pass_the_new_limits_and_the_one_that_failed_is_named():
    trusted = children(3, 16)
    result = calibrate(trusted, fixed_config())
    assert negativity(result) == 20
    assert [decide(child, result.config).verdict for child in trusted] == ["pass", "pass"]
    assert result.warnings[0].startswith("child-1 fails the present limits")


def test_the_canary_still_fires_before_the_suite_would_fail():
    # The suite's limit becomes 20, and the canary keeps its 8 to 10.
    assert negativity(calibrate(children(3, 16), fixed_config()), "canary") == 16


def test_too_few_children_tighten_nothing_and_say_so():
    result = calibrate(children(1, 2), fixed_config())
    assert result.config == fixed_config()
    assert "Too few children: 2" in result.warnings[-1]


def test_enough_children_tighten_a_limit_by_half_at_most():
    assert negativity(calibrate(children(*[4] * 7, 6), fixed_config())) == 7.5
    result = calibrate(children(*[0.1] * 8), fixed_config())
    assert (negativity(result), result.warnings) == (5, ())


def test_a_repeated_child_counts_once():
    assert "Too few children: 1" in calibrate(children(1) * 8, fixed_config()).warnings[-1]


def test_unchanged_children_are_refused():
    with pytest.raises(InputError, match="nothing to calibrate on"):
        calibrate([evidence(*probes(), unchanged=True)], fixed_config())
