"""New paragraphs and tables, for a new file or to add to hers."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Inches, Pt
from docx.text.run import Run

from debate.documents.word.parts import Element, W, value
from debate.exports.word.blocks import Block, Row, Span, Unit
from debate.exports.word.passages import element, text_element

_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_WORDS_SETTINGS = "http://schemas.microsoft.com/office/word"
_SWITCHES = {"raised": "superscript", "lowered": "subscript"}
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
    # The template is from before Word 2013, which would open it in Compatibility Mode.
    settings = document.settings.element.find(f"{W}compat")
    settings[:] = [element("compatSetting", name="compatibilityMode", uri=_WORDS_SETTINGS, val="15")]
    style_ids = style_ids_of(document)
    end, table = document.element.body[-1], None
    for unit in units:
        if isinstance(unit, Block):
            end.addprevious(new_paragraph(style_ids, unit, document))
            continue
        if unit.heads_table or table is None:
            end.addprevious(table := new_table(unit))
            end.addprevious(element("p"))
        table.append(new_row(style_ids, unit, document))
    return document


def style_ids_of(document: Document) -> dict[str, str]:
    """By name, in small letters. The library searches all the styles each time that it is asked for one."""
    styles = document.styles.element.iter(f"{W}style")
    return {(value(style, "name") or "").lower(): style.get(f"{W}styleId", "") for style in styles}


def new_paragraph(style_ids: dict[str, str], block: Block, linked_in: Document | None = None) -> Element:
    """In the file's own style for such a paragraph, or a likeness if it has none."""
    kind, level = block.style
    name = {"heading": f"heading {level}", "bullet": f"list bullet {level}".removesuffix(" 1")}.get(kind, "")
    spans, settings = block.spans, element("pPr")
    if name and name in style_ids:
        settings.append(element("pStyle", val=style_ids[name]))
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
        if linked_in and span.link.startswith(("https://", "http://")):
            run.get_or_add_rPr().u_val = True  # type: ignore[attr-defined]
            run = element("hyperlink", run)
            run.set(_LINK_ID, _link_id(linked_in, span.link))
        content.append(run)
    return element("p", settings, *content)


def _link_id(document: Document, address: str) -> str:
    """The library's own way looks through every earlier link."""
    id_ = f"link{len(document.part.rels)}"
    document.part.rels.add_relationship(RELATIONSHIP_TYPE.HYPERLINK, address, id_, is_external=True)
    return id_


def new_runs(spans: Iterable[Span], looks: Sequence[Element] = ()) -> list[Element]:
    runs: list[Element] = []
    for span in spans:
        content = [node for line in span.text.split("\n") for node in (element("br"), text_element(line))][1:]
        run = Run(element("r", *map(deepcopy, looks), *content), None)  # type: ignore[arg-type]
        for look in span.looks - {"code"}:
            setattr(run.font, _SWITCHES.get(look, look), True)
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


def new_row(style_ids: dict[str, str], row: Row, linked_in: Document | None = None, inner: bool = False) -> Element:
    made = element("tr", *(_new_cell(style_ids, cell, linked_in) for cell in row.cells))
    if row.heads_table and not inner:
        for run in made.iter(f"{W}r"):
            run.get_or_add_rPr().get_or_add_b()  # type: ignore[attr-defined]
    return made


def _new_cell(style_ids: dict[str, str], units: Sequence[Unit], linked_in: Document | None) -> Element:
    cell = element("tc")
    has_sub_list = any(unit.style == ("cell", 1) for unit in units)
    for unit in units:
        if isinstance(unit, Row):
            if unit.heads_table:
                cell.append(new_table(unit))
            cell[-1].append(new_row(style_ids, unit, linked_in, inner=True))
            continue
        first, *rest = unit.spans
        if has_sub_list and first.text.startswith("- "):  # A typed dash would lose its level when read again.
            unit = Block((replace(first, text=first.text[2:]), *rest), ("bullet", unit.style[1] + 1), unit.lines)
        cell.append(new_paragraph(style_ids, unit, linked_in))
    if not units or isinstance(units[-1], Row):
        cell.append(element("p"))  # Word needs a paragraph at the end of each cell.
    return cell
