"""The compose file keeps its promises, and calls the watcher with options that exist."""

import re
import shlex
from pathlib import Path

import yaml

from gate.cli.watch import watch

COMPOSE = (Path(__file__).parents[2] / "docker/compose.yaml").read_text()
SERVICES = yaml.safe_load(COMPOSE)["services"]


def test_only_mlflow_is_published_and_only_to_localhost():
    published = [(name, port) for name, s in SERVICES.items() for port in s.get("ports", [])]
    assert [(name, port.split(":")[0]) for name, port in published] == [("mlflow", "127.0.0.1")]


def test_the_password_has_no_default():
    password = SERVICES["db"]["environment"]["POSTGRES_PASSWORD"]
    assert password.startswith("${POSTGRES_PASSWORD:?")
    assert SERVICES["mlflow"]["environment"]["PGPASSWORD"] == password


def test_the_watcher_takes_its_command():
    command = re.sub(r"\$\{\w+:-(.*?)\}", r"\1", SERVICES["watcher"]["command"])
    name, *arguments = shlex.split(re.sub(r"\$\{WATCH_MODELS.*?\}", "support sales", command))
    read = watch.make_context(name, arguments).params
    assert (name, read["names"], read["alias"]) == ("watch", ("support", "sales"), "champion")
    assert str(read["config_file"]) == SERVICES["watcher"]["volumes"][1]["target"]
