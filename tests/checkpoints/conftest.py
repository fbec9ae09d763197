import gc

import pytest
from huggingface_hub import constants

from tests.checkpoints import forge
from tests.checkpoints.hub_server import StandIn


@pytest.fixture(scope="module", autouse=True)
def quick_collections():
    """Each release of a model collects garbage, which would walk all of torch's objects."""
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="session")
def parent(tmp_path_factory):
    return forge.save(forge.model(), tmp_path_factory.mktemp("llama"))


@pytest.fixture(scope="session")
def adapter(parent, tmp_path_factory):
    return forge.save_adapter(parent, tmp_path_factory.mktemp("lora"))


@pytest.fixture(scope="session")
def sharded(parent, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharded")
    return forge.save(forge.opened(parent), folder, max_shard_size="20KB")


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """What HF_ENDPOINT and HF_HOME set, which the Hub's client reads only when it is imported."""
    with StandIn() as server:
        settings = {
            "ENDPOINT": server.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": server.url + "/{repo_id}/resolve/{revision}/{filename}",
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "HF_TOKEN_PATH": str(tmp_path / "token"),
            "HF_HUB_OFFLINE": False,
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.delenv("HF_TOKEN", raising=False)
        yield server
        server.shutdown()
