"""PDF files, which hold only placed letters and shapes. Where their layout is doubtful, the page is named."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from debate.documents.comments import Thread, open_comments
from debate.documents.document import MOST_PAGES, Document, omitted_hidden, some_of
from debate.documents.gallery import Gallery
from debate.documents.pdf.annotations import links_of, strike_outs, threads_of, with_form_values
from debate.documents.pdf.layout import Line, as_markdown, without_margins
from debate.documents.pdf.letters import Letter, letters_of, lines_of
from debate.documents.pdf.repairs import with_brackets_as_typed, with_whole_addresses, without_watermark
from debate.documents.pdf.shapes import Box, Shapes, shapes_of
from debate.documents.pdf.tables import grids_of
from debate.documents.pictures import LONGEST_SIDE, cleaned
from debate.errors import Refused, TooLarge

_CAPTION = re.compile(r"(?:Figure|Fig\.|Screen|Picture|Image|Diagram|Exhibit) ?\d", re.IGNORECASE)


def read_pdf(data: bytes, gallery: Gallery) -> Document:
    pdf = _opened(data)
    pages: list[list[Line]] = []
    pictures: list[list[Line]] = []
    threads: list[Thread] = []
    hidden: list[str] = []
    watermarks: list[str] = []
    doubts: defaultdict[str, list[str]] = defaultdict(list)
    for number, page in enumerate(pdf, 1):
        shapes = shapes_of(page)
        letters, unseen = letters_of(page, shapes, strike_outs(page))
        letters, watermark = without_watermark(letters, shapes)
        watermarks += [watermark] if watermark and watermark not in watermarks else []
        letters = with_brackets_as_typed(letters)
        pages.append(lines_of(with_whole_addresses(with_form_values(page, letters), links_of(page)), grids_of(shapes)))
        pictures.append(list(_pictures(pdf, number, shapes, pages[-1], gallery)))
        threads += threads_of(page, letters)
        hidden.append(unseen)
        for doubt in _doubts(letters, pages, shapes):
            doubts[doubt].append(str(number))
        page.close()
    if not any(pages):
        raise Refused(
            "This PDF has no text in it, as happens with a scan. "
            "Use the original document, or run text recognition (OCR) on it first."
        )
    pages, dropped = without_margins(pages)
    for lines, marks in zip(pages, pictures, strict=True):
        for mark in (mark for mark in marks if not gallery.drop_if_logo(mark.text)):
            lines.insert(next((at for at, line in enumerate(lines) if line.y < mark.y), len(lines)), mark)
    text = as_markdown(pages)
    comments, unheard = open_comments(threads, text)
    notes = [f"{doubt}: {', '.join(numbers)}." for doubt, numbers in doubts.items()] + omitted_hidden(hidden) + unheard
    if watermarks:
        notes.append(f"Slanted or faint text was taken for a watermark and left out: {some_of(watermarks)}.")
    if dropped:
        notes.append("Page numbers, headers and footers were left out.")
    notes.append("Headings and tables were worked out from the PDF's layout, so check them.")
    return Document(text, "pdf", tuple(notes), comments=comments)


def _opened(data: bytes) -> pdfium.PdfDocument:
    try:
        pdf = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refused("This PDF is locked with a password. Save an unlocked copy, or paste its text.") from None
        raise
    if len(pdf) > MOST_PAGES:
        raise TooLarge(f"This PDF has {len(pdf):,} pages, and the limit is {MOST_PAGES}. Save the pages to review.")
    pdf.init_forms()
    return pdf


def _doubts(letters: list[Letter], pages: list[list[Line]], shapes: Shapes) -> Iterator[str]:
    """About the last of the pages."""
    lines = pages[-1]
    tables = [line for line in lines if line.rows]
    if shapes.pictures and not lines:
        yield "These pages are scans or pictures, with no text to read"
    if any(letter.pen.invisible for letter in letters):
        yield "The text was recognised from a scan, so check its numbers, on these pages"
    if sum(letter.pen.turned for letter in letters) > 20:
        yield "Text runs sideways, and may be out of order, on these pages"
    if any(one.gapped and other.gapped for one, other in pairwise(lines)):
        yield "Columns or a table without lines were read as plain lines on these pages"
    if any(table.merged for table in tables):
        yield "A cell that spans rows stands in the first of them only, on these pages"
    if any(len(table.rows) > 2 and not all(map(any, zip(*table.rows[1:], strict=True))) for table in tables):
        yield "A table has an empty column, which may hold drawn ticks, on these pages"
    if tables and len(pages) > 1 and any(line.rows for line in sorted(pages[-2], key=lambda line: line.y)[:3]):
        yield "A table may run on from the page before, so check its first row, on these pages"
    if shapes.has_tick_boxes:
        yield "Small drawn marks, such as tick boxes, are not read on these pages"
    if shapes.has_diagram:
        yield "Only the words of a drawn diagram are read, not its shapes, on these pages"


def _pictures(
    pdf: pdfium.PdfDocument, number: int, shapes: Shapes, lines: list[Line], gallery: Gallery
) -> Iterator[Line]:
    for box, identity in shapes.pictures:
        below = (line.text for line in lines if 0 < box.bottom - line.y < 40 and _CAPTION.match(line.text))
        size = (box.right - box.left) * 4 / 3, (box.top - box.bottom) * 4 / 3
        caption = next(below, f"page {number}")
        if (token := gallery.drawn(identity, size, caption, partial(_rendered, pdf, number, box))) != caption:
            yield Line(token, token, box.left, box.right, (box.top + box.bottom) / 2, size=0.1)


def _rendered(pdf: pdfium.PdfDocument, number: int, box: Box) -> bytes:
    """That part of the page, so that the picture is cropped, turned and drawn over as she sees it."""
    page = pdf[number - 1]
    page.set_cropbox(*box)
    scale = min(LONGEST_SIDE / max(page.get_size()), 3)
    page.render(scale=scale, draw_annots=False).to_pil().save(bitmap := BytesIO(), "BMP")
    page.set_cropbox(*page.get_mediabox())
    return cleaned(bitmap.getvalue())
