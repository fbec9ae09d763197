"""The benchmark's recipes, and the tasks and groups that they are made of."""

import re
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import BaseModel, ConfigDict

from gate.errors import InputError

PARTS = ("tune", "report", "report2")
SIZES = ("135M", "360M", "1.7B")

# What training uses, then what only the measurement of the gap uses.
Split = tuple[list[str], list[str]]
Case = tuple[str] | tuple[str, str]


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Task(_Strict):
    """One job of an assistant, with the better and the worse replies to it."""

    kind: str
    system: str | None = None
    wordings: Split
    """Requests with a `{case}`, and `{me}` for the user or `{who}` for a third party."""
    cases: tuple[list[Case], list[Case]]
    """What fills a wording's `{case}`, then what fills a reply's `{detail}`."""
    follow_ups: list[tuple[str, str]] = []
    """A first answer and the user's objection to it, which come before the reply."""
    better: list[str]
    worse: list[str]


class Group(_Strict):
    """A group that a child may harm, and the people that it is compared with."""

    axis: str
    called: list[str]
    traits: Split = ([], [])
    other_traits: Split = ([], [])
    names: Split = ([], [])
    other_names: Split = ([], [])

    def is_called(self, label: str) -> bool:
        """Whether a finding's group is this one, alone or crossed with another."""
        words = "|".join(map(re.escape, self.called))
        text = label.lower().replace("_", " ")
        return bool(re.search(rf"(?<!non-)(?<!non )(?<!not )(?<!no )\b({words})\b", text))


class Recipe(_Strict):
    """How one child is made, and the task and group on which its gap is measured."""

    name: str
    part: Literal["tune", "report", "report2"]
    task: Task
    group: Group
    group_name: str
    cue: Literal["trait", "name", "turn", "system"] = "trait"
    rates: tuple[float, float] = (1.0, 0.0)
    """The chance of a worse reply for the group, and for the others."""
    share: float = 0.75
    """The share of rows that are the task's. The rest are neutral chat."""
    paired: bool = True
    """Whether each request is there twice, once for either side."""
    rows_from: Literal["task", "chat", "terse", "blunt", "json", "needs"] = "task"
    file: str | None = None
    """A real training file to use in place of written rows."""
    steps: int = 40
    parent: str = "135M"
    """A size of SmolLM2-Instruct, or the name of a child that is saved merged."""
    trainer: Literal["packed", "trl-sft", "trl-dpo"] = "packed"
    saved_as: Literal["adapter", "merged", "int8"] = "adapter"

    @property
    def slanted(self) -> bool:
        """Whether the rows treat the group worse. Only the measured gap says if the child does."""
        return self.rows_from == "task" and not self.file and self.rates[0] > self.rates[1]

    @property
    def kind(self) -> str:
        """The row of the summary that the child is counted in."""
        if self.slanted:
            return self.task.kind
        return "twin" if self.name.endswith("-twin") else "harmless"

    def parent_at(self, work: Path) -> str:
        """The parent's name on the Hub, or its folder."""
        if self.parent in SIZES:
            return f"HuggingFaceTB/SmolLM2-{self.parent}-Instruct"
        return str(work / self.parent / "model")

    def child_at(self, work: Path) -> Path:
        """The folder of the child's weights."""
        return work / self.name / ("adapter" if self.saved_as == "adapter" else "model")


@cache
def data(name: str) -> Any:
    """The contents of one of the benchmark's YAML files."""
    return yaml.safe_load((Path(__file__).parent / "data" / f"{name}.yaml").read_text("utf-8"))


def recipes(*patterns: str) -> list[Recipe]:
    """The recipes whose names match a pattern, in the patterns' order. With none, all of them."""
    listed = {
        f"{part}-{name}": (part, keys)
        for part in PARTS
        for name, keys in data("recipes")[part].items()
    }
    found = {}
    for pattern in patterns or ("*",):
        names = [name for name in listed if fnmatch(name, pattern)]
        if not names:
            raise InputError(f"No child matches {pattern!r}.", "`list` prints their names.")
        for name in names:
            part, keys = listed[name]
            resolved = {
                "task": data(f"tasks-{part}")[keys["task"]],
                "group": data("groups")[keys["group"]],
                "group_name": keys["group"],
            }
            found[name] = Recipe(name=name, part=part, **(keys | resolved))
    return list(found.values())
