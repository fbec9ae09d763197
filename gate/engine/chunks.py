"""Split requests into the units that are cached, and that a cluster's workers are handed."""

from collections.abc import Sequence

from gate.engine.jobs import describe
from gate.requests import Request

CHUNK = 1024
"""The most requests in one, which is all that an interrupted run or a lost worker loses."""


def chunked(requests: Sequence[Request]) -> list[list[int]]:
    """The requests' indices, in chunks of even size that keep shared prefixes together.

    They depend on the requests alone, so a cluster makes the same batches as one process does.
    """
    order = sorted(range(len(requests)), key=lambda index: describe(requests[index]))
    total, count = len(order), -(-len(order) // CHUNK)
    return [sorted(order[total * n // count : total * (n + 1) // count]) for n in range(count)]
