import logging
import os
import socket
import subprocess
import sys
import threading
import time
import traceback
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from gate import tracking
from gate.checkpoints.artifacts import Artifacts
from gate.errors import RunError
from gate.outputs.mlflow import RunOptions, publish
from tests.support.reports import sample_report
from tests.support.servers import free_port

PASSWORD = "hunter2-hunter2"


@pytest.fixture(autouse=True, scope="module")
def imported():
    """So that no test's clock includes the import."""
    with tracking.quiet():
        pass


@contextmanager
def answering(status, body):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            text = body.format(authorization=self.headers["Authorization"]).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(text)))
            self.send_header("Retry-After", "3600")
            self.end_headers()
            self.wfile.write(text)

        def do_GET(self):
            self.rfile.read()  # never answers; returns when the client hangs up

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def refusal(uri):
    """Everything that a traceback would show, and the time that it took."""
    started = time.monotonic()
    with pytest.raises(RunError) as caught:
        tracking.client(uri)
    return "".join(traceback.format_exception(caught.value)), time.monotonic() - started


def test_the_config_comes_before_the_environment_and_that_before_sqlite(monkeypatch, tmp_path):
    assert tracking.tracking_uri(None) == f"sqlite:///{tmp_path}/mlflow.db"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "")  # a CI secret that is not set
    assert tracking.tracking_uri(" ") == f"sqlite:///{tmp_path}/mlflow.db"
    monkeypatch.setenv("MLFLOW_TRACKING_URI", "http://127.0.0.1:1\n")
    assert tracking.tracking_uri(None) == "http://127.0.0.1:1"
    assert tracking.tracking_uri("sqlite:///a/b.db") == f"sqlite:///{tmp_path}/a/b.db"


def test_a_folder_named_like_a_url_still_holds_the_store(monkeypatch, tmp_path):
    (folder := tmp_path / "lr?=%41#").mkdir()
    monkeypatch.chdir(folder)
    assert tracking.sqlite_path(tracking.tracking_uri(None)) == folder / "mlflow.db"


@pytest.mark.parametrize("scheme", ["http", "postgresql+psycopg2"])
def test_a_closed_port_costs_seconds_and_shows_no_password(scheme, capfd):
    message, seconds = refusal(f"{scheme}://ci:{PASSWORD}@127.0.0.1:{free_port()}")
    assert "the connection was refused" in message
    assert PASSWORD not in message
    assert seconds < 20
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("scheme", ["http", "postgresql+psycopg2"])
def test_a_server_that_never_answers_is_given_up_on(scheme, monkeypatch):
    monkeypatch.setattr(tracking, "_FIRST_ANSWER_SECONDS", 0.5)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        message, seconds = refusal(f"{scheme}://127.0.0.1:{silent.getsockname()[1]}")
    assert "did not answer in time" in message
    assert seconds < 10


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (401, "{authorization} is not valid", "access was denied"),
        (503, "busy", "HTTP 503"),
        (404, "<html>Not found</html>", "HTTP 404"),
        (200, "<html>Please log in</html>", "not an MLflow server"),
        (400, '{{"error_code": "BAD_REQUEST", "message": "{authorization}"}}', "Bearer ***"),
    ],
)
def test_a_refusal_is_explained_without_the_token(status, body, cause, monkeypatch):
    monkeypatch.setenv("MLFLOW_TRACKING_TOKEN", PASSWORD)
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "1")
    with answering(status, body) as uri:
        message, _ = refusal(uri)
    assert cause in message
    assert PASSWORD not in message


def test_a_server_that_stops_answering_ends_the_publication(monkeypatch, tmp_path):
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_TIMEOUT", "2")
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "0")
    with answering(200, "{{}}") as uri, pytest.raises(RunError, match=r"publish.*not answer"):
        publish(sample_report(), tmp_path, RunOptions(uri))


def test_weights_are_waited_for_longer_than_other_answers(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            time.sleep(1.5 * self.path.endswith("/artifacts/m/weights"))
            self.send_response(200)
            self.send_header("Content-Length", "2")
            self.end_headers()
            self.wfile.write(b"{}")

        def do_POST(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        store = Artifacts("mlflow-artifacts:/m", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(tracking._UNLESS_SET, "MLFLOW_HTTP_REQUEST_TIMEOUT", "1")
        assert store.fetch("weights").read_text() == "{}"
        server.shutdown()


def test_a_store_that_cannot_be_opened_is_a_run_error(tmp_path):
    (tmp_path / "mlflow.db").write_text("not a database, and not to be overwritten")
    assert "not a database" in refusal(None)[0]
    assert (tmp_path / "mlflow.db").read_text() == "not a database, and not to be overwritten"
    assert "unsupported URI" in refusal("nonsense://store")[0]


def test_calls_run_without_telemetry_and_leave_the_process_as_it_was(store, monkeypatch):
    import mlflow

    def state():
        return dict(os.environ), mlflow.get_tracking_uri(), logging.getLogger("mlflow").level

    seen = []
    monkeypatch.setenv("MLFLOW_DISABLE_TELEMETRY", "false")
    monkeypatch.setenv("MLFLOW_HTTP_REQUEST_TIMEOUT", "77")
    monkeypatch.setattr(mlflow.MlflowClient, "get_run", lambda *_: seen.append(dict(os.environ)))
    before = state()
    tracking.client(store.tracking_uri).get_run("any")
    assert seen[0]["MLFLOW_DISABLE_TELEMETRY"] == "true"
    assert seen[0]["MLFLOW_HTTP_REQUEST_TIMEOUT"] == "77"
    assert state() == before


def test_importing_the_publisher_does_not_import_mlflow():
    code = (
        "import sys, gate.outputs.mlflow; sys.exit(bool({'mlflow', 'matplotlib'} & {*sys.modules}))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
