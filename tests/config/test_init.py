import os
from pathlib import Path

import pytest

from gate.cli import main
from gate.config import default_text


@pytest.mark.parametrize(
    ("arguments", "written"),
    [([], "thresholds.yaml"), (["ci/"], "ci/thresholds.yaml"), (["ci/a.yaml"], "ci/a.yaml")],
)
def test_init_writes_the_default(arguments, written, capsys):
    assert main(["init", *arguments]) == 0
    assert Path(written).read_text(encoding="utf-8") == default_text()
    assert f"Wrote {written}" in capsys.readouterr().out


def test_init_replaces_a_file_only_with_force(capsys):
    path = Path("thresholds.yaml")
    path.write_text("size: quick")
    assert main(["init"]) == 2
    assert "--force" in capsys.readouterr().err
    assert path.read_text() == "size: quick"
    assert main(["init", "--force"]) == 0
    assert path.read_text(encoding="utf-8") == default_text()


@pytest.mark.parametrize("path", ["pipe", "file/inside.yaml", "x" * 300])
def test_init_refuses_a_path_that_cannot_be_a_file(path):
    os.mkfifo("pipe")
    Path("file").touch()
    assert main(["init", "--force", path]) == 2
    assert Path("pipe").is_fifo()
