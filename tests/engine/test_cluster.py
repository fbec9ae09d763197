"""The parts of the Ray layer that need no Ray. `test_ray.py` runs the whole."""

import shutil
import socket
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from gate.cache import Cache
from gate.checkpoints.content import take
from gate.config import Config
from gate.engine.chunks import chunked
from gate.engine.cluster.connecting import connected
from gate.engine.cluster.pool import Cluster, layout
from gate.engine.cluster.worker import Worker
from gate.errors import RunError
from gate.requests import Embed
from tests.support.command import bias_gate


def model_of(content, folder="driver"):
    path = Path(folder, "model.safetensors").absolute()
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    file = take(path, "the weights", Cache(enabled=False))
    files = {"model_files": {path.name: file}, "tokenizer_files": {}}
    return SimpleNamespace(fingerprint=file.digest, base=None, **files), file


def send(worker, file, content):
    worker.receive(file, 0, content[:2])
    worker.receive(file, 2, content[2:])
    worker.receive(file, len(content), b"")


def test_chunks_are_even_and_keep_prefixes_together():
    requests = [Embed(f"{'abc'[n % 3]} {n}") for n in range(2100)]
    chunks = chunked(requests)
    assert chunks == [list(range(start, 2100, 3)) for start in range(3)]
    assert chunked([]) == []


@pytest.mark.parametrize(
    ("nodes", "workers", "device", "expected"),
    [
        ([{"CPU": 8, "GPU": 4}] * 2, None, "auto", (8, {"num_gpus": 1, "num_cpus": 0}, "cuda")),
        ([{"CPU": 8}], None, "cuda:1", (1, {"num_gpus": 1, "num_cpus": 0}, "cuda")),
        ([{"CPU": 8, "GPU": 4}], None, "cpu", (2, {"num_cpus": 4}, "cpu")),
        ([{}, {"CPU": 8}, {"CPU": 4}, {"CPU": 8}], None, "auto", (3, {"num_cpus": 4}, "cpu")),
        ([{"CPU": 2}], 3, "auto", (3, {"num_cpus": 0.66}, "cpu")),
    ],
)
def test_workers_fit_the_cluster(nodes, workers, device, expected):
    assert layout(nodes, workers, device) == expected


@pytest.mark.parametrize(("working", "borne"), [(True, 2), (False, 10)])
def test_a_deadly_chunk_ends_the_run_and_a_lost_machine_does_not(working, borne):
    cluster = Cluster("local", 8, Config())
    cluster._hands = [SimpleNamespace(working=working)] * 8
    cluster._hire = cluster._dismiss = lambda *_: None
    for _ in range(borne):
        cluster._replace(cluster._hands[0], 0, OSError("killed"))
    with pytest.raises(RunError, match=r"keep dying.*killed"):
        cluster._replace(cluster._hands[0], 0, OSError("killed"))


def test_a_shared_disk_is_known_by_content_and_another_file_at_that_path_is_not():
    model, file = model_of(b"right")
    model.model_files["model.safetensors"] = elsewhere = replace(file, stamp=(0,))
    assert Worker().missing(model) == []
    model_of(b"wrong")
    assert Worker().missing(model) == [elsewhere]


def test_a_file_that_arrives_damaged_is_refused():
    _, file = model_of(b"right")
    with pytest.raises(RunError, match="the weights reached a Ray worker damaged"):
        send(Worker(), file, b"wrong")


def test_a_worker_keeps_only_the_last_models_that_it_was_sent(tmp_path, monkeypatch):
    monkeypatch.setenv("BIAS_GATE_CACHE", str(tmp_path / "worker"))
    worker = Worker()
    for content in (b"one", b"two", b"three", b"four"):
        model, file = model_of(content)
        shutil.rmtree("driver")
        assert worker.missing(model) == [file]
        send(worker, file, content)
        assert worker.missing(model) == []
    kept = {path.read_bytes() for path in tmp_path.rglob("*.safetensors")}
    assert kept == {b"two", b"three", b"four"}
    worker.close()
    assert not list(tmp_path.rglob("*.safetensors"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--ray", "head"), "'head' is not a Ray address"),
        (("--ray", "http://me:hunter2@127.0.0.1:8265"), "is not a Ray address"),
        (("--ray-workers", "2"), "--ray-workers needs --ray"),
        (("--ray", "local", "--docker", "image"), "contradict each other"),
    ],
)
def test_bad_options_are_refused_before_anything_starts(options, message):
    result = bias_gate("check", "parent", "child", *options)
    assert (result.code, message in result.err, "hunter2" in result.err) == (2, True, False)


def test_an_address_with_no_cluster_ends_the_run_at_once():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(RunError, match=f"does not answer at {address}"), connected(address):
            pass
