import json
import os
import time
from pathlib import Path

import pytest

from tests.github import runner, stand_in


@pytest.fixture
def github():
    with stand_in.serving() as server:
        yield server


class Step:
    """This process as a step of a job that a pull request started."""

    def __init__(self, monkeypatch, capsys):
        self._monkeypatch, self._capsys = monkeypatch, capsys
        self.waits = []

    def set(self, **variables):
        for name, value in variables.items():
            self._monkeypatch.setenv(name, str(value))

    def started_by(self, event):
        Path(os.environ["GITHUB_EVENT_PATH"]).write_text(json.dumps(event))

    def commands(self):
        return runner.commands("\n".join(self._capsys.readouterr()))

    @property
    def outputs(self):
        return runner.read_outputs(Path(os.environ["GITHUB_OUTPUT"]))

    @property
    def summary(self):
        return Path(os.environ["GITHUB_STEP_SUMMARY"]).read_text()


@pytest.fixture
def step(isolated, tmp_path, github, monkeypatch, capsys):
    step = Step(monkeypatch, capsys)
    step.set(
        **runner.variables(tmp_path, github, runner.pull_request()),
        GITHUB_OUTPUT=tmp_path / "output",
        GITHUB_STEP_SUMMARY=tmp_path / "summary",
        INPUT_GITHUB_TOKEN=stand_in.TOKEN,
        INPUT_PARENT="acme/base",
        INPUT_CHILD="models:/support/3",
        FOLDER=tmp_path / "temp",
    )
    monkeypatch.chdir(tmp_path / "workspace")
    monkeypatch.setattr(time, "sleep", step.waits.append)
    return step
