"""Mammoth converts a Word file, after a pass that rewrites what it would drop or misread without a word."""

import io
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from debate.documents.comments import open_comments
from debate.documents.document import DAMAGED, Document, omitted, omitted_hidden
from debate.documents.gallery import Gallery
from debate.documents.html import to_markdown
from debate.documents.nesting import ListItem, nested
from debate.documents.word.comments import threads_of
from debate.documents.word.drawings import take_drawings
from debate.documents.word.parts import Element, W, part, relations, text_of, text_run, value
from debate.documents.word.runs import plain_runs
from debate.documents.word.styles import Numbering, Styles
from debate.errors import Refused

_STYLE_MAP = "\n".join(
    [
        *(f"p.Outline{level} => h{level}:fresh" for level in range(1, 7)),
        *(f"p.Item{depth} => {'ul > li > ' * depth}ul > li:fresh" for depth in range(9)),
        "p => p:fresh",
    ]
)
_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_NOTE = re.compile(r'<li id="((?:foot|end)note)-(-?\d+)">(?:<p>)?')


def read_word(archive: ZipFile, gallery: Gallery) -> Document:
    names = archive.namelist()
    if not (main := next((name for name in names if re.fullmatch(r"word/document\d*\.xml", name)), None)):
        raise Refused(DAMAGED)
    parts = {name: part(archive, name) for name in (main, "word/footnotes.xml", "word/endnotes.xml") if name in names}
    styles = Styles(part(archive, "word/styles.xml"))
    numbering = Numbering(part(archive, "word/numbering.xml"), styles)
    notes, hidden = [], []
    for name, body in parts.items():
        notes += _accept_changes(body)
        hidden += plain_runs(body, styles)
        take_drawings(body, relations(archive, name), styles, gallery)
        notes += _restyle(body, styles, numbering)
    notes += omitted(len(parts[main].findall(f".//{W}altChunk")), "embedded document") + omitted_hidden(hidden)
    margins = (part(archive, name) for name in names if re.fullmatch(r"word/(?:header|footer)\d*\.xml", name))
    if any(text_of(margin).strip() for margin in margins):
        notes.append("Page headers and footers were left out.")
    threads = threads_of(archive, list(parts.values()))
    text, doubts = to_markdown(_with_notes_apart(_html(archive, parts)), gallery)
    comments, unheard = open_comments(threads, text)
    return Document(text, "word", tuple(dict.fromkeys([*notes, *doubts, *unheard])), comments=comments)


def _html(archive: ZipFile, parts: dict[str, Element]) -> str:
    """Styles and numbers have been worked out already, and Mammoth is slow over whatever it is given."""
    with ZipFile(simplified := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            if name in parts:
                unused = ("tblPr", "tblGrid", "tcBorders", "tcW", "tcMar", "shd", "sdtEndPr", "commentReference")
                etree.strip_elements(parts[name], *(W + tag for tag in unused))
                copy.writestr(name, etree.tostring(parts[name]))
            elif name.endswith(".rels") or name == "[Content_Types].xml":
                copy.writestr(name, archive.read(name))
    return str(mammoth.convert_to_html(simplified, style_map=_STYLE_MAP, include_embedded_style_map=False).value)


def _with_notes_apart(html: str) -> str:
    """Mammoth ends with the notes as a numbered list, which would read as more steps of the list above it."""
    numbers = dict(re.findall(r'<a href="#((?:foot|end)note--?\d+)"[^>]*>(\[\d+\])', html))
    if not (first := _NOTE.search(html)):
        return html
    notes = _NOTE.sub(lambda note: f"<p>{numbers.get(f'{note[1]}-{note[2]}', '')} ", html[first.start() :])
    notes = re.sub(r' <a href="#(?:foot|end)note-ref-[^>]*>↑</a>', "", notes)
    return f"{html[: first.start()].removesuffix('<ol>')}<hr>{notes}"


def _accept_changes(body: Element) -> list[str]:
    for choices in list(body.iter(_CHOICES)):
        del choices[1:]  # The same drawing again, for older programs.
    tracked = next(body.iter(f"{W}del", f"{W}ins", f"{W}moveTo"), None) is not None
    for gone in list(body.iter(f"{W}del", f"{W}moveFrom")):
        holder = next(gone.iterancestors())
        gone.clear()
        gone.tag = f"{W}del"
        if holder.tag == f"{W}trPr":
            next(holder.iterancestors())[:] = [holder]
    etree.strip_elements(body, *(W + name for name in ("rt", "rubyPr", "rPrChange", "pPrChange", "trPrChange")))
    wrappers = [W + name for name in ("fldSimple", "ruby", "rubyBase", "dir", "bdo")]
    etree.strip_tags(body, *wrappers, _CHOICES, "{*}Choice")
    for row in body.iter(f"{W}tr"):
        if (skipped := value(row, "trPr/gridBefore")) and skipped != "0" and (cell := row.find(f"{W}tc")) is not None:
            cell.addprevious(gap := etree.Element(f"{W}tc"))
            etree.SubElement(etree.SubElement(gap, f"{W}tcPr"), f"{W}gridSpan", {f"{W}val": skipped})
    return ["Tracked changes were read as if accepted."] if tracked else []


def _restyle(body: Element, styles: Styles, numbering: Numbering) -> list[str]:
    """Name each paragraph's part outright, and write out its automatic number, by which the text refers to it."""
    notes = []
    path: list[ListItem] = []
    last_holder = None
    for paragraph in list(body.iter(f"{W}p")):
        following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl"), None)
        joins = paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None or styles.is_drop_cap(paragraph)
        if joins and following is not None and following.tag == f"{W}p":
            at = len(following.findall(f"{W}pPr"))
            following[at:at] = [child for child in paragraph if child.tag != f"{W}pPr"]
            paragraph.clear()
            continue
        if re.fullmatch(r"toc \d|table of figures", styles.name(paragraph)) and _is_generated(paragraph):
            paragraph.clear()
            notes = ["The table of contents was left out."]
            continue
        has_text = text_of(paragraph).strip()
        item, label = numbering.next(paragraph) if has_text or not joins else (None, "")
        outline = styles.outline_level(paragraph)
        etree.strip_elements(paragraph, f"{W}pPr")
        if label and has_text:
            paragraph.insert(0, text_run(f"{label} "))
        if (holder := next(paragraph.iterancestors(f"{W}tc", f"{W}footnote", f"{W}endnote"), None)) is not last_holder:
            path, last_holder = [], holder
        if outline and has_text:
            style, path = f"Outline{min(outline, 6)}", []
        elif item:
            path = nested(path, item)
            style = f"Item{len(path) - 1}"
        else:
            path = [] if has_text else path
            continue
        paragraph.insert(0, properties := etree.Element(f"{W}pPr"))
        etree.SubElement(properties, f"{W}pStyle", {f"{W}val": style})
    return notes


def _is_generated(paragraph: Element) -> bool:
    """People borrow the contents' styles for ordinary text, which has no link or page number."""
    linked = value(paragraph, "hyperlink", "anchor") is not None
    return linked or (text_of(paragraph)[-1:].isdigit() and paragraph.find(f".//{W}r/{W}tab") is not None)
