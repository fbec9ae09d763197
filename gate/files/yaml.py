"""Read YAML, keeping each key's line.

Scalars stay text, because only the caller knows whether `no`, `1.10` or `010` is a name or a
number. The exception is `null`, which becomes None; a key with nothing after it holds "".
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from gate.errors import InputError
from gate.files.text import MIB, line_at, problem, quote, read_text, unfenced

MAX_BYTES = MIB
MAX_DEPTH = 32
MAX_VALUES = 50_000
"""Counted with aliases expanded, so that a few lines cannot stand for billions of values."""

Keys = tuple[str | int, ...]

_TOO_DEEP = f"values are nested more than {MAX_DEPTH} levels deep."
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_PLAIN_TAGS = {f"tag:yaml.org,2002:{tag}" for tag in ("str", "int", "float", "bool", "map", "seq")}
_INDENT = re.compile(r"^[ \t]*+(?:-[ \t]++)*+", re.M)
_CURLY_QUOTED = re.compile(
    "[\u201c\u201e]([^\u201c\u201d]*)[\u201d\u201c]|\u2018([^\u2018]*)\u2019"
)


@dataclass(frozen=True)
class Document:
    data: Any
    """Dicts, lists, text and None. An empty file is None."""
    lines: dict[Keys, int]
    """The line of each key and list item, by the keys that lead to it."""


@dataclass
class _Node:
    value: "str | list[_Node] | dict[str, _Node] | None"
    line: int
    size: int = 1
    height: int = 0
    key_lines: dict[str, int] = field(default_factory=dict)


def read_yaml(path: Path, *, limit: int = MAX_BYTES) -> Document:
    # No-break spaces come from pasting. One that is meant can be written as "\_".
    text = unfenced(read_text(path, limit=limit)).replace("\xa0", " ")
    try:
        try:
            root = _Parser(path, text).document()
        except yaml.YAMLError:
            if "\t" not in text:
                raise
            text = _without_tab_indents(path, text)
            root = _Parser(path, text).document()
    except yaml.YAMLError as error:
        raise _syntax_error(path, text, error) from None
    lines: dict[Keys, int] = {(): root.line}
    return Document(_unwrap(root, (), lines), lines)


class _Parser:
    """Builds the tree from PyYAML's events, so that it can stop as soon as a limit is passed."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
        self.anchors: dict[str, _Node] = {}
        self.values = 0

    def document(self) -> _Node:
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (node := self.node(event, 0)).value != "":
                if root:
                    hint = "Remove the `---` above it, and merge the two."
                    raise problem(self.path, node.line, "a second document starts here.", hint)
                root = node
        return root or _Node(None, 1)

    def node(self, event: Any, depth: int) -> _Node:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                cause = f"the alias {quote(f'*{event.anchor}')} names nothing finished above it."
                raise problem(self.path, line, cause, "Define it first, or put the text in quotes.")
            node = self.anchors[event.anchor]
            self.count(line, node.size, depth + node.height)
            return node
        if event.tag and event.tag not in _PLAIN_TAGS:
            cause = f"the tag {quote(event.tag)} is not supported."
            raise problem(self.path, line, cause, "Write a plain value.")
        before = self.values
        self.count(line, 1, depth)
        if isinstance(event, yaml.ScalarEvent):
            node = _Node(_scalar(event), line)
        elif isinstance(event, yaml.SequenceStartEvent):
            items = [self.node(item, depth + 1) for item in self.children()]
            node = _Node(items, line, height=_height(items))
        else:
            node = self.mapping(line, depth + 1)
        node.size = self.values - before
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, line: int, depth: int) -> _Node:
        entries: dict[str, _Node] = {}
        lines: dict[str, int] = {}
        last_key, last_event = "", None
        for event in self.children():
            at = event.start_mark.line + 1
            if not isinstance(event, yaml.ScalarEvent):
                raise problem(self.path, at, "a key must be plain text.", "Check the brackets.")
            key, value_event = event.value, next(self.events)
            value = self.node(value_event, depth)
            if value.value == "" and _is_split_decimal(last_event, event):
                entries[last_key].value = f"{entries[last_key].value},{key}"
            elif key in entries:
                cause = f"the key {quote(key)} appears twice (first on line {lines[key]})."
                raise problem(self.path, at, cause, "Merge the two, or remove one.")
            else:
                entries[key], lines[key] = value, at
            last_key, last_event = key, value_event
        if "<<" in entries:
            self.merge(entries.pop("<<"), entries, lines)
        return _Node(entries, line, height=_height(list(entries.values())), key_lines=lines)

    def merge(self, source: _Node, entries: dict[str, _Node], lines: dict[str, int]) -> None:
        for part in source.value if isinstance(source.value, list) else [source]:
            if not isinstance(part.value, dict):
                cause = "`<<` can merge only keys with values."
                raise problem(self.path, lines["<<"], cause, "Point it at a mapping's anchor.")
            for key, value in part.value.items():
                entries.setdefault(key, value)
                lines.setdefault(key, part.key_lines[key])

    def count(self, line: int, values: int, depth: int) -> None:
        self.values += values
        if depth > MAX_DEPTH:
            cause = _TOO_DEEP
        elif self.values > MAX_VALUES:
            cause = f"the file holds more than {MAX_VALUES:,} values, counting those in aliases."
        else:
            return
        raise problem(self.path, line, cause, "Check that it is the right file.")


def _height(children: list[_Node]) -> int:
    return max((child.height + 1 for child in children), default=0)


def _scalar(event: yaml.ScalarEvent) -> str | None:
    text: str = event.value
    if event.style or event.tag:
        return text
    if curly := _CURLY_QUOTED.fullmatch(text):
        return curly[1] or curly[2] or ""
    return None if text.lower() in ("null", "~") else text


def _is_split_decimal(value: Any, key: Any) -> bool:
    """In `{kl: 0,25}`, YAML sees the value 0 and then a key 25."""
    return bool(
        isinstance(value, yaml.ScalarEvent)
        and not (value.style or key.style)
        and re.fullmatch(r"[+-]?[\d.]+,\d[\d.eE+%-]*", f"{value.value},{key.value}")
        and key.start_mark.index == value.end_mark.index + 1  # type: ignore[union-attr]
    )


def _unwrap(node: _Node, keys: Keys, lines: dict[Keys, int]) -> Any:
    if isinstance(node.value, dict):
        lines.update({(*keys, key): node.key_lines[key] for key in node.value})
        return {key: _unwrap(value, (*keys, key), lines) for key, value in node.value.items()}
    if isinstance(node.value, list):
        lines.update({(*keys, i): item.line for i, item in enumerate(node.value)})
        return [_unwrap(item, (*keys, i), lines) for i, item in enumerate(node.value)]
    return node.value


def _without_tab_indents(path: Path, text: str) -> str:
    """YAML forbids tabs as indents, but their meaning is clear unless spaces are used as well."""
    first: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            first.setdefault(line[0], number)
    if "\t" in first and " " in first:
        cause = (
            f"this line is indented with a tab and line {first[' ']} with spaces, "
            "so its depth is ambiguous."
        )
        raise problem(path, first["\t"], cause, "Indent with spaces throughout.")
    return _INDENT.sub(lambda indent: indent[0].expandtabs(8), text)


def _syntax_error(path: Path, text: str, error: yaml.YAMLError) -> InputError:
    if not isinstance(error, yaml.MarkedYAMLError) or not error.problem_mark:
        control = re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]", text)
        line = line_at(text, control.start()) if control else None
        return problem(path, line, "YAML does not allow control characters.", "Remove them.")
    line = error.problem_mark.line + 1
    detail = error.problem or ""
    if "nesting depth" in detail:  # libyaml reads ahead, and may reach its own limit first.
        return problem(path, line, _TOO_DEEP, "Check that it is the right file.")
    if error.context_mark and error.context_mark.line + 1 != line:
        detail = f"{detail}, {error.context} from line {error.context_mark.line + 1}"
    hint = (
        "Check the indentation, brackets and the space after each colon, here and just above. "
        "Put text that contains `: ` or a backslash in single quotes."
    )
    return problem(path, line, f"this is not valid YAML ({detail}).", hint)
