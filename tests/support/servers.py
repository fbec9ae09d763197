"""Real servers for tests, on free ports of 127.0.0.1. Each is stopped when its block ends."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

START_SECONDS = 300


def free_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return listener.getsockname()[1]


@contextmanager
def running(command, log, ready, stop=signal.SIGTERM, **options):
    """Run `command` until the block ends. It has started once `ready()` raises no OSError."""
    with Path(log).open("wb") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while True:
            with suppress(OSError):
                ready()
                break
            if process.poll() is not None or time.monotonic() > deadline:
                pytest.fail(f"{command[0]} did not start:\n{Path(log).read_text()[-3000:]}")
            time.sleep(0.25)
        yield
    finally:
        process.send_signal(stop)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)  # its workers too
        process.wait()


@contextmanager
def mlflow_command(command, folder):
    """Run an `mlflow server` or `mlflow ui` command line in `folder`, and yield its address."""
    port = free_port()
    uri = f"http://127.0.0.1:{port}"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    environment = {k: v for k, v in os.environ.items() if not k.startswith("MLFLOW_")} | {
        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION": "false",
        "MLFLOW_DISABLE_TELEMETRY": "true",
        "MLFLOW_MODEL_CATALOG_URI": "",
    }

    def ready():
        # Unlike /health, this opens the store, so the first real request is quick.
        search = f"{uri}/api/2.0/mlflow/experiments/search?max_results=1"
        direct.open(search, timeout=START_SECONDS).close()

    command = [*command, "--host", "127.0.0.1", "--port", str(port), "--workers", "1"]
    with running(command, Path(folder, "server.log"), ready, cwd=folder, env=environment):
        yield uri


@contextmanager
def mlflow_server(folder, *, backend=None, serve_artifacts=True):
    """An MLflow server that keeps its files in `folder`, on SQLite unless `backend` is a URI."""
    folder = Path(folder).absolute()
    folder.mkdir(parents=True, exist_ok=True)
    artifacts = str(folder / "artifacts")
    command = [sys.executable, "-m", "mlflow", "server"]
    command += ["--backend-store-uri", backend or f"sqlite:///{folder / 'server.db'}"]
    if serve_artifacts:
        command += ["--artifacts-destination", artifacts]
    else:
        command += ["--no-serve-artifacts", "--default-artifact-root", artifacts]
    with mlflow_command(command, folder) as uri:
        yield uri


def postgres_programs():
    """The folder that holds initdb: on PATH, or the newest where Debian puts them."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    found = shutil.which("initdb") or max(debian, key=lambda p: float(p.parts[-3]), default=None)
    if found is None:
        pytest.skip("PostgreSQL is not installed")
    return Path(found).resolve().parent


@contextmanager
def postgres(*, password="elephant-secret"):
    """An empty PostgreSQL database. Yields its URI, password included."""
    programs, port = postgres_programs(), free_port()
    # It refuses to run as root, and another user cannot enter pytest's own folders.
    with tempfile.TemporaryDirectory(prefix="postgres-") as folder:
        options = {"cwd": folder}
        Path(folder, "password").write_text(password)
        if os.geteuid() == 0:
            options |= {"user": "nobody", "extra_groups": []}
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, "nobody")
        create = [programs / "initdb", "-D", "data", "-U", "gate", "--pwfile", "password"]
        create += ["-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)

        def ready():
            ask = [programs / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(port)]
            if subprocess.run(ask).returncode:
                raise ConnectionError

        serve = [programs / "postgres", "-D", "data", "-F", "-k", ""]
        serve += ["-h", "127.0.0.1", "-p", str(port)]
        with running(serve, Path(folder, "log"), ready, stop=signal.SIGINT, **options):
            yield f"postgresql+psycopg2://gate:{password}@127.0.0.1:{port}/postgres"
