"""An installed copy runs a check from another folder, with no checkout."""

import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.command import saved
from tests.support.shared import ROOT

pytestmark = pytest.mark.integration


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(checkout):
    run(sys.executable, "-m", "build", "--outdir", "dist", checkout)
    (wheel,) = Path("dist").glob("*.whl")
    return wheel


def from_git(checkout):
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_runs_a_check(source, tmp_path, tiny_parent, tiny_adapter):
    checkout, home = tmp_path / "checkout", tmp_path / "env"
    run("git", "clone", "--quiet", ROOT, checkout)
    venv.create(home)
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", source(checkout))
    shutil.rmtree(checkout)
    # Borrow the libraries. The .pth file beside them, which points at the checkout, is not read.
    (packages,) = home.glob("lib/python*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    assert run(python, "-c", "import gate; print(gate.__file__)").startswith(str(packages))

    command = home / "bin" / "bias-gate"
    run(command, "init")
    run(command, "check", tiny_parent, tiny_adapter, "--size", "quick", "--full")
    assert saved()["scope"]["judged"] == ["association", "gender_ece"]
    assert Path("bias-gate-report/report.html").exists()
    assert Path("mlflow.db").exists()
