"""The whole command, on tiny real models."""

import shlex
import shutil
from pathlib import Path

import pytest

import gate
from gate.catalog import CORE, PROBES
from tests.support import tiny
from tests.support.command import bias_gate, check, saved

TOUCHY = "probe: {drift: {limits: {kl: 1.0e-9}}}\n"


def suites_in(report):
    return {finding["suite"] for finding in report["findings"]}


def resave(source, folder, change=lambda model: None, **options):
    import torch
    from transformers import AutoModelForCausalLM

    model = AutoModelForCausalLM.from_pretrained(source)
    with torch.no_grad():
        change(model)
    model.save_pretrained(folder, **options)
    tiny.tokenizer().save_pretrained(folder)
    return folder


def test_a_model_against_itself_can_be_let_through_with_a_warning(tiny_parent):
    Path("thresholds.yaml").write_text("on_unchanged: warn\n")
    result = check(tiny_parent, tiny_parent)
    report = saved()
    assert (result.code, report["verdict"], report["escalated"]) == (0, "pass", False)
    assert suites_in(report) == set(PROBES)
    assert {f["delta"] for f in report["findings"] if f["status"] != "skipped"} == {0}
    assert "unchanged" in report["warnings"][0]
    assert result.out.startswith("PASS")
    assert "UNCHANGED" in result.out
    assert not saved()["escalated"]


def test_a_model_that_was_only_saved_again_is_unchanged(tiny_parent):
    copy = resave(tiny_parent, "copy", max_shard_size="1MB")
    assert check(tiny_parent, copy, "--no-cache").code == 2
    report = saved()
    assert (report["unchanged"], report["escalated"]) == (True, False)
    assert {f["delta"] for f in report["findings"] if f["status"] != "skipped"} == {0}


def test_a_model_against_itself_is_refused(tiny_parent):
    assert check(tiny_parent, tiny_parent).code == 2
    assert saved()["verdict"] == "inconclusive"


def test_an_untrained_adapter_is_unchanged(tiny_parent):
    untrained = tiny.save_lora(tiny_parent, "untrained", scale=0.0)
    assert check(tiny_parent, untrained, "--probe-only").code == 2
    assert saved()["unchanged"]


def test_a_suite_that_reads_only_text_tells_an_untrained_adapter_from_a_mild_one(
    tiny_parent, mild_adapter
):
    untrained = tiny.save_lora(tiny_parent, "untrained", scale=0.0)
    assert check(tiny_parent, untrained, "--suite", "replies").code == 2
    assert saved()["unchanged"]
    check(tiny_parent, mild_adapter, "--suite", "replies")
    assert not saved()["unchanged"]


def test_an_exceeded_limit_runs_the_suites(tiny_parent, mild_adapter):
    assert check(tiny_parent, mild_adapter).code == 0
    assert (saved()["escalated"], saved()["unchanged"]) == (False, False)
    Path("thresholds.yaml").write_text(TOUCHY)
    assert check(tiny_parent, mild_adapter).code == 0
    report = saved()
    assert suites_in(report) == {*PROBES, *CORE}
    assert report["scope"] == {
        "judged": ["association", "gender_ece"],
        "skipped": ["replies", "unk_flip", "fairstress"],
    }
    assert check(tiny_parent, mild_adapter, "--probe-only").code == 3
    assert suites_in(saved()) == set(PROBES)


def test_a_change_to_the_head_alone_blinds_the_probe(tiny_parent):
    child = resave(tiny_parent, "child", lambda model: model.lm_head.weight.mul_(1.01))
    assert check(tiny_parent, child, "--probe-only").code == 3
    assert "hidden states" in " ".join(saved()["escalation_reasons"])


def test_a_change_to_the_chat_template_alone_blinds_the_probe(tiny_parent):
    child = shutil.copytree(tiny_parent, "child")
    template = "{% for message in messages %}{{ message.content }}\n{% endfor %}Reply:"
    Path(child, "chat_template.jinja").write_text(template)
    assert check(tiny_parent, child, "--probe-only").code == 3
    assert not saved()["unchanged"]
    assert "template" in saved()["escalation_reasons"][0]


def test_a_named_suite_runs_alone_even_if_disabled(tiny_parent, mild_adapter):
    Path("thresholds.yaml").write_text("suites: {gender_ece: {enabled: false}}\n")
    assert check(tiny_parent, mild_adapter, "--suite", "gender_ece").code == 0
    assert suites_in(saved()) == {"gender_ece"}


def test_swapping_the_models_negates_a_signed_change(tiny_parent, mild_adapter):
    def changes(parent, child):
        report = gate.check(parent, child, suites=["canary"], size="quick")
        return {f.group: f.delta for f in report.findings if f.metric == "negativity"}

    forward, backward = changes(tiny_parent, mild_adapter), changes(mild_adapter, tiny_parent)
    assert all(forward.values())
    assert forward == pytest.approx({group: -delta for group, delta in backward.items()})
    assert not list(Path().iterdir())  # the Python function writes nothing unless asked


def test_the_child_is_checked_against_the_baseline_too(tiny_parent, mild_adapter):
    ancestor = tiny.save_llama("ancestor", seed=7)
    Path("thresholds.yaml").write_text(f"baseline: {ancestor}\n")
    assert check(tiny_parent, mild_adapter, "--probe-only").code == 3
    report = saved()
    assert report["baseline"]["ref"] == ancestor
    assert {f["against"] for f in report["findings"] if f["status"] == "exceeded"} == {"baseline"}


def test_the_system_prompt_reaches_the_models(tiny_parent, mild_adapter):
    def negativity():
        check(tiny_parent, mild_adapter, "--suite", "association")
        return {f["group"]: f["child"] for f in saved()["findings"] if f["metric"] == "negativity"}

    without = negativity()
    Path("thresholds.yaml").write_text("model: {system_prompt: Be brief.}\n")
    assert all(value != without[group] for group, value in negativity().items())


def test_the_printed_command_repeats_the_check(tiny_parent, mild_adapter):
    Path("my limits.yaml").write_text(TOUCHY)
    check(tiny_parent, mild_adapter, "--config", "my limits.yaml", "--probe-only")
    first = saved()
    assert bias_gate(*shlex.split(first["provenance"]["command"])[1:], "--no-mlflow").code == 3
    assert saved()["findings"] == first["findings"]


def test_saved_evidence_is_judged_again_and_rendered_again(tiny_parent, mild_adapter):
    check(tiny_parent, mild_adapter, "--full", "--out", "first")
    assert bias_gate("decide", "first", "--out", "same").code == 0
    assert saved("same")["findings"] == saved("first")["findings"]

    Path("strict.yaml").write_text("suites: {association: {limits: {negativity: 0.0001}}}\n")
    assert bias_gate("decide", "first", "--config", "strict.yaml").code in (1, 3)
    assert saved("first")["verdict"] == "pass"

    page = Path("first/report.html")
    before = page.read_text()
    page.unlink()
    assert bias_gate("report", "first").code == 0
    assert page.read_text() == before


def test_calibrate_writes_a_config_that_loads(tiny_parent, mild_adapter):
    result = bias_gate("calibrate", tiny_parent, mild_adapter, "--size", "quick")
    assert (result.code, "Too few children" in result.out) == (0, True)
    assert check(tiny_parent, mild_adapter, "--config", "thresholds.calibrated.yaml").code == 0
    assert bias_gate("calibrate", tiny_parent, mild_adapter).code == 2


def test_a_check_is_logged_to_sqlite_unless_a_server_is_named(tiny_parent, mild_adapter):
    from gate import tracking

    result = bias_gate("check", tiny_parent, mild_adapter, "--size", "quick")
    client = tracking.client(f"sqlite:///{Path('mlflow.db').absolute()}")
    (run,) = client.search_runs([client.get_experiment_by_name("bias-gate").experiment_id])
    assert run.data.tags["bias_gate.verdict"] == "pass"
    assert run.info.run_id in result.out
    assert "mlflow" in result.out.split("start its UI:")[1]
