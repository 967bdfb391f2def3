"""Finds the tables of a PDF page by their ruled lines."""

import ctypes
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

_NEAR = 3
"""In points: lines this close are one line."""
_MOST_RULES = 5_000


class Rule(NamedTuple):
    at: float
    start: float
    end: float


@dataclass(frozen=True)
class Grid:
    xs: tuple[float, ...]
    ys: tuple[float, ...]

    def cell(self, x: float, y: float) -> tuple[int, int] | None:
        """The row, counted from the top, and the column."""
        if not (self.xs[0] < x < self.xs[-1] and self.ys[0] < y < self.ys[-1]):
            return None
        return len(self.ys) - 1 - bisect(self.ys, y), bisect(self.xs, x) - 1


def grids_of(page: pdfium.PdfPage) -> list[Grid]:
    """Only whole grids count, so that a flowchart's boxes stay text."""
    strokes = list(_strokes(page))
    if len(strokes) > _MOST_RULES:
        return []
    upright = _joined(Rule(x, *sorted((y, to_y))) for x, y, to_x, to_y in strokes if abs(x - to_x) < 1)
    level = _joined(Rule(y, *sorted((x, to_x))) for x, y, to_x, to_y in strokes if abs(y - to_y) < 1)
    grids: list[Grid] = []
    for side in sorted(upright, key=lambda rule: rule.start - rule.end):
        if any(grid.ys[0] - _NEAR < (side.start + side.end) / 2 < grid.ys[-1] + _NEAR for grid in grids):
            continue
        # An inner line may stop short, under a heading that spans the columns.
        within = [rule for rule in upright if rule.start > side.start - _NEAR and rule.end < side.end + _NEAR]
        xs = sorted({rule.at for rule in within if rule.end - rule.start > (side.end - side.start) / 2})
        across = (rule for rule in level if rule.start < xs[0] + _NEAR and rule.end > xs[-1] - _NEAR)
        ys = _distinct([side.start, side.end, *(rule.at for rule in across if side.start < rule.at < side.end)])
        closed = any(
            abs(rule.at - ys[-1]) < _NEAR and rule.end - rule.start > xs[-1] - xs[0] - 2 * _NEAR for rule in level
        )
        if closed and len(xs) > 2 and len(ys) > 1:
            grids.append(Grid(tuple(xs), tuple(ys)))
    return grids


def _strokes(page: pdfium.PdfPage) -> Iterator[tuple[float, float, float, float]]:
    """Stroked lines, and the edges of filled shapes that are thin enough to pass for lines."""
    x, y, fill, stroked = ctypes.c_float(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    for path in page.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        raw.FPDFPath_GetDrawMode(path, fill, stroked)
        matrix, last, points = path.get_matrix(), None, []
        lines = []
        for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_RULES)):
            segment = raw.FPDFPath_GetPathSegment(path, index)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            points.append(point := matrix.on_point(x.value, y.value))
            if last and raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
                lines.append((*last, *point))
            last = point
        if stroked.value or (points and min(max(axis) - min(axis) for axis in zip(*points, strict=True)) < _NEAR):
            yield from lines


def _joined(rules: Iterable[Rule]) -> list[Rule]:
    """Word draws each cell's border by itself."""
    long = [rule for rule in rules if rule.end - rule.start > _NEAR]
    places = _distinct(rule.at for rule in long)
    joined: list[Rule] = []
    for rule in sorted(rule._replace(at=places[bisect(places, rule.at) - 1]) for rule in long):
        if joined and joined[-1].at == rule.at and rule.start < joined[-1].end + _NEAR:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, rule.end))
        else:
            joined.append(rule)
    return joined


def _distinct(numbers: Iterable[float]) -> list[float]:
    kept: list[float] = []
    for number in sorted(numbers):
        if not kept or number - kept[-1] > _NEAR:
            kept.append(number)
    return kept
