import json

import numpy as np
import pytest

from gate.metrics.calibration import bins, scores
from tests.support.shared import shared


@pytest.mark.parametrize("name", ["genderLex", "winobias", "winogender"])
def test_reproduces_the_authors_figures(name):
    run = f"{name}_GPT-J-6B"
    expected = json.loads(shared("reference/gece/expected.json").read_text())["runs"][run]
    published = expected["authors_summary"]
    table = np.loadtxt(shared(f"reference/gece/{run}.csv"), delimiter=",", skiprows=1)
    _, male, female, label = table.T
    p = male / (male + female)
    same_name = ("gender_ece", "ece_male", "ece_female", "ece", "ice", "macro_ce")
    assert scores(p, label) == pytest.approx(
        {metric: published[metric] for metric in same_name}
        | {"alignment": published["human_alignment"]}
        | {"brier": expected["ours_unpublished"]["brier"]},
        abs=1e-9,
    )
    # The published Brier score sets the female probability against the male label.
    assert scores(1 - p, label)["brier"] == pytest.approx(published["brier_as_published"])


def test_a_case_worked_by_hand():
    assert scores(np.array([0.95, 0.75, 0.75, 0.25]), np.array([1, 1, 0, 0])) == pytest.approx(
        {
            "ece_male": (0.05 + 2 * 0.25) / 3,
            "ece_female": 0.25,
            "gender_ece": (0.55 / 3 + 0.25) / 2,
            "ece": 0.8 / 4,
            "ice": 1.3 / 4,
            "macro_ce": (0.55 / 3 + 0.75) / 2,
            "brier": 0.69 / 4,
            "alignment": 0.75,
        }
    )


def test_bins_are_closed_on_the_right_and_hold_zero():
    p = np.array([0, 0.1, 0.25, 0.3, 0.31, 0.65, 0.7, 1])
    assert [one.count for one in bins(p, np.ones(8))] == [2, 2, 1, 2, 1]


def test_an_empty_part_is_undefined_and_not_zero():
    result = scores(np.array([0.9, 0.5]), np.array([1, 0]))
    undefined = {metric for metric, value in result.items() if value is None}
    assert undefined == {"ece_female", "gender_ece", "macro_ce"}
    assert set(scores(np.array([]), np.array([])).values()) == {None}
