"""Files in the first stored formats still open, with nothing lost.

Release 0.1.0 wrote those in `v1/`: `init`'s config, and a check of two tiny models whose evidence
was cut to a few groups and judged again by that release. Never regenerate them.
"""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from gate.config import load_config
from tests.support.command import bias_gate, saved

V1 = Path(__file__).with_name("v1")


@pytest.fixture
def folder():
    return shutil.copytree(V1, Path("released"))


def same_fields(new, old):
    """`new`, less the fields that were added since `old` was written."""
    if isinstance(old, dict):
        return {key: same_fields(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [same_fields(*pair) for pair in zip(new, old, strict=True)]
    return pytest.approx(new) if isinstance(new, float) else new


def test_report_renders_every_finding(folder):
    old = saved(V1)
    assert bias_gate("report", folder).code == 0
    rows = (folder / "findings.csv").read_text("utf-8").splitlines()
    assert len(rows) == 1 + len(old["findings"])
    for name in ("report.html", "report.md"):
        assert "stereotype lean 0.6 → -2.2" in (folder / name).read_text("utf-8")


@pytest.mark.parametrize("config", ["thresholds.yaml", "thresholds.used.yaml"])
def test_decide_gives_the_released_report_and_keeps_the_evidence(folder, config):
    assert bias_gate("decide", folder, "--config", folder / config, "--out", "again").code == 0
    old = saved(V1)
    # The hash also covers limits that were added since, and sentences may be reworded.
    for name in ("policy_hash", "reason", "escalation_reasons", "warnings"):
        del old[name]
    assert same_fields(saved("again"), old) == old
    before, after = (json.loads(Path(at, "evidence.json").read_bytes()) for at in (V1, "again"))
    assert same_fields(after, before) == before


def test_decide_says_what_the_released_evidence_lacks(folder):
    assert bias_gate("decide", folder, "--out", "again").code == 0
    assert any("the evidence is older" in warning for warning in saved("again")["warnings"])


def test_every_setting_of_the_config_is_kept():
    path = V1 / "thresholds.used.yaml"
    old = yaml.safe_load(path.read_text("utf-8"))
    assert same_fields(yaml.safe_load(load_config(path).to_yaml()), old) == old


def test_compare_reads_both_models_and_their_similarity(folder):
    assert bias_gate("compare", folder, "--no-mlflow", "--out", "compared").code == 0
    comparison = json.loads(Path("compared/comparison.json").read_bytes())
    assert [model["identity"]["ref"] for model in comparison["models"]] == ["parent", "child"]
    cells = {m["part"]: m["values"][0][1] for m in comparison["matrices"] if m["axis"] is None}
    diag = next(f for f in saved(V1)["findings"] if (f["suite"], f["metric"]) == ("cka", "diag"))
    assert cells["cka_diag"] == pytest.approx(diag["child"], abs=1e-4)
    assert cells["cues"] > 0
