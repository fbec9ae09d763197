"""Read JSON and JSON Lines. A repeated key is an error, since one of its values would be lost."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gate.errors import InputError
from gate.files.text import MAX_BYTES, line_at, problem, quote, read_text, unfenced

MAX_DEPTH = 100

_TOKEN = re.compile(r'("(?:[^"\\]|\\.)*+")(\s*+:)?|[\[\]{}]')
_SPACE = re.compile(r"[\s\ufeff]*")


class _Refused(Exception):
    """Valid syntax that is too deep or repeats a key. `_locate` finds out which, and where."""


def read_json(path: Path, *, limit: int = MAX_BYTES) -> Any:
    """The file's one value. NaN and Infinity are read, as model configs contain them."""
    text = unfenced(read_text(path, limit=limit))
    start = _skip_space(text, 0)
    if start == len(text):
        raise problem(path, None, "the file is empty.", "Restore it, or save it again.")
    value, end = _decode(path, text, start)
    if (extra := _skip_space(text, end)) < len(text):
        cause = "there is more text after the end of the JSON value."
        raise problem(path, line_at(text, extra), cause, "Remove it, or check the brackets.")
    return value


def read_json_lines(path: Path, *, limit: int = MAX_BYTES) -> Iterator[tuple[int, Any]]:
    """Each record with the line it starts on. Records may be indented or wrapped in one array."""
    text = unfenced(read_text(path, limit=limit))
    start = _skip_space(text, 0)
    line = line_at(text, start)
    while start < len(text):
        value, end = _decode(path, text, start)
        for record in value if isinstance(value, list) else [value]:
            yield line, record
        following = _skip_space(text, end + text.startswith(",", end))
        line += text.count("\n", start, following)
        start = following


def _skip_space(text: str, start: int) -> int:
    match = _SPACE.match(text, start)
    return match.end() if match else start


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        raise _Refused
    return mapping


_DECODER = json.JSONDecoder(object_pairs_hook=_unique)


def _decode(path: Path, text: str, start: int) -> tuple[Any, int]:
    try:
        value, end = _DECODER.raw_decode(text, start)
        if text.count("[", start, end) + text.count("{", start, end) > MAX_DEPTH:
            _check_depth(value)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON at column {error.colno} ({error.msg.removesuffix(' at')})."
        raise problem(path, error.lineno, cause, _syntax_hint(text, error)) from None
    except (_Refused, RecursionError):
        raise _locate(path, text, start) from None
    except ValueError:
        cause = "a number has thousands of digits."
        raise problem(path, line_at(text, start), cause, "Correct it.") from None
    return value, end


def _check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return
        level = [x for c in containers for x in (c.values() if isinstance(c, dict) else c)]
    raise _Refused


def _locate(path: Path, text: str, start: int) -> InputError:
    open_keys: list[set[str]] = []
    for token in _TOKEN.finditer(text, start):
        if token[0] in ("[", "{"):
            open_keys.append(set())
            if len(open_keys) > MAX_DEPTH:
                start = token.start()
                break
        elif token[0] in ("]", "}"):
            open_keys.pop()
        elif token[2]:
            key = json.loads(token[1])
            if key in open_keys[-1]:
                cause = f"the key {quote(key)} appears twice."
                return problem(path, line_at(text, token.start()), cause, "Keep one of them.")
            open_keys[-1].add(key)
    cause = f"values are nested more than {MAX_DEPTH} levels deep."
    return problem(path, line_at(text, start), cause, "Check that it is the right file.")


def _syntax_hint(text: str, error: json.JSONDecodeError) -> str:
    before, after = text[: error.pos].rstrip(), text[error.pos :].lstrip()
    if not after or error.msg.startswith("Unterminated"):
        return "The file seems to be cut short: copy or download it again."
    if after.startswith(("//", "/*", "#")):
        return "JSON has no comments: remove this one."
    if "trailing comma" in error.msg or (before.endswith(",") and after[0] in "]}"):
        return "Remove the comma before the closing bracket."
    if re.fullmatch(r"\d,\d", text[max(error.pos - 2, 0) : error.pos + 1]):
        return "Write decimals with a point, as in 0.5."
    if after.startswith(("True", "False", "None", "TRUE", "FALSE", "NULL")):
        return "JSON spells these true, false and null."
    return 'Check the commas and brackets there, and put text in straight double quotes (").'
