"""As much of GitHub's runner as it takes to run `action.yml`.

Its `run` steps are run as written, by bash, except `install`, which gives this Python instead. No
`uses` step is run: the cache and the upload are played by copies, and setup-python by nothing.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

import yaml

from tests.github.stand_in import PULL, REPOSITORY, TOKEN
from tests.support.shared import ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
COMMIT = "c0ffee" + "1" * 34


def pull_request(source=REPOSITORY):
    head = {"sha": COMMIT, "repo": source and {"full_name": source}}
    return {"pull_request": {"number": PULL, "base": {"ref": "main"}, "head": head}}


def variables(folder, github, event, run=1):
    """What the runner sets for every step of a job."""
    for name in ("workspace", "temp"):
        (folder / name).mkdir(exist_ok=True)
    (folder / "event.json").write_text(json.dumps(event))
    return {
        "CI": "true",
        "GITHUB_ACTIONS": "true",
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_API_URL": github.url,
        "GITHUB_EVENT_PATH": str(folder / "event.json"),
        "GITHUB_JOB": "gate",
        "GITHUB_REPOSITORY": REPOSITORY,
        "GITHUB_RUN_ATTEMPT": "1",
        "GITHUB_RUN_ID": str(run),
        "GITHUB_SERVER_URL": "https://github.example",
        "GITHUB_WORKFLOW": "Train",
        "GITHUB_WORKSPACE": str(folder / "workspace"),
        "RUNNER_OS": "Linux",
        "RUNNER_TEMP": str(folder / "temp"),
        "no_proxy": "127.0.0.1",
    }


def read_outputs(path):
    outputs = {}
    lines = iter(path.read_text().split("\n") if path.exists() else ())
    for line in filter(None, lines):
        name, sign, value = re.split("(=|<<)", line, maxsplit=1)
        outputs[name] = value if sign == "=" else "\n".join(iter(lines.__next__, value))
    return outputs


def commands(log):
    """Each (name, properties, message) that the runner would take for a workflow command."""
    found = [("legacy", "", line) for line in log.splitlines() if "##[" in line]
    pattern = re.compile(r"\s*::([\w-]+) ?(.*?)::(.*)")
    matches = filter(None, map(pattern.match, log.splitlines()))
    return found + [(match[1], match[2], unquote(match[3])) for match in matches]


@dataclass
class Result:
    code: int = 0
    log: str = ""
    summary: str = ""
    steps: dict = field(default_factory=dict)  # the outputs of each step that ran, in order
    outputs: dict = field(default_factory=dict)
    failed: list = field(default_factory=list)

    def annotations(self, level):
        return [message for name, _, message in commands(self.log) if name == level]


class Runner:
    """Runs the action as one job after another, with a cache and artifacts that outlive them."""

    def __init__(self, folder, github):
        self.folder, self.github = folder, github
        self.workspace = folder / "workspace"
        self.workspace.mkdir(exist_ok=True)
        self.caches, self.artifacts, self.runs = {}, {}, 0
        self.cancelled = False
        self.played = {"python": self._python, "install": self._install}
        self.played |= {"restore": self._restore, "upload": self._upload, "save": self._save}

    def run(self, event, env=(), **inputs):
        self.runs += 1
        shutil.rmtree(self.folder / "temp", ignore_errors=True)
        self.env = {k: v for k, v in os.environ.items() if k != "BIAS_GATE_CACHE"}
        self.env |= variables(self.folder, self.github, event, self.runs) | dict(env)
        self.result = Result()
        self.inputs = {name: about.get("default", "") for name, about in ACTION["inputs"].items()}
        self.inputs |= {name: str(value) for name, value in inputs.items()}
        self.inputs["github-token"] = self._expand(self.inputs["github-token"])
        for step in ACTION["runs"]["steps"]:
            if self._expand(step["if"]) if "if" in step else not self.result.failed:
                self._step(step)
        outputs = ACTION["outputs"].items()
        self.result.outputs = {name: self._expand(about["value"]) for name, about in outputs}
        return self.result

    def _step(self, step):
        if play := self.played.get(step["id"]):
            given = {name: self._expand(value) for name, value in step.get("with", {}).items()}
            self.result.steps[step["id"]] = play(given) or {}
            return
        files = Path(tempfile.mkdtemp(dir=self.folder))
        (files / "script").write_text(step["run"])
        (files / "summary").touch()
        env = self.env | {name: self._expand(value) for name, value in step["env"].items()}
        env |= {"GITHUB_OUTPUT": files / "output", "GITHUB_STEP_SUMMARY": files / "summary"}
        done = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", files / "script"],
            cwd=self.workspace,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.result.log += done.stdout
        self.result.summary += (files / "summary").read_text()
        self.result.steps[step["id"]] = read_outputs(files / "output")
        if done.returncode and not step.get("continue-on-error"):
            self.result.code = done.returncode
            self.result.failed.append(step["id"])

    def _expand(self, text):
        whole = re.fullmatch(r"\$\{\{ (.*) \}\}", str(text))
        return self._evaluate(whole[1]) if whole else text

    def _evaluate(self, expression):
        """Only the forms that action.yml uses. Any other is an error."""
        for sign, combine in (
            (" || ", lambda left, right: left or right),
            (" && ", lambda left, right: left and right),
            (" == ", lambda left, right: str(left == right).lower()),
        ):
            if sign in expression:
                return combine(*map(self._evaluate, expression.split(sign, 1)))
        match expression.split("."):
            case ["inputs", name]:
                return self.inputs[name]
            case ["steps", step, "outputs", name]:
                return self.result.steps.get(step, {}).get(name, "")
            case [text] if text.startswith("'"):
                return text.strip("'")
        known = {"always()": True, "!cancelled()": not self.cancelled, "toJSON(matrix)": "null"}
        return (known | {"github.token": TOKEN})[expression]

    def _python(self, given):
        return {"python-path": sys.executable}

    def _install(self, given):
        launcher = self.folder / "launcher"
        launcher.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I "$@"\n')
        launcher.chmod(0o755)
        return {"python": str(launcher)}

    def _restore(self, given):
        if keys := [key for key in self.caches if key.startswith(given["restore-keys"])]:
            shutil.copytree(self.caches[keys[-1]], given["path"])

    def _save(self, given):
        assert given["key"] not in self.caches
        if Path(given["path"]).exists():
            self.caches[given["key"]] = self._keep(given["path"])

    def _upload(self, given):
        self.artifacts[given["name"]] = self._keep(given["path"])
        return {"artifact-url": f"https://github.example/artifacts/{self.runs}"}

    def _keep(self, path):
        return shutil.copytree(path, Path(tempfile.mkdtemp(dir=self.folder), "kept"))
