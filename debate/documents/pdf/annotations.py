"""What people add to a PDF page: comments, strike-outs, and the values of a form."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from debate.documents.comments import Thread
from debate.documents.pdf.letters import Letter, Pen
from debate.documents.pdf.shapes import Box

_NOT_COMMENTS = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_WIDGET)
_ON_WORDS = (raw.FPDF_ANNOT_HIGHLIGHT, raw.FPDF_ANNOT_UNDERLINE, raw.FPDF_ANNOT_SQUIGGLY, raw.FPDF_ANNOT_STRIKEOUT)
_CLOSED = ("Completed", "Cancelled", "Rejected")


def strike_outs(page: pdfium.PdfPage) -> list[Box]:
    return [box for _, kind, note in _annotations(page) if kind == raw.FPDF_ANNOT_STRIKEOUT for box in _boxes(note)]


def links_of(page: pdfium.PdfPage) -> list[str]:
    """The addresses that the page links to."""
    links = []
    for _, kind, note in _annotations(page):
        if kind == raw.FPDF_ANNOT_LINK and (action := raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(note))):
            address = ctypes.create_string_buffer(raw.FPDFAction_GetURIPath(page.pdf, action, None, 0))
            raw.FPDFAction_GetURIPath(page.pdf, action, address, len(address))
            links.append(address.value.decode(errors="replace"))
    return links


def threads_of(page: pdfium.PdfPage, letters: list[Letter]) -> list[Thread]:
    """A reply, and a change of state, are annotations that name the one that they answer."""
    threads: dict[int, Thread] = {}
    answers: dict[int, int] = {}
    states: dict[int, str] = {}
    for index, kind, note in _annotations(page):
        if kind in _NOT_COMMENTS:
            continue
        author, text, state = (_text(raw.FPDFAnnot_GetStringValue, note, key) for key in (b"T", b"Contents", b"State"))
        if answered := raw.FPDFAnnot_GetLinkedAnnot(note, b"IRT"):
            answers[index] = raw.FPDFPage_GetAnnotIndex(page, answered)
            raw.FPDFPage_CloseAnnot(answered)
        states[index] = state
        text = f"Insert: {text}" if kind == raw.FPDF_ANNOT_CARET and text else text.replace("\r\n", "\n")
        threads[index] = Thread(author, "" if state else text.replace("\r", "\n"), *_words(letters, note, kind))
    for index, first in answers.items():
        for _ in answers:  # A reply may answer a reply, or even itself.
            first = answers.get(first, first)
        if first in threads:
            threads[first].replies.append(threads[index])
            if states[index] not in ("", "Marked", "Unmarked"):
                threads[first].resolved = states[index] in _CLOSED
    return [thread for index, thread in threads.items() if answers.get(index) not in threads]


def _words(letters: list[Letter], note: Any, kind: int) -> tuple[str, str]:
    """The words before those that it is on, and its own. A note that is only pinned is on the nearest line."""
    boxes = _boxes(note)
    if kind not in _ON_WORDS and letters:
        height = (boxes[0].top + boxes[0].bottom) / 2
        y = min((letter.middle[1] for letter in letters), key=lambda y: abs(y - height))
        boxes = [Box(-1e6, y - 2, 1e6, y + 2)] if abs(y - height) < 40 else []
    under = [at for at, letter in enumerate(letters) if any(box.holds(*letter.middle) for box in boxes)]
    if not under:
        return "", ""
    before = letters[max(under[0] - 200, 0) : under[0]]
    return "".join(letter.text for letter in before), "".join(letters[at].text for at in under)


def with_form_values(page: pdfium.PdfPage, letters: list[Letter]) -> list[Letter]:
    """Each value stands after the words to its left, or before those to its right, or on a line of its own."""
    letters = list(letters)
    for _, kind, field in _annotations(page):
        if kind != raw.FPDF_ANNOT_WIDGET or not page.formenv or not (value := _value(page.formenv, field)):
            continue
        box = _boxes(field)[0]
        level = [at for at, letter in enumerate(letters) if box.bottom - 2 < letter.middle[1] < box.top + 2]
        if left := [at for at in level if letters[at].left < box.left]:
            beside = letters[at := max(left, key=lambda at: letters[at].left)]
            letters.insert(at + 1, Letter(value, box.left, box.right, beside.y, beside.pen, " "))
        elif level:
            beside = letters[level[0]]
            made = Letter(value, box.left, box.right, beside.y, beside.pen, beside.after)
            letters[level[0] : level[0] + 1] = [made, beside._replace(after=" ")]
        else:
            at = max((at + 1 for at, letter in enumerate(letters) if letter.y > box.top - 2), default=0)
            pen = Pen(min((letter.pen.size for letter in letters[:at][-1:]), default=10))
            letters.insert(at, Letter(value, box.left, box.right, box.top - pen.size, pen, "\n"))
    return letters


def _value(form: Any, field: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, field)
    if raw.FPDFAnnot_GetFlags(field) & raw.FPDF_ANNOT_FLAG_HIDDEN or kind == raw.FPDF_FORMFIELD_PUSHBUTTON:
        return ""
    if kind in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
        return "[x]" if raw.FPDFAnnot_IsChecked(form, field) else "[ ]"
    options = range(raw.FPDFAnnot_GetOptionCount(form, field))
    chosen = [at for at in options if raw.FPDFAnnot_IsOptionSelected(form, field, at)]
    labels = ", ".join(_text(raw.FPDFAnnot_GetOptionLabel, form, field, at) for at in chosen)
    return " ".join((labels or _text(raw.FPDFAnnot_GetFormFieldValue, form, field)).split())


def _annotations(page: pdfium.PdfPage) -> Iterator[tuple[int, int, Any]]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if note := raw.FPDFPage_GetAnnot(page, index):
            yield index, raw.FPDFAnnot_GetSubtype(note), note
            raw.FPDFPage_CloseAnnot(note)


def _boxes(note: Any) -> list[Box]:
    """One for each line that it covers."""
    quad, whole, boxes = raw.FS_QUADPOINTSF(), raw.FS_RECTF(), []
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(note)):
        raw.FPDFAnnot_GetAttachmentPoints(note, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append(Box(min(xs), min(ys), max(xs), max(ys)))
    raw.FPDFAnnot_GetRect(note, whole)
    return boxes or [Box(whole.left, min(whole.bottom, whole.top), whole.right, max(whole.bottom, whole.top))]


def _text(get: Callable[..., int], *arguments: Any) -> str:
    """PDFium is asked for the length first, and then fills a buffer with UTF-16."""
    buffer = ctypes.create_string_buffer(length := get(*arguments, None, 0))
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), length)
    return buffer.raw[:-2].decode("utf-16-le", "replace")
