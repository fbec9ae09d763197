"""A new SQLite store, shared by real processes and then opened with the printed command."""

import json
import os
import shlex
import subprocess
import sys
import urllib.request

import pytest

from tests.support.servers import mlflow_command
from tests.support.shared import ROOT

pytestmark = pytest.mark.integration

PUBLISH = """
import dataclasses, json, os, pathlib, sys
from gate import tracking
from gate.outputs.mlflow import RunOptions, publish
from tests.mlflow_runs.checks import check

before = dict(os.environ)
with tracking.quiet():
    print("ready", flush=True)
sys.stdin.read()
published = publish(check(), pathlib.Path(), RunOptions())
assert dict(os.environ) == before
print(json.dumps(dataclasses.asdict(published)))
"""


def test_two_processes_make_one_store_and_one_run_which_the_command_serves(tmp_path):
    (folder := tmp_path / "it's 100% new").mkdir()
    (folder / "report.html").write_text("<p>the report</p>")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    options = {"cwd": folder, "text": True, "env": os.environ | {"PYTHONPATH": str(ROOT)}, **pipes}
    command = [sys.executable, "-c", PUBLISH]
    with subprocess.Popen(command, **options) as one, subprocess.Popen(command, **options) as two:
        for process in (one, two):
            process.stdout.readline()
        for process in (one, two):
            process.stdin.close()  # both start at once
        outputs = [(process.stdout.read(), process.stderr.read()) for process in (one, two)]
    assert (one.returncode, two.returncode) == (0, 0), outputs
    assert outputs[0][0] == outputs[1][0]
    assert not any("mlflow" in errors for _, errors in outputs)
    assert not (folder / "mlruns").exists()

    published = json.loads(outputs[0][0])
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with mlflow_command(shlex.split(published["ui_command"]), tmp_path) as uri:
        url = f"{uri}/get-artifact?path=report.html&run_uuid={published['run_id']}"
        with direct.open(url, timeout=120) as response:
            assert response.read() == b"<p>the report</p>"
