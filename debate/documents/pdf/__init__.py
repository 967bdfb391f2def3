"""PDF files, which hold only placed letters: this finds the lines, and `pdf_layout` the paragraphs."""

import ctypes
import math
import re
from itertools import groupby

import pypdfium2 as pdfium
from pypdfium2 import raw

from debate.documents.document import MOST_PAGES, Document, omitted_pictures
from debate.documents.pdf.layout import Line, as_markdown, without_margins
from debate.documents.pdf.tables import Grid, grids_of
from debate.errors import Refused, TooLarge

# PDFium puts one of these two codes in place of a hyphen and the line break after it.
_LINE = re.compile(r"[^\s\u200b\x02\ufffe](?:[^\r\n\x02\ufffe]*[^\s\u200b])?")


def read_pdf(data: bytes) -> Document:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("This PDF is locked with a password. Save an unlocked copy, or paste its text.") from None
        raise
    if len(pdf) > MOST_PAGES:
        raise TooLarge(f"This PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES}. Save the pages to review.")
    pages, pictures, scanned = [], 0, []
    for number, page in enumerate(pdf, 1):
        pages.append(_lines(page))
        images = sum(1 for _ in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        pictures += images
        if images and not pages[-1]:
            scanned.append(str(number))
        page.close()
    if not any(pages):
        raise Refused(
            "This PDF has no text in it, as happens with a scan. "
            "Use the original document, or run text recognition (OCR) on it first."
        )
    pages, dropped = without_margins(pages)
    notes = omitted_pictures(pictures)
    if scanned:
        notes.append(f"These pages are scans or pictures, with no text to read: {', '.join(scanned)}.")
    if dropped:
        notes.append("Page numbers, headers and footers were left out.")
    notes.append("Headings and tables were worked out from the PDF's layout, so check them.")
    return Document(as_markdown(pages), "pdf", tuple(notes))


def _lines(page: pdfium.PdfPage) -> list[Line]:
    """A table counts as one line, which stands where its first words do."""
    letters, grids = page.get_textpage(), grids_of(page)
    # One code for each index: PDFium's own text of a page skips some, and then the boxes no longer match.
    codes = (raw.FPDFText_GetUnicode(letters, index) for index in range(letters.count_chars()))
    text = "".join(chr(code) if 0 < code < 0x110000 else " " for code in codes)

    def place(index: int) -> tuple[Line, int, int] | None:
        left, bottom, right, top = letters.get_charbox(index)
        cells = ((table, grid.cell((left + right) / 2, (bottom + top) / 2)) for table, grid in tables.items())
        return next(((table, *cell) for table, cell in cells if cell), None)

    tables = {_empty_table(grid): grid for grid in grids}
    lines: list[Line] = []
    for match in _LINE.finditer(text):
        visible = (index for index in range(*match.span()) if text[index].strip())
        for cell, run in groupby(visible, key=place if grids else lambda _: None):
            indexes = list(run)
            line = _line(letters, text, indexes[0], indexes[-1])
            if cell and line.text:
                table, row, column = cell
                table.rows[row][column].append(line)
                lines += [] if table in lines else [table]
            elif line.text:
                lines.append(line)
    return lines


def _empty_table(grid: Grid) -> Line:
    rows: list[list[list[Line]]] = [[[] for _ in grid.xs[1:]] for _ in grid.ys[1:]]
    return Line("|", grid.xs[0], grid.xs[-1], (grid.ys[0] + grid.ys[-1]) / 2, 1, False, rows)


def _line(letters: pdfium.PdfTextPage, text: str, first: int, last: int) -> Line:
    left, bottom, _, _ = letters.get_charbox(first, loose=True)
    _, last_bottom, right, _ = letters.get_charbox(last, loose=True)
    words = re.sub("[\x02\ufffe]", "\xad", text[first : last + 1]).replace("\u200b", "")
    return Line(
        text=" ".join(words.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split()),
        left=left,
        right=right,
        y=max(bottom, last_bottom),
        size=max(min(_size(letters, first), _size(letters, last)), 1),
        bold=all(_is_bold(letters, index) for index in (first, (first + last) // 2, last) if text[index].strip()),
    )


def _size(letters: pdfium.PdfTextPage, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(letters, index, matrix)
    return round(float(raw.FPDFText_GetFontSize(letters, index)) * math.hypot(matrix.c, matrix.d), 1)


def _is_bold(letters: pdfium.PdfTextPage, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(letters, index, name, len(name), None)
    return b"bold" in name.value.lower()
