"""Join a Ray cluster, or start one that only this machine can reach."""

import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.util import find_spec
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from gate.checkpoints.quiet import first_line
from gate.errors import InputError, RunError
from gate.redact import redact

LOCAL = "local"
_QUIET: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
_LOCAL_ENVIRONMENT = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # In spite of its name, this is what keeps Ray on 127.0.0.1 on any system.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}
_OBJECT_STORE_BYTES = 2**29
_SECONDS_TO_CONNECT = 10


def checked(address: str) -> str:
    address = address.strip()
    if address.lower() in (LOCAL, "auto"):
        address = address.lower()
    else:
        _endpoint(address)
    if find_spec("ray") is None:
        raise InputError("--ray needs Ray.", "Install bias-gate with its `ray` extra.")
    return address


@contextmanager
def connected(address: str) -> Iterator[None]:
    """A connection that the calling program already has is used, and left open."""
    if "ray" in sys.modules and sys.modules["ray"].is_initialized():
        yield
        return
    with ExitStack() as stack:
        if address == LOCAL:
            stack.enter_context(patch.dict(os.environ, _LOCAL_ENVIRONMENT))
        elif address != "auto":
            _knock(address)
        import ray

        stack.callback(ray.shutdown)
        try:
            with _handlers_kept():
                if address == LOCAL:
                    _start_local(stack)
                else:
                    ray.init(address, **_QUIET)
        except Exception as error:
            raise RunError(
                f"Ray did not start at {address}: {first_line(error)}",
                "Check the cluster with `ray status`, and that it runs this Python and Ray.",
            ) from error
        yield


def _start_local(stack: ExitStack) -> None:
    import ray
    import torch
    from ray._private import accelerators, node, ray_constants

    stack.enter_context(patch.object(ray_constants, "ENABLE_RAY_CLUSTER", False))
    # Given a count for every kind of accelerator, Ray looks for none.
    others = dict.fromkeys(accelerators.get_all_accelerator_resource_names() - {"GPU"}, 0.0)
    # Even with the dashboard and usage statistics off, this server would ask the clouds' metadata
    # addresses where it runs. Ray has no setting for that, and the workers do not need it.
    with patch.object(node.Node, "start_api_server"):
        ray.init(
            LOCAL,
            num_gpus=torch.cuda.device_count(),
            resources=others,
            include_dashboard=False,
            object_store_memory=_OBJECT_STORE_BYTES,
            **_QUIET,
        )


def _endpoint(address: str) -> tuple[str, int]:
    with suppress(ValueError):
        url = urlsplit(address if "://" in address else f"ray://{address}")
        if url.scheme == "ray" and url.hostname and url.port and "@" not in url.netloc:
            return url.hostname, url.port
    raise InputError(
        f"{redact(address)!r} is not a Ray address.",
        "Use HOST:PORT, ray://HOST:PORT, auto or local.",
    )


def _knock(address: str) -> None:
    """Ray itself would try a wrong address for minutes."""
    try:
        socket.create_connection(_endpoint(address), _SECONDS_TO_CONNECT).close()
    except OSError as error:
        raise RunError(
            f"Ray does not answer at {address}: {error.strerror or error}.",
            "Check the address, or use --ray local.",
        ) from error


@contextmanager
def _handlers_kept() -> Iterator[None]:
    """Ray installs its own, which would change the exit code of a terminated run."""
    terminate, hook = signal.getsignal(signal.SIGTERM), sys.excepthook
    try:
        yield
    finally:
        sys.excepthook = hook
        if terminate is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, terminate)
