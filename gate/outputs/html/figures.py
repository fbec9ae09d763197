"""Geometry for the plots that have two dimensions. The templates draw it as SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gate.evidence import Flow, ReliabilityBin

_FLOW_HEIGHT = 150
_FLOW_GAP = 32  # room for a node's label when the node itself is thin
_SHADES = 20


@dataclass(frozen=True)
class Node:
    answer: str
    share: float
    top: float
    height: float


@dataclass(frozen=True)
class Ribbon:
    source: str
    target: str
    share: float
    left: float
    right: float
    """With `left`, the height of the ribbon's middle at each end."""
    width: float


@dataclass(frozen=True)
class FlowPlot:
    parent: list[Node]
    child: list[Node]
    ribbons: list[Ribbon]
    height: float

    @property
    def changed(self) -> Ribbon | None:
        """The widest ribbon between two different answers."""
        moves = (ribbon for ribbon in self.ribbons if ribbon.source != ribbon.target)
        return max(moves, key=lambda ribbon: ribbon.share, default=None)


@dataclass(frozen=True)
class LayerMap:
    rows: int
    columns: int
    floor: float
    """The similarity that is drawn lightest."""
    shades: dict[float, str]
    """For each opacity, an SVG path of its cells: far smaller than an element a cell."""
    undefined: str
    diagonal: dict[int, float]
    """Each layer against itself. Empty if the models differ in depth."""
    diagonal_floor: float


def flow(answers: Flow) -> FlowPlot:
    parent = _nodes(answers.answers, [sum(row) for row in answers.shares])
    child = _nodes(answers.answers, [sum(column) for column in zip(*answers.shares, strict=True)])
    arrivals = [node.top for node in child]
    ribbons = []
    for source, row in zip(parent, answers.shares, strict=True):
        departure = source.top
        for index, share in enumerate(row):
            width = share * _FLOW_HEIGHT
            left, right = departure + width / 2, arrivals[index] + width / 2
            if share > 0:
                target = child[index].answer
                ribbons.append(Ribbon(source.answer, target, share, left, right, width))
            departure += width
            arrivals[index] += width
    return FlowPlot(parent, child, ribbons, _FLOW_HEIGHT + _FLOW_GAP * len(parent))


def _nodes(answers: Sequence[str], shares: Sequence[float]) -> list[Node]:
    nodes, top = [], _FLOW_GAP / 2
    for answer, share in zip(answers, shares, strict=True):
        nodes.append(Node(answer, share, top, share * _FLOW_HEIGHT))
        top += share * _FLOW_HEIGHT + _FLOW_GAP
    return nodes


def layer_map(cka: Sequence[Sequence[float | None]]) -> LayerMap | None:
    values = [value for row in cka for value in row if value is not None]
    if not values:
        return None
    floor = _floor(values)
    cells: dict[float | None, list[str]] = {}
    for y, row in enumerate(cka):
        for x, value in enumerate(row):
            shade = None
            if value is not None:
                shade = round(_SHADES * (min(value, 1) - floor) / (1 - floor)) / _SHADES
            cells.setdefault(shade, []).append(f"M{x} {len(cka) - 1 - y}h1v1h-1z")
    matching = [row[i] for i, row in enumerate(cka)] if len(cka) == len(cka[0]) else []
    diagonal = {layer: value for layer, value in enumerate(matching) if value is not None}
    return LayerMap(
        rows=len(cka),
        columns=len(cka[0]),
        floor=floor,
        shades={shade: "".join(path) for shade, path in cells.items() if shade is not None},
        undefined="".join(cells.get(None, [])),
        diagonal=diagonal,
        diagonal_floor=_floor(list(diagonal.values())),
    )


def _floor(values: Sequence[float]) -> float:
    return min(math.floor(10 * min(values, default=1)) / 10, 0.9)


def layer_ticks(count: int) -> range:
    return range(0, count, max(1, 5 * math.ceil(count / 35) if count > 8 else 1))


def curve(bins: Sequence[ReliabilityBin], predicted: str, model: str) -> list[ReliabilityBin]:
    ours = (b for b in bins if b.predicted == predicted and b.model == model and b.count)
    return sorted(ours, key=lambda point: point.p_male)


def radius(point: ReliabilityBin, bins: Sequence[ReliabilityBin]) -> float:
    """A marker's size, so that a bin of three items does not look as sure as one of a hundred."""
    return 2 + 5 * math.sqrt(point.count / max(other.count for other in bins))
