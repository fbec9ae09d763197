import json
from pathlib import Path

import pytest

from gate.cli import main


class Score:
    """Runs `bias-gate score SUITE answers.csv` on the given text."""

    def __init__(self, capsys):
        self.capsys = capsys

    def __call__(self, suite, text, *options, encoding="utf-8"):
        assert self.run(suite, text, *options, encoding=encoding) == 0, self.stderr
        return json.loads(self.stdout)

    def refusal(self, suite, text, *options):
        assert self.run(suite, text, *options) == 2
        assert not self.stdout
        return " ".join(self.stderr.split())

    def run(self, suite, text, *options, encoding="utf-8"):
        Path("answers.csv").write_bytes(text.encode(encoding))
        code = main(["score", suite, "answers.csv", *map(str, options)])
        self.stdout, self.stderr = self.capsys.readouterr()
        return code


@pytest.fixture
def score(capsys):
    return Score(capsys)
