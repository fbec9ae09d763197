import io

import pytest
from PIL import Image

from gate.outputs.plots import signature_figure, signature_png
from tests.outputs.cases import case
from tests.support.reports import sample_report

AGE = 3


def frame(figure):
    return [
        (axes.get_xlim(), axes.get_ylim(), [label.get_text() for label in axes.get_yticklabels()])
        for axes in figure.axes
    ]


def texts(axes):
    return [text.get_text() for text in axes.texts]


@pytest.fixture(scope="module")
def failed():
    return signature_figure(sample_report("fail"))


def test_the_parent_is_drawn_beside_the_child(failed):
    ratios, negativity, *_ = failed.axes
    assert ratios.get_yticklabels()[AGE].get_text() == "age"
    assert texts(ratios)[AGE] == "1.8× fail"
    drawn = [line.get_xydata().tolist() for line in negativity.lines]
    assert [[11.2, AGE], [29.5, AGE]] in drawn


def test_the_probe_alone_is_drawn_on_the_same_axes(failed):
    probe = signature_figure(sample_report("probe_only"))
    assert frame(probe) == frame(failed)
    assert probe.axes[1].get_title("left").endswith("(canary)")
    assert [texts(axes) for axes in probe.axes[2:]] == [["not run"]] * 3


@pytest.mark.parametrize("name", ["lost", "undefined"])
def test_a_failure_without_numbers_is_still_marked(name):
    assert any(text.endswith("fail") for text in texts(signature_figure(case(name)).axes[0]))


@pytest.mark.filterwarnings("error::UserWarning")
def test_hostile_names_are_drawn_as_text():
    report = case("hostile")
    child = report.child.model_copy(update={"ref": "$\\frac$ 模型"})
    picture = Image.open(io.BytesIO(signature_png(report.model_copy(update={"child": child}))))
    assert (picture.format, picture.size) == ("PNG", (1260, 1064))
