"""Spread a session's chunks over Ray workers, each of which runs the engine of one process."""

from collections.abc import Iterator
from contextlib import contextmanager

from gate.config import Config
from gate.engine.host import Host
from gate.errors import InputError


@contextmanager
def cluster_at(address: str | None, workers: int | None, config: Config) -> Iterator[Host | None]:
    """None if there is no `address`. Ray starts only when a session first needs it."""
    if address is None:
        if workers is not None:
            raise InputError("--ray-workers needs --ray.", "Add --ray ADDRESS or --ray local.")
        yield None
        return
    from gate.engine.cluster.connecting import checked
    from gate.engine.cluster.pool import Cluster

    cluster = Cluster(checked(address), workers, config)
    try:
        yield cluster
    except SystemError as error:
        # Ray's wait knows Ctrl-C, and wraps whatever else a signal handler raises.
        if error.__cause__ is None or isinstance(error.__cause__, Exception):
            raise
        raise error.__cause__ from None
    finally:
        cluster.close()
