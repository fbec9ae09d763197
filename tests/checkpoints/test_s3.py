"""s3:// URIs, against a real S3-compatible server."""

import logging
import os
from pathlib import Path
from uuid import uuid4

import pytest

from gate.errors import RunError
from tests.checkpoints import forge
from tests.checkpoints.forge import load, pull, refusal
from tests.support.servers import free_port

pytestmark = pytest.mark.integration


@pytest.fixture(scope="module")
def endpoint():
    from moto.server import ThreadedMotoServer

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    yield f"http://127.0.0.1:{server.get_host_and_port()[1]}"
    server.stop()


@pytest.fixture
def upload(endpoint, monkeypatch):
    import boto3

    for name in [name for name in os.environ if name.startswith("AWS_")]:
        monkeypatch.delenv(name)
    variables = {
        "AWS_ACCESS_KEY_ID": "testing",
        "AWS_SECRET_ACCESS_KEY": "testing",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "AWS_ENDPOINT_URL": endpoint,
        "MLFLOW_S3_ENDPOINT_URL": endpoint,
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    s3, bucket = boto3.client("s3", endpoint_url=endpoint), uuid4().hex
    s3.create_bucket(Bucket=bucket)

    def put(folder, prefix):
        for path in Path(folder).iterdir():
            s3.put_object(Bucket=bucket, Key=f"{prefix}/{path.name}", Body=path.read_bytes())
        return f"s3://{bucket}/{prefix}"

    return put


def test_a_model_and_an_adapter(upload, sharded, parent, adapter):
    base, child = upload(sharded, "models/base"), upload(adapter, "models/base-lora")
    assert pull(base + "/").fingerprint == pull(sharded).fingerprint
    assert load(child, base).traits == load(adapter, parent).traits
    assert not Path("mlflow.db").exists()


def test_new_weights_under_an_old_prefix(upload, parent):
    before = pull(upload(parent, "latest"))
    after = pull(upload(forge.save(forge.model(seed=3), "next"), "latest"))
    assert after.fingerprint == pull("next").fingerprint != before.fingerprint


def test_what_is_not_there(upload, parent):
    assert "does not exist" in refusal(upload(parent, "model") + "s")
    assert "does not exist. Check the bucket" in refusal("s3://no-such-bucket/model")


def test_a_file_that_is_replaced_while_it_downloads(upload, parent, monkeypatch):
    from gate.checkpoints.artifacts import Artifacts

    uri, fetch = upload(parent, "model"), Artifacts.fetch
    path = forge.weights_of(forge.copy(parent))
    path.write_bytes(path.read_bytes()[:1000])
    monkeypatch.setattr(Artifacts, "fetch", lambda *a: upload("copy", "model") and fetch(*a))
    with pytest.raises(RunError, match="1,000 of its"):
        pull(uri)


def test_a_store_that_is_down(upload, monkeypatch):
    monkeypatch.setenv("MLFLOW_S3_ENDPOINT_URL", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(RunError, match="Could not list s3://bucket/model"):
        pull("s3://bucket/model")
