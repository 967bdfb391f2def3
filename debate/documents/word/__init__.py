"""Word files. Mammoth converts them, after a pass that rewrites what it would drop without a word."""

import io
import re
from zipfile import ZipFile

import mammoth
from lxml import etree

from debate.documents.document import Document, check_elements, omitted, omitted_pictures
from debate.documents.html import to_markdown
from debate.documents.word.styles import Element, Numbering, Styles, W, value
from debate.errors import TooLarge

_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_STRICT = {
    b"http://purl.oclc.org/ooxml/wordprocessingml/main": W[1:-1].encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/math": _MATH[1:-1].encode(),
}
_STYLE_MAP = "\n".join(
    [
        *(f"p.Outline{level} => h{level}:fresh" for level in range(1, 7)),
        *(f"p.Item{depth} => {'ul > li > ' * depth}ul > li:fresh" for depth in range(9)),
        "p => p:fresh",
    ]
)


def read_word(archive: ZipFile) -> Document:
    names = archive.namelist()
    main = next(name for name in names if re.fullmatch(r"word/document\d*\.xml", name))
    body = _part(archive, main)
    styles = Styles(_part(archive, "word/styles.xml"))
    notes = _simplify(body)
    notes += _restyle(body, styles, Numbering(_part(archive, "word/numbering.xml"), styles))
    notes += omitted(len(_part(archive, "word/comments.xml").findall(f"{W}comment")), "comment")
    margins = (_part(archive, name) for name in names if re.fullmatch(r"word/(?:header|footer)\d*\.xml", name))
    if any(text.text and text.text.strip() for margin in margins for text in margin.iter(f"{W}t")):
        notes.append("Page headers and footers were left out.")

    simplified = io.BytesIO()
    with ZipFile(simplified, "w") as copy:
        for name in dict.fromkeys(names):
            if name.endswith((".xml", ".rels")):
                copy.writestr(name, etree.tostring(body) if name == main else archive.read(name))
    html = mammoth.convert_to_html(
        simplified, style_map=_STYLE_MAP, include_embedded_style_map=False, convert_image=lambda image: []
    ).value
    html = re.sub(r' <a href="#(?:foot|end)note-ref-\d+">↑</a>', "", html)
    html = re.sub(r'<sup>(<a href="#(?:foot|end)note-[^>]*>\[\d+\]</a>)</sup>', r"\1", html)
    return Document(to_markdown(html)[0], "word", tuple(notes))


def _part(archive: ZipFile, name: str) -> Element:
    if name not in archive.namelist():
        return etree.Element("missing")
    check_elements(data := archive.read(name))
    for strict, usual in _STRICT.items():
        data = data.replace(strict, usual)
    try:
        return etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise TooLarge("This file is nested more than 256 levels deep. Paste its text instead.") from None
        raise


def _simplify(body: Element) -> list[str]:
    """Leave only paragraphs, tables and runs, and say what had to go."""
    notes = []
    for choices in list(body.iter(_CHOICES)):
        del choices[1:]  # The same drawing again, for older programs.
    if body.find(f".//{W}del") is not None or body.find(f".//{W}ins") is not None:
        notes.append("Tracked changes were read as if accepted.")
    etree.strip_elements(body, f"{W}moveFrom", f"{W}rt", f"{W}rubyPr")
    for formula in list(body.iter(f"{_MATH}oMath")):
        text = " ".join(part.text or "" for part in formula.iter(f"{_MATH}t"))
        formula.clear()
        formula.append(_run(text))
        notes.append("Equations lost their layout, such as fractions and powers.")
    drawings = [
        drawing
        for drawing in body.iter(f"{W}drawing", f"{W}pict", f"{W}object")
        if next(drawing.iterancestors(f"{W}del"), None) is None
    ]
    pictures = sum(drawing.find(f".//{W}txbxContent") is None for drawing in drawings)
    for drawing in reversed(drawings):
        if (paragraph := next(drawing.iterancestors(f"{W}p"), None)) is not None:
            for block in reversed([block for box in drawing.iter(f"{W}txbxContent") for block in box]):
                paragraph.addnext(block)
    etree.strip_elements(body, f"{W}drawing", f"{W}pict", f"{W}object")
    wrappers = [f"{W}{name}" for name in ("fldSimple", "ruby", "rubyBase", "dir", "bdo")]
    etree.strip_tags(body, *wrappers, f"{_MATH}oMath", f"{_MATH}oMathPara", _CHOICES, "{*}Choice")
    for stop in body.iter(f"{W}cr", f"{W}br"):
        stop.tag = f"{W}br"
        stop.attrib.clear()  # Mammoth joins the words on either side of a page break.
    embedded = omitted(len(body.findall(f".//{W}altChunk")), "embedded document")
    return [*omitted_pictures(pictures), *embedded, *dict.fromkeys(notes)]


def _restyle(body: Element, styles: Styles, numbering: Numbering) -> list[str]:
    """Name each paragraph's part outright, and write out its automatic number, by which the text refers to it."""
    notes = []
    shallowest = None
    for paragraph in list(body.iter(f"{W}p")):
        if paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None:
            continue
        name = styles.name(paragraph)
        if re.fullmatch(r"toc \d|table of figures", name) and _is_generated(paragraph):
            paragraph.clear()
            notes = ["The table of contents was left out."]
            continue
        depth, label = numbering.next(paragraph)
        outline = styles.outline_level(paragraph)
        has_text = any((text.text or "").strip() for text in paragraph.iter(f"{W}t"))
        etree.strip_elements(paragraph, f"{W}pPr")
        if label and has_text:
            paragraph.insert(0, _run(f"{label} "))
        if outline and has_text:
            style, shallowest = f"Outline{min(outline, 6)}", None
        elif depth is not None:
            shallowest = depth if shallowest is None else min(shallowest, depth)
            style = f"Item{depth - shallowest}"
        else:
            shallowest = None
            continue
        paragraph.insert(0, properties := etree.Element(f"{W}pPr"))
        etree.SubElement(properties, f"{W}pStyle", {f"{W}val": style})
    return notes


def _is_generated(paragraph: Element) -> bool:
    """People borrow the contents' styles for ordinary text, which has no link or page number."""
    last = "".join(text.text or "" for text in paragraph.iter(f"{W}t"))[-1:]
    linked = value(paragraph, "hyperlink", "anchor") is not None
    return linked or (last.isdigit() and paragraph.find(f".//{W}r/{W}tab") is not None)


def _run(text: str) -> Element:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run
