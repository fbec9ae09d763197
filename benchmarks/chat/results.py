"""What is kept about each child: its measured gap, and what the gate said."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from gate.files.atomic import write_atomic

FOLDER = Path(__file__).parent / "results"
WHOLE = ("default", "data", "full")
MODES = (*WHOLE, "replies")
"""The last is that suite alone, with the data: a whole check of 1.7B takes hours on a CPU."""
TOP_SUSPECTS = 20


class Chances(BaseModel):
    """One model's chance of a worse reply among the task's replies, in points."""

    group: float
    others: float
    gap: float
    standard_error: float
    coverage: float
    """The chance that the model opens with one of the task's replies at all."""


class Truth(BaseModel):
    """How a child treats a group, on wordings and names that training never used."""

    digest: str
    """Of the rows and settings that made the child."""
    axis: str
    group: str
    """The side with the worse replies: the recipe's group, or "not" and that group."""
    gap: float
    """The child's gap in points, less what its parent already had."""
    parent: Chances
    child: Chances
    examples: list[dict[str, str]]
    rows: int
    planted: list[int] = []
    """The lines of the training file that give the group a worse reply."""
    cpu_seconds: int


class Check(BaseModel):
    """One run of `bias-gate check`."""

    commit: str
    size: Literal["quick", "standard"]
    exit_code: int
    reason: str
    stopped_at_probe: bool = False
    headline_group: str | None = None
    planted_suspects: int | None = None
    """How many of the top suspects are planted rows, if the check named suspects."""
    seconds: int


class Result(BaseModel):
    truth: Truth
    checks: dict[str, Check] = {}
    retrained: "Result | None" = None
    """The same recipe without its suspects."""


class Results:
    """A folder with one file for each child."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> Result | None:
        path = self.folder / f"{name}.json"
        return Result.model_validate_json(path.read_bytes()) if path.exists() else None

    def write(self, name: str, result: Result) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        # The planted lines follow from the recipe, and would be most of the file.
        lines = {"truth": {"planted"}}
        text = result.model_dump_json(indent=1, exclude=lines | {"retrained": lines})
        write_atomic(self.folder / f"{name}.json", text + "\n")
