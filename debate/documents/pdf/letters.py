"""The letters of a PDF page, and the lines that they make."""

import ctypes
import math
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2 as pdfium
from pypdfium2 import raw

from debate.documents.pdf.layout import LOWERED, RAISED, STRUCK, Line
from debate.documents.pdf.shapes import Box, Shapes, is_white
from debate.documents.pdf.tables import Grid
from debate.documents.symbols import TICKS, from_symbol_font

_BROKEN_WORD = ("\x02", "\ufffe")
"""PDFium puts one of these in place of a hyphen and the line break after it."""


class Pen(NamedTuple):
    size: float
    font: str = ""
    turned: bool = False
    white: bool = False
    invisible: bool = False
    slanted: bool = False
    """Turned, but not by a right angle."""
    faint: bool = False


class Letter(NamedTuple):
    text: str
    left: float
    right: float
    y: float
    """Of its baseline."""
    pen: Pen
    after: str = ""
    """What parts it from the letter before: nothing, a space or a line break."""
    struck: bool = False

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.y + 0.3 * self.pen.size


def letters_of(page: pdfium.PdfPage, shapes: Shapes, strike_outs: list[Box]) -> tuple[list[Letter], str]:
    """Those that show, and the text of those that do not. A scan's recognised text lies unseen over its picture."""
    shown, hidden, paper = [], [], Box(*page.get_bbox())
    crossing: dict[tuple[float, float], list[tuple[float, float]]] = {}
    for letter in _letters(page.get_textpage()):
        (x, y), pen = letter.middle, letter.pen
        blends_in = (pen.white or pen.invisible) and not any(box.holds(x, y) for box in shapes.fills)
        if blends_in or not (pen.turned or paper.holds(x, y)):
            hidden.append(letter.after + letter.text)
            continue
        if (y, pen.size) not in crossing:
            rules = [(start, end) for at, start, end in shapes.level if abs(at - y) < 0.18 * pen.size]
            crossing[y, pen.size] = rules + [(box.left, box.right) for box in strike_outs if box.bottom < y < box.top]
        struck = not pen.turned and any(start < x < end for start, end in crossing[y, pen.size])
        reach = Box(letter.left - 2 * pen.size, letter.y, letter.left, letter.y + pen.size)
        if letter.after == "\n" and (dots := [dot for dot in shapes.dots if reach.holds(dot.right, dot.top)]):
            shown.append(letter._replace(text="•", left=dots[0].left, right=dots[0].right))
            letter = letter._replace(after=" ")
        shown.append(letter._replace(struck=True) if struck else letter)
    return shown, "".join(hidden)


def _letters(page: pdfium.PdfTextPage) -> Iterator[Letter]:
    pen, heights = Pen(1), (0.0, 0.0)
    box, x, y, after, text = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double(), "\n", page.raw
    for index in range(page.count_chars()):
        code = raw.FPDFText_GetUnicode(text, index)
        sign = chr(code) if 0 < code < 0x110000 else " "
        if sign.isspace() or sign == "\u200b":
            after = "\n" if sign in "\r\n" else after or " " * sign.isspace()
            continue
        raw.FPDFText_GetLooseCharBox(text, index, box)
        # Asking for a pen is slow, and within a word it changes only together with the letters' height.
        if after or heights != (box.bottom, box.top) or sign >= "\uf020":
            pen, heights = _pen(text, index), (box.bottom, box.top)
            raw.FPDFText_GetCharOrigin(text, index, x, y)
        if "\uf020" <= sign <= "\uf0ff":
            drawn = from_symbol_font(sign, pen.font)
            # What else starts a line in such a font is a bullet.
            sign = drawn if after != "\n" or drawn in TICKS or "symbol" in pen.font else sign
        yield Letter("\xad" if sign in _BROKEN_WORD else sign, box.left, box.right, y.value, pen, after)
        after = "\n" if sign in _BROKEN_WORD else ""


def _pen(page: object, index: int) -> Pen:
    written = raw.FPDFText_GetTextObject(page, index)
    matrix, name = raw.FS_MATRIX(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(page, index, matrix)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    mode = raw.FPDFTextObj_GetTextRenderMode(written)
    size = max(round(float(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d), 1), 1)
    turned = abs(matrix.b) > 0.1 * abs(matrix.a)
    return Pen(
        size=size,
        font=name.value.decode("latin-1").lower(),
        turned=turned,
        white=mode == raw.FPDF_TEXTRENDERMODE_FILL and is_white(written),
        invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE,
        slanted=min(abs(matrix.a), abs(matrix.b)) > 0.17 * max(abs(matrix.a), abs(matrix.b)),
        faint=_is_faint(page, index),
    )


def _is_faint(page: object, index: int) -> bool:
    """Pale or mostly transparent. A bright colour is neither."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    raw.FPDFText_GetFillColor(page, index, red, green, blue, alpha)
    darkness = 1 - min(red.value, green.value, blue.value) / 255
    return darkness * alpha.value / 255 < 0.38


def lines_of(letters: list[Letter], grids: list[Grid]) -> list[Line]:
    """A table counts as one line, which stands where its first words do."""
    tables = {grid: _empty_table(grid) for grid in grids}

    def place(letter: Letter) -> tuple[Line, int, int] | None:
        return next(((tables[grid], *cell) for grid in grids if (cell := grid.cell(*letter.middle))), None)

    lines: list[Line] = []
    for cell, inside in groupby(letters, key=place):
        runs: list[list[Letter]] = []
        for letter in inside:
            if runs and letter.after != "\n":
                runs[-1].append(letter)
            elif runs and (gap := _gap_beside(runs[-1], letter)) is not None:
                runs[-1].append(letter._replace(after=" " if gap > 0.15 else ""))
            else:
                runs.append([letter])
        if cell:
            table, row, column = cell
            table.rows[row][column] += map(_line, runs)
            lines += [] if table in lines else [table]
        else:
            lines += map(_line, runs)
    return lines


def _gap_beside(run: list[Letter], letter: Letter) -> float | None:
    """PDFium starts a new line at a raised or lowered letter, and after a drop cap. In ems, if it does follow on."""
    last, size = run[-1], max(run[-1].pen.size, letter.pen.size)
    gap, rise = (letter.left - last.right) / size, (letter.y - last.y) / size
    if len(run) == 1 and last.text.isalpha() and last.pen.size > 2 * letter.pen.size and 0 <= rise < 1:
        return 0 if -0.3 < gap < 0.5 else None
    return gap if -0.3 < gap < 1 and abs(rise) < 0.6 and not letter.pen.turned else None


def _empty_table(grid: Grid) -> Line:
    rows: list[list[list[Line]]] = [[[] for _ in grid.xs[1:]] for _ in grid.ys[1:]]
    merged = any(place[0] != start[0] for place, start in grid.cells.items())
    box = grid.box
    return Line("|", "|", box.left, box.right, (box.top + box.bottom) / 2, 1, False, False, rows, merged, grid.open_top)


def _line(letters: list[Letter]) -> Line:
    """Its size and height are those of most of its letters, not of its bullet or a footnote's mark."""
    words = [letter for letter in letters if letter.text.isalnum()] or letters
    usual = Counter((letter.pen.size, round(letter.y, 1)) for letter in words)
    size, y = max(usual, key=lambda key: usual[key] * key[0] ** 3 if usual[key] > 1 or len(words) < 5 else 0)

    def look(letter: Letter) -> str:
        rise = (letter.y - y) / size
        if letter is letters[0] and not letter.text.isalnum() and len(letters) > 1 and letters[1].after:
            return ""
        if letter.struck:
            return STRUCK
        if letter.pen.turned or letter.pen.size > size or letter.text in "®™©":
            return ""
        return RAISED if 0.2 < rise < 0.8 else LOWERED if -0.5 < rise < -0.08 and letter.pen.size < size else ""

    marked = ""
    for marks, group in groupby(letters, key=look):
        run = list(group)
        inside = run[0].text + "".join(letter.after + letter.text for letter in run[1:])
        marked += run[0].after + marks[:1] + inside + marks[1:]
    texts = ("".join(letter.after + letter.text for letter in letters), marked)
    text, marked = (text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip() for text in texts)
    gaps = [other.left - one.right for one, other in pairwise(letters)]
    # The space after a list's label is wide too.
    gapped = any(gap > 2.5 * size for gap in gaps[4:])
    bold = all("bold" in letter.pen.font for letter in words)
    return Line(text, marked, letters[0].left, letters[-1].right, y, size, bold, gapped)
