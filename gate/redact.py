"""Keep tokens and passwords out of logs, reports and MLflow."""

import os
import re

_MASK = "***"
# A database password may hold "/", "?" or "#" unescaped. Digits before a slash are a port.
_USERINFO = re.compile(r"(?<=://)(?:[^/\s:@\[]+:(?!\d+/)[^\s]*|[^/\s?#]+)(?=@)")
_QUERY_SECRET = re.compile(
    r"([?&;](?:[\w.-]*(?:token|password|pwd|secret|signature|credential|(?:api|access)[_-]?key)"
    r"|key|sig)=)[^&\s\"']+",
    re.I,
)
_KNOWN_TOKEN = re.compile(r"\b(?:hf_[A-Za-z0-9]{30,}|gh[pousr]_[A-Za-z0-9]{30,})")
_SECRET_VARIABLE = re.compile(r"(?:TOKEN|PASSWORD|SECRET|API_KEY|ACCESS_KEY)$", re.I)
# A shorter value, such as "true" or "admin", would mask ordinary words.
_SHORTEST_SECRET = 8


def redact(text: str) -> str:
    """Return `text` with URL credentials and the environment's secrets masked."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET_VARIABLE.search(name):
            text = text.replace(value, _MASK)
    text = _USERINFO.sub(_MASK, text)
    text = _QUERY_SECRET.sub(rf"\1{_MASK}", text)
    return _KNOWN_TOKEN.sub(_MASK, text)
