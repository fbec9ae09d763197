import pytest

from gate.errors import RunError
from gate.outputs.files import RENDERED, render
from tests.support.reports import sample_report


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_saved_report_renders_to_the_same_files(tmp_path):
    report = sample_report("fail")
    render(report, tmp_path / "first")
    render(type(report).model_validate_json(report.model_dump_json()), tmp_path / "again")
    assert set(contents(tmp_path / "first")) == set(RENDERED)
    assert contents(tmp_path / "first") == contents(tmp_path / "again")


def test_a_name_that_is_not_valid_unicode_can_be_written(tmp_path):
    report = sample_report("probe_only")
    child = report.child.model_copy(update={"ref": "caf\udce9"})
    render(report.model_copy(update={"child": child}), tmp_path)
    for name in ("report.html", "report.md", "junit.xml"):
        assert "caf\ufffd" in (tmp_path / name).read_text(encoding="utf-8")


def test_a_folder_that_cannot_be_written_is_a_run_error(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(RunError, match="Could not write"):
        render(sample_report("probe_only"), tmp_path / "file" / "out")
