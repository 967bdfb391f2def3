"""What a PDF page draws besides letters: lines, fills and pictures."""

import ctypes
from dataclasses import dataclass, field
from typing import NamedTuple
from zlib import crc32

import pypdfium2 as pdfium
from pypdfium2 import raw

NEAR = 3
"""In points: lines this close are one line."""
_MOST_SEGMENTS = 5_000
_LARGEST_DOT, _LARGEST_TICK_BOX, _SMALLEST_DIAGRAM = 7, 16, 30


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class Rule(NamedTuple):
    at: float
    start: float
    end: float


@dataclass
class Shapes:
    level: list[Rule] = field(default_factory=list)
    upright: list[Rule] = field(default_factory=list)
    fills: list[Box] = field(default_factory=list)
    """All but the white ones."""
    pictures: list[tuple[Box, tuple[int, int]]] = field(default_factory=list)
    """Each with what tells it from another."""
    dots: list[Box] = field(default_factory=list)
    """A browser draws its bullets."""
    has_tick_boxes: bool = False
    has_diagram: bool = False


def shapes_of(page: pdfium.PdfPage) -> Shapes:
    shapes, paper = Shapes(), Box(*page.get_bbox())
    for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING]):
        outer, holder = pdfium.PdfMatrix(), shape
        while holder := holder.container:
            outer = outer.multiply(holder.get_matrix())
        box = Box(*outer.on_rect(*shape.get_bounds()))
        if shape.type == raw.FPDF_PAGEOBJ_PATH:
            _add_path(shapes, shape, box, shape.get_matrix().multiply(outer))
            continue
        shapes.fills.append(box)
        if shape.type == raw.FPDF_PAGEOBJ_IMAGE:
            shown = Box(*map(max, box[:2], paper[:2]), *map(min, box[2:], paper[2:]))
            shapes.pictures.append((shown, (len(data := shape.get_data()), crc32(data))))
    return shapes


def is_white(shape: object) -> bool:
    parts = [ctypes.c_uint() for _ in "rgba"]
    return bool(raw.FPDFPageObj_GetFillColor(shape, *parts)) and min(part.value for part in parts[:3]) > 250


def _add_path(shapes: Shapes, path: pdfium.PdfObject, box: Box, matrix: pdfium.PdfMatrix) -> None:
    """A rule is a stroked line, or a filled shape that is thin enough to pass for one."""
    x, y, filled, stroked = ctypes.c_float(), ctypes.c_float(), ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, filled, stroked)
    thinnest, widest = sorted((box.right - box.left, box.top - box.bottom))
    if filled.value and thinnest >= NEAR and not is_white(path):
        shapes.fills.append(box)
    if 2 < thinnest <= widest < 1.2 * thinnest and widest < _LARGEST_TICK_BOX:
        shapes.dots += [box] if widest < _LARGEST_DOT else []
        shapes.has_tick_boxes |= widest >= _LARGEST_DOT
    if not stroked.value and thinnest >= NEAR:
        return
    last = None
    for index in range(min(raw.FPDFPath_CountSegments(path), _MOST_SEGMENTS)):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point, kind = matrix.on_point(x.value, y.value), raw.FPDFPathSegment_GetType(segment)
        if last and kind != raw.FPDF_SEGMENT_MOVETO:
            across, down = abs(point[0] - last[0]), abs(point[1] - last[1])
            if kind == raw.FPDF_SEGMENT_LINETO and down < 1 and across > NEAR:
                shapes.level.append(Rule(point[1], *sorted((last[0], point[0]))))
            elif kind == raw.FPDF_SEGMENT_LINETO and across < 1 and down > NEAR:
                shapes.upright.append(Rule(point[0], *sorted((last[1], point[1]))))
            elif min(across, down) > NEAR and widest > _SMALLEST_DIAGRAM:
                shapes.has_diagram = True
        last = point
