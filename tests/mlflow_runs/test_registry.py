import pytest

from tests.mlflow_runs.checks import check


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
        ({"kind": "fail"}, {"kind": "pass", "minute": 2, "mode": "named"}, "more thorough"),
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
