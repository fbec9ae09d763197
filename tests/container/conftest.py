import json
import os
from pathlib import Path

import numpy as np
import pytest
from safetensors.numpy import save_file


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    """No credential, proxy or engine of the developer's is within reach."""
    for name in list(os.environ):
        if name.upper().startswith(("HF_", "AWS_", "DOCKER_")) or name.upper().endswith("_PROXY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_TOKEN_PATH", str(tmp_path / "token"))
    return tmp_path / "home"


@pytest.fixture
def model():
    """Writes the files of a model, or of an adapter for `base`. Nothing here loads them."""

    def write(name, base=None):
        folder = Path(name).absolute()
        folder.mkdir(parents=True)
        prefix = "" if base is None else "adapter_"
        settings = {"model_type": "llama"}
        if base is not None:
            settings = {"peft_type": "LORA", "base_model_name_or_path": str(base)}
        (folder / f"{prefix}config.json").write_text(json.dumps(settings))
        save_file({"weight": np.zeros(2, "float32")}, folder / f"{prefix}model.safetensors")
        return folder

    return write
