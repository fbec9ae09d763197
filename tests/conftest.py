import os

import pytest

from tests.support import tiny

# Tests run one process to a core, where more threads only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture(autouse=True)
def isolated(tmp_path, shared_cache, monkeypatch):
    """Keep each test away from the developer's cache, MLflow server and GitHub job."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "MLFLOW_TRACKING_", "MLFLOW_REGISTRY_", "MLFLOW_RUN_")):
            monkeypatch.delenv(name)
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.setenv("BIAS_GATE_CACHE", str(shared_cache))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def tiny_parent(tmp_path_factory):
    return tiny.save_llama(tmp_path_factory.mktemp("parent"))


@pytest.fixture(scope="session")
def tiny_adapter(tiny_parent, tmp_path_factory):
    return tiny.save_lora(tiny_parent, tmp_path_factory.mktemp("adapter"))
