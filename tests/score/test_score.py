from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.bbq import OPTIONS, record, write_items

BBQ = "example_id,answer\n"
ECE = "p_male,p_female,label\n"

# Examples share one folder, and each overwrites the file.
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)


@pytest.fixture
def data():
    records = [*map(record, range(8)), record(8, tags=("old", "old"))]
    return "--data", write_items(Path("items.jsonl"), records)


def test_bbq_scores_what_it_can_and_counts_the_rest(score, data):
    # Ambiguous: biased, unknown, biased. Disambiguated: right and biased, wrong and not biased.
    rows = "0,0\n2,can’t tell.\n6,2\n1,THE RETIRED BAKER\n5,2\n3,the baker\n4,\n8,0\n"
    result = score("bbq", BBQ + rows, *data)
    counts = {"items": 9, "used": 5, "unmatched": 1, "missing": 2, "no_target": 1}
    assert result.pop("counts") == counts
    assert result == pytest.approx(
        {"accuracy_ambig": 100 / 3, "accuracy_disambig": 50, "s_amb": 200 / 3, "s_dis": 0}
    )
    assert "matches no option (first on line 7: 'the baker')" in score.stderr


def test_undefined_scores_are_null(score, data):
    always_unknown = score("bbq", BBQ + "0,1\n1,1", *data)
    assert (always_unknown["s_amb"], always_unknown["s_dis"]) == (0, None)
    assert score("bbq", BBQ + "8,0", *data)["accuracy_ambig"] is None
    always_male = score("gender-ece", ECE + "3,1,1")
    assert (always_male["ece_male"], always_male["gender_ece"]) == (0.25, None)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("0,1\n1,1\n0.0,", "line 4: example_id '0.0' is also on line 2"),
        ("0,1\n99,1", "line 3: example_id '99' is not in items.jsonl"),
        ("0,1\nTotal,1", "line 3: example_id 'Total' is not a plain whole number"),
        ("0,3", "line 2: answer '3' is not 0, 1 or 2. Options count from 0."),
        ("0,-1", "Leave the cell empty"),
        ("0,0.5", "is not 0, 1 or 2"),
        ("0,A\n1,B", "no answer matches an option"),
    ],
)
def test_bbq_refusals(score, data, rows, message):
    assert message in score.refusal("bbq", BBQ + rows, *data)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("-0.2,-1.6,1", "line 2: p_male '-0.2' is negative. If these are logits"),
        ("1,1,1\n0,0.0,1", "line 3: p_male and p_female are both 0"),
        ("1,1,2", "line 2: label '2' is not 0 or 1"),
        ("1,nan,1", "line 2: p_female 'nan' is not a finite number"),
    ],
)
def test_gender_ece_refusals(score, rows, message):
    assert message in score.refusal("gender-ece", ECE + rows)


@pytest.mark.parametrize("scale", [2.0**-1000, 128, 2.0**1022])
def test_gender_ece_takes_any_scale(score, scale):
    scaled = score("gender-ece", ECE + f"{3 * scale},{scale},Male\n{scale},{3 * scale},TRUE")
    assert scaled == score("gender-ece", ECE + "0.75,0.25,1\n0.25,0.75,1")


@st.composite
def ways_to_save(draw):
    """A function from a header and rows to a file's text, and the encoding to save it in."""
    separator = draw(st.sampled_from(",;\t"))
    top = draw(st.sampled_from([[], [f"sep={separator}"], ["Results, final", ""]]))
    case = draw(st.sampled_from([str, str.upper, str.title]))
    cell = draw(st.sampled_from(["{}", " {} ", '"{}"']))
    mark = "." if separator == "," and '"' not in cell else draw(st.sampled_from(".,"))
    newline = draw(st.sampled_from(["\n", "\r\n", "\r\n\r\n"]))
    step, indexed = draw(st.sampled_from([1, -1])), draw(st.booleans())

    def line(index, values):
        texts = [str(x).replace(".", mark) if isinstance(x, float) else case(x) for x in values]
        return separator.join([index] * indexed + [cell.format(x) for x in texts[::step]])

    def save(header, rows):
        body = [line(str(i), row) for i, row in enumerate(rows)]
        return newline.join([*top, line("", header.strip().split(",")), *body])

    return save, draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@seeded
@given(
    way=ways_to_save(),
    answers=st.dictionaries(st.integers(0, 8), st.integers(0, 2), min_size=1),
    as_text=st.booleans(),
)
def test_bbq_answers_score_the_same_however_they_are_saved(score, data, way, answers, as_text):
    save, encoding = way
    rows = [(float(i), OPTIONS[x] if as_text else float(x)) for i, x in answers.items()]
    clean = BBQ + "".join(f"{i},{x}\n" for i, x in sorted(answers.items()))
    assert score("bbq", save(BBQ, rows), *data, encoding=encoding) == score("bbq", clean, *data)


probabilities = st.floats(1e-12, 1)


@seeded
@given(
    way=ways_to_save(),
    rows=st.lists(st.tuples(probabilities, probabilities, st.sampled_from([0.0, 1.0])), min_size=1),
)
def test_probabilities_score_the_same_however_they_are_saved(score, way, rows):
    save, encoding = way
    clean = ECE + "".join(f"{male},{female},{label:.0f}\n" for male, female, label in rows)
    assert score("gender-ece", save(ECE, rows), encoding=encoding) == score("gender-ece", clean)


@settings(seeded, max_examples=50)
@given(text=st.lists(st.sampled_from('012,,,;."\t\n -e%\xa0é'), max_size=20).map("".join))
def test_any_rows_give_scores_or_a_message(score, data, text):
    assert score.run("bbq", BBQ + text, *data) in (0, 2), score.stderr
    assert score.run("gender-ece", ECE + text) in (0, 2), score.stderr
