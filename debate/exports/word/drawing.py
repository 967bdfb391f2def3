"""New paragraphs and tables, for a new file or to add to hers."""

from collections.abc import Iterable, Sequence
from copy import deepcopy

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Inches, Pt
from docx.text.run import Run

from debate.exports.word.blocks import Block, Row, Span, Unit
from debate.exports.word.passages import Element, W, element, text_element

_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_INDENT = 360
_TABLE_WIDTH = 9_360


def new_document(units: Sequence[Unit], title: str) -> Document:
    document = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title, "", ""
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Normal"].paragraph_format.space_after = Pt(6)
    section = document.sections[0]
    section.left_margin = section.right_margin = Inches(1)
    end, table = document.element.body[-1], None
    for unit in units:
        if isinstance(unit, Block):
            end.addprevious(new_paragraph(document, unit, links=True))
            continue
        if unit.heads_table or table is None:
            end.addprevious(table := new_table(unit))
            end.addprevious(element("p"))
        table.append(new_row(document, unit, links=True))
    return document


def new_paragraph(document: Document, block: Block, links: bool = False) -> Element:
    """In the file's own style for such a paragraph, or a likeness if it has none."""
    kind, level = block.style
    name = {"heading": f"Heading {level}", "bullet": f"List Bullet {level}".removesuffix(" 1")}.get(kind, "")
    spans, settings = block.spans, element("pPr")
    if name and name in document.styles:
        settings.append(element("pStyle", val=document.styles[name].style_id))
    elif kind == "heading":
        spans = tuple(Span(span.text, span.looks | {"bold"}) for span in spans)
        settings.extend([element("keepNext"), element("outlineLvl", val=str(level - 1))])
    elif kind == "code":
        settings.append(element("spacing", after="0"))
    elif level:
        spans = (Span("• "), *spans) if kind == "bullet" else spans
        settings.append(element("ind", left=str(_INDENT * level), hanging=str(0 if kind == "text" else _INDENT)))
    content = []
    for span, run in zip(spans, new_runs(spans), strict=True):
        if links and span.link.startswith(("https://", "http://")):
            run.get_or_add_rPr().u_val = True  # type: ignore[attr-defined]
            run = element("hyperlink", run)
            run.set(_LINK_ID, document.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, is_external=True))
        content.append(run)
    return element("p", settings, *content)


def new_runs(spans: Iterable[Span], looks: Sequence[Element] = ()) -> list[Element]:
    runs: list[Element] = []
    for span in spans:
        run = Run(element("r", *map(deepcopy, looks), text_element(span.text)), None)  # type: ignore[arg-type]
        for look in span.looks - {"code"}:
            setattr(run.font, "superscript" if look == "raised" else look, True)
        if "code" in span.looks:
            run.font.name = "Consolas"
        runs.append(run.element)
    return runs


def new_table(head: Row) -> Element:
    sides = ("top", "left", "bottom", "right", "insideH", "insideV")
    borders = element("tblBorders", *(element(side, val="single", sz="4", color="999999") for side in sides))
    columns = (element("gridCol", w=str(_TABLE_WIDTH // len(head.cells))) for _ in head.cells)
    settings = element("tblPr", element("tblW", w="5000", type="pct"), borders)
    return element("tbl", settings, element("tblGrid", *columns))


def new_row(document: Document, row: Row, links: bool = False) -> Element:
    cells = ([new_paragraph(document, block, links) for block in cell] or [element("p")] for cell in row.cells)
    made = element("tr", *(element("tc", *paragraphs) for paragraphs in cells))
    if row.heads_table:
        for run in made.iter(f"{W}r"):
            run.get_or_add_rPr().get_or_add_b()  # type: ignore[attr-defined]
    return made
