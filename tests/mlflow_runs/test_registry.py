import pytest

from gate.errors import RunError
from gate.report import Scope
from tests.mlflow_runs.checks import check

FAIL, LATER_PASS = {"kind": "fail"}, {"kind": "pass", "minute": 2}
ONE_SUITE = Scope(judged=("association",))


@pytest.fixture
def child(store, experiment):
    """What a report says of version 1 of a newly registered model."""
    store.create_registered_model(experiment)
    store.create_model_version(experiment, "s3://models/1", "a" * 32, description="Tuned on chats.")
    return {"registered_name": experiment, "registered_version": "1"}


@pytest.fixture
def version(store, child):
    return lambda: store.get_model_version(child["registered_name"], "1")


def test_the_version_gets_four_tags_and_one_link(log, child, version):
    log(check("pass", minute=1, child=child))
    report = check("fail", minute=2, child=child)
    run_id = log(report).run_id
    assert version().tags == {
        "bias_gate.verdict": "fail",
        "bias_gate.run_id": run_id,
        "bias_gate.scope": "judged by association, Gender-ECE, UNK Flip, FairStress",
        "bias_gate.policy_hash": report.policy_hash,
    }
    own, line = version().description.split("\n\n")
    assert own == "Tuned on chats."
    assert line.startswith("bias-gate: **FAIL**")
    assert f"{run_id}/artifacts/report.html" in line


@pytest.mark.parametrize(
    ("holds", "yields", "why"),
    [
        ({"kind": "pass", "minute": 2}, {"kind": "fail", "minute": 1}, "newer"),
        ({"kind": "pass", "policy_hash": "judged again"}, {"kind": "fail"}, "newer"),
        ({"kind": "fail", "minute": 1}, {"kind": "probe_only", "minute": 2}, "more thorough"),
        (FAIL, LATER_PASS | {"unchanged": True}, "more thorough"),
        (FAIL, LATER_PASS | {"size": "quick"}, "more thorough"),
        (FAIL, LATER_PASS | {"scope": ONE_SUITE}, "more thorough"),
        (FAIL, {"kind": "inconclusive", "minute": 2, "size": "quick"}, "more thorough"),
        ({"kind": "inconclusive"}, LATER_PASS | {"size": "quick"}, "more thorough"),
        (LATER_PASS, FAIL | {"size": "quick", "mode": "named", "scope": ONE_SUITE}, "newer"),
        ({"kind": "fail", "minute": 2, "mode": "named"}, {"kind": "pass", "minute": 1}, "newer"),
    ],
)
def test_the_same_check_holds_the_tags_whichever_is_published_last(
    holds, yields, why, log, child, version
):
    log(check(**yields, child=child))
    holder = log(check(**holds, child=child))
    tags = version().tags
    assert (tags["bias_gate.run_id"], tags["bias_gate.verdict"]) == (holder.run_id, holds["kind"])
    (warning,) = log(check(**yields, child=child)).warnings
    assert version().tags == tags
    assert f"of a {why} check, run {holder.run_id}" in warning


@pytest.mark.parametrize("kind", ["pass", "inconclusive"])
def test_named_suites_record_only_a_failure(kind, log, child, version):
    assert "--suite" in log(check(kind, mode="named", child=child)).warnings[0]
    assert version().tags == {}
    log(check("fail", mode="named", child=child))
    log(check(kind, minute=1, mode="named", child=child))
    assert version().tags["bias_gate.verdict"] == "fail"


def test_a_version_compared_with_itself_gets_no_pass(log, child, version):
    report = check("pass", child=child | {"resolved": f"models:/{child['registered_name']}/1"})
    assert "itself" in log(report.model_copy(update={"parent": report.child})).warnings[0]
    assert version().tags == {}


@pytest.mark.parametrize(("earlier", "later"), [("pass", "fail"), ("fail", "pass")])
def test_a_failed_upload_leaves_the_failure(earlier, later, log, child, version, monkeypatch):
    log(check(earlier, minute=1, child=child))
    monkeypatch.setattr("mlflow.MlflowClient.log_artifacts", lambda *_: 1 / 0)
    with pytest.raises(RunError):
        log(check(later, minute=2, child=child))
    assert version().tags["bias_gate.verdict"] == "fail"


def test_a_version_that_cannot_be_tagged_costs_no_files(log, child, runs, monkeypatch):
    monkeypatch.setattr("mlflow.MlflowClient.set_model_version_tag", lambda *_: 1 / 0)
    with pytest.raises(RunError):
        log(check("fail", child=child))
    assert [run.info.status for run in runs()] == ["FINISHED"]


def test_deleting_a_run_frees_the_tags(log, store, child, version):
    store.delete_run(log(check("fail", child=child)).run_id)
    log(check("probe_only", child=child))
    assert version().tags["bias_gate.scope"] == "probe only"


def test_an_interruption_leaves_no_verdict_beside_another_runs_id(log, child, version, monkeypatch):
    from mlflow import MlflowClient

    log(check("pass", minute=1, child=child))
    set_tag = MlflowClient.set_model_version_tag

    def set_one_tag(*arguments):
        set_tag(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(MlflowClient, "set_model_version_tag", set_one_tag)
        with pytest.raises(KeyboardInterrupt):
            log(check("fail", minute=2, child=child))
    assert "bias_gate.verdict" not in version().tags

    log(check("pass", minute=1, child=child))  # even an older check finishes the newer one's tags
    assert version().tags["bias_gate.verdict"] == "fail"


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"registered_version": "2"}, "is not in this"),
        ({"training_run": "b" * 32}, "another model"),
    ],
)
def test_a_version_from_another_registry_is_not_tagged(edit, cause, log, child, version):
    assert cause in log(check("pass", child=child | edit)).warnings[-1]
    assert version().tags == {}
