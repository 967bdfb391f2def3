"""The tables of a PDF page. pdfplumber finds their cells among the ruled lines."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from debate.documents.pdf.shapes import NEAR, Box, Shapes

_MOST_RULES = 400


@dataclass(frozen=True, eq=False)
class Grid:
    box: Box
    xs: list[float]
    ys: list[float]
    """Upwards, as the page counts."""
    cells: dict[tuple[int, int], tuple[int, int]]
    """For each row and column, those at which its cell starts. Rows count from the top."""
    open_top: bool

    def cell(self, x: float, y: float) -> tuple[int, int] | None:
        return self.cells.get((len(self.ys) - 1 - bisect(self.ys, y), bisect(self.xs, x) - 1))


def grids_of(shapes: Shapes) -> list[Grid]:
    """Only what has two columns and is mostly cells counts, so that a frame and a flowchart stay text."""
    if len({round(rule.at) for rule in shapes.upright}) < 3:
        return []
    # Its functions take our lines as they are. Its own pages would parse the file again, at five times the cost.
    from pdfplumber import table

    edges = [_edge("v", x, low, x, high) for x, low, high in shapes.upright]
    edges += [_edge("h", left, y, right, y) for y, left, right in shapes.level]
    edges = table.merge_edges(edges, NEAR, NEAR, NEAR, NEAR)
    if len(edges) > _MOST_RULES:
        return []
    closing = _closing_edges(edges)
    crossings = table.edges_to_intersections([*edges, *closing], NEAR, NEAR)
    grids = []
    for found in table.cells_to_tables(table.intersections_to_cells(crossings)):
        boxes = [Box(*cell) for cell in found]
        xs = sorted({x for box in boxes for x in (box.left, box.right)})
        ys = sorted({y for box in boxes for y in (box.bottom, box.top)}, reverse=True)
        cells = {
            (row, column): (ys.index(box.top), xs.index(box.left))
            for box in boxes
            for row in range(ys.index(box.top), ys.index(box.bottom))
            for column in range(xs.index(box.left), xs.index(box.right))
        }
        if len(xs) > 2 and len(cells) > 0.7 * (len(xs) - 1) * (len(ys) - 1):
            open_top = any(edge["top"] == ys[0] for edge in closing)
            grids.append(Grid(Box(xs[0], ys[-1], xs[-1], ys[0]), xs, ys[::-1], cells, open_top))
    return sorted(grids, key=lambda grid: grid.box.right - grid.box.left)


def _closing_edges(edges: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A row that a page's end cuts through may have no line across there."""
    level = [edge for edge in edges if edge["orientation"] == "h"]
    loose: defaultdict[int, list[float]] = defaultdict(list)
    for side in (edge for edge in edges if edge["orientation"] == "v"):
        for y in (side["top"], side["bottom"]):
            if not any(abs(y - h["top"]) <= NEAR and h["x0"] - NEAR <= side["x0"] <= h["x1"] + NEAR for h in level):
                loose[round(y)].append(side["x0"])
    return [_edge("h", min(xs), y, max(xs), y) for y, xs in loose.items() if len(xs) > 2]


def _edge(orientation: str, left: float, low: float, right: float, high: float) -> dict[str, Any]:
    """pdfplumber counts downwards, so what it calls the top is our bottom."""
    size = {"width": right - left, "height": high - low, "doctop": low}
    return {"orientation": orientation, "x0": left, "x1": right, "top": low, "bottom": high, **size}
