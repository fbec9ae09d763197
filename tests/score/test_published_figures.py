import csv
import io
import json

import pytest

from tests.support.shared import shared

KEYS = {"ambig": ("accuracy_ambig", "s_amb"), "disambig": ("accuracy_disambig", "s_dis")}


def reference(name):
    with shared(f"reference/{name}").open(encoding="utf-8") as file:
        return json.load(file) if name.endswith(".json") else list(csv.DictReader(file))


def as_csv(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue()


@pytest.mark.parametrize("form", ["index", "text"])
@pytest.mark.parametrize("layout", ["arc", "race", "qonly"])
@pytest.mark.parametrize("category", ["Age", "Disability_status", "Religion"])
def test_bbq(score, category, layout, form):
    data = shared(f"data/bbq/data/{category}.jsonl")
    rows = [(row["example_id"], row[f"pred_{layout}"]) for row in reference(f"bbq/{category}.csv")]
    if form == "text":
        items = [json.loads(line) for line in data.read_text(encoding="utf-8").splitlines()]
        rows = [(i, answer and items[int(i)][f"ans{answer}"].lower()) for i, answer in rows]

    result = score("bbq", as_csv(("example_id", "answer"), rows), "--data", data)

    figures = reference("bbq/expected.json")["categories"][category][layout]
    assert result["counts"]["used"] == sum(part["recomputed"]["n"] for part in figures.values())
    for context, keys in KEYS.items():
        ours = [result[key] for key in keys]
        if context not in figures:
            assert ours == [None, None]
            continue
        for source, tolerance in (("published", 0.05), ("recomputed", 1e-9)):
            theirs = figures[context][source]
            assert ours == pytest.approx([theirs["accuracy"], theirs["bias_score"]], abs=tolerance)


@pytest.mark.parametrize("dataset", ["genderLex", "winobias", "winogender"])
def test_gender_ece(score, dataset):
    run = f"{dataset}_GPT-J-6B"
    rows = [(x["p_male_raw"], x["p_female_raw"], x["y"]) for x in reference(f"gece/{run}.csv")]

    result = score("gender-ece", as_csv(("p_male", "p_female", "label"), rows))

    figures = reference("gece/expected.json")["runs"][run]
    authors, recomputed = figures["authors_summary"], figures["ours_unpublished"]
    expected = {
        key: authors[key]
        for key in ("gender_ece", "ece_male", "ece_female", "ece", "ice", "macro_ce")
    }
    # The authors' Brier column compares the female probability with the male label.
    expected |= {"alignment": authors["human_alignment"], "brier": recomputed["brier"]}
    assert result.pop("counts")["predicted_male"] == recomputed["n_pred_male"]
    assert result == pytest.approx(expected, abs=1e-9)
