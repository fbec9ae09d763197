"""GitHub's REST API, with paging and patience for rate limits."""

import itertools
import os
import time
from collections.abc import Iterator
from typing import Any

import requests

from gate.action import job
from gate.errors import RunError

_ATTEMPTS = 4
_TIMEOUT_SECONDS = 30
_LONGEST_WAIT_SECONDS = 90
_PAGE_SIZE = 100


class ApiError(RunError):
    """`status` is 0 if there was no answer, and 429 for any rate limit."""

    def __init__(self, status: int, cause: str) -> None:
        super().__init__(cause)
        self.status = status

    @property
    def denied(self) -> bool:
        return self.status in (401, 403, 404)  # what a token may not see is "not found"

    @property
    def passing(self) -> bool:
        return self.status == 0 or self.status >= 500


def in_repository(path: str) -> str:
    return f"/repos/{os.environ['GITHUB_REPOSITORY']}/{path}"


def get(path: str, **query: str) -> Any:
    return _request("GET", path, params=query).json()


def send(method: str, path: str, **fields: str) -> None:
    _request(method, path, json=fields)


def listed(path: str) -> Iterator[Any]:
    """Every item of every page."""
    for page in itertools.count(1):
        response = _request("GET", path, params={"per_page": _PAGE_SIZE, "page": page})
        yield from response.json()
        if "next" not in response.links:
            return


def _request(method: str, path: str, **options: Any) -> requests.Response:
    attempt = 0
    while True:
        attempt += 1
        wait: float | None = None
        try:
            response = requests.request(
                method,
                os.environ["GITHUB_API_URL"] + path,
                headers={"Accept": "application/vnd.github+json", "User-Agent": "bias-gate"},
                auth=_authorize,  # a plain header would give way to the runner's .netrc
                timeout=_TIMEOUT_SECONDS,
                **options,
            )
        except requests.RequestException as cause:
            error = ApiError(0, f"GitHub's API did not answer ({type(cause).__name__}).")
        else:
            if response.ok:
                return response
            wait = _rate_limit_wait(response)
            status = response.status_code if wait is None else 429
            error = ApiError(status, f"GitHub answered {response.status_code}: {_said(response)}.")
        # A POST that broke off may have taken effect, so only its caller can try again.
        if error.passing and method != "POST":
            wait = 2 ** (attempt - 1)
        if wait is None or wait > _LONGEST_WAIT_SECONDS or attempt == _ATTEMPTS:
            raise error
        time.sleep(wait)


def _authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
    if token := job.given("github-token"):
        request.headers["Authorization"] = f"Bearer {token}"
    return request


def _rate_limit_wait(response: requests.Response) -> float | None:
    """How many seconds GitHub asks for, or None if this is not a rate limit."""
    if response.status_code not in (403, 429):
        return None
    after, reset = (response.headers.get(name, "") for name in ("retry-after", "x-ratelimit-reset"))
    if after.isdecimal():
        return int(after)
    if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - time.time(), 0) + 1
    return 60 if response.status_code == 429 or "rate limit" in response.text.lower() else None


def _said(response: requests.Response) -> str:
    try:
        return str(response.json()["message"])[:300].rstrip(".")
    except (ValueError, LookupError, TypeError):
        return response.reason or "no reason given"
