"""Markdown cut into the pieces that Word knows: paragraphs, and table rows of them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from markdown_it.token import Token

from debate.documents.markdown import INNER_CELL, INNER_LINE
from debate.documents.nesting import ListItem, nested
from debate.text.markdown import parser

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TAG = re.compile(r"(<br\s*/?>|</?su[bp]>)")
_SPACES = re.compile(r"(?P<indent>\s{2,}(?=[-•◦] |\d+[.)] )|^\xa0{2,})|\s{2,}|\n")
_LOOKS = {"strong": "bold", "em": "italic", "s": "strike"}
_WRAPPED_AT = 60
MEANINGFUL = frozenset({"strike", "raised", "lowered"})
PICTURE = "\ufffc"
"""Stands for a picture, in the spec and in her file alike."""


@dataclass(frozen=True)
class Span:
    text: str
    looks: frozenset[str] = frozenset()
    link: str = ""


@dataclass(frozen=True, eq=False)
class Block:
    spans: tuple[Span, ...]
    style: tuple[str, int]
    """Heading, bullet, number, code, cell, picture or text, and its level."""
    lines: range

    @cached_property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def blocks(self) -> list["Block"]:
        return [self]


@dataclass(frozen=True, eq=False)
class Row:
    head: "Row | None"
    """The first row of its table, unless it is that row."""
    lines: range
    cells: list[list["Unit"]] = field(default_factory=list)
    """A cell holds paragraphs, and the rows of any table within it."""

    @property
    def heads_table(self) -> bool:
        return self.head is None

    @property
    def style(self) -> tuple[str, int]:
        return "row", len(self.cells)

    @cached_property
    def text(self) -> str:
        return " | ".join(" ".join(unit.text for unit in cell) for cell in self.cells)

    @property
    def blocks(self) -> list[Block]:
        return [block for cell in self.cells for block in blocks_of(cell)]


Unit = Block | Row


def xml_safe(text: str) -> str:
    return _NOT_XML.sub(" ", text)


def blocks_of(units: Iterable[Unit]) -> list[Block]:
    return [block for unit in units for block in unit.blocks]


def units_of(markdown: str) -> list[Unit]:
    units: list[Unit] = []
    lists: list[tuple[str, int]] = []
    style, number, row = ("text", 0), "", None
    for token in parser().parse(xml_safe(markdown)):
        lines = range(*token.map) if token.map else range(0)
        match token.type:
            case "bullet_list_open" | "ordered_list_open":
                lists.append(("", 0))
            case "bullet_list_close" | "ordered_list_close":
                lists.pop()
            case "list_item_open" if token.info:
                # A list may be typed 1, 1, 1.
                typed, shown = lists[-1]
                lists[-1] = token.info, shown + 1 if token.info == typed else int(token.info)
                style, number = ("number", len(lists)), f"{lists[-1][1]}{token.markup} "
            case "list_item_open":
                style, number = ("bullet", len(lists)), ""
            case "heading_open":
                style = "heading", int(token.tag[1])
            case "tr_open":
                units.append(row := Row(row and (row.head or row), lines))
            case "table_close":
                row = None
            case "inline" if row:
                row.cells.append(_cell(_lines(token), row.lines))
            case "inline":
                for spans in _lines(token):
                    style, number = (("picture", 0), "") if spans[0].text == PICTURE else (style, number)
                    units.append(Block((Span(number), *spans) if number else spans, style, lines))
                    style, number = ("text", len(lists)), ""
            case "fence" | "code_block":
                code = (line.rstrip() for line in token.content.split("\n"))
                units += [Block((Span(line, frozenset({"code"})),), ("code", 0), lines) for line in code if line]
        if token.type in ("heading_close", "list_item_close", "bullet_list_close", "ordered_list_close"):
            style, number = ("text", len(lists)), ""
    return units


def _cell(content: Iterable[tuple[Span, ...]], lines: range) -> list[Unit]:
    """An indent gives a line its level, and a line with bars in it is a row of an inner table."""
    units: list[Unit] = []
    path: list[ListItem] = []
    for spans in content:
        text = "".join(span.text for span in spans)
        if len(cells := _split(spans, f"(?<!{INNER_CELL}){INNER_CELL}(?!{INNER_CELL})")) > 1:
            head = units[-1].head or units[-1] if units and isinstance(units[-1], Row) else None
            shallower = (
                [replace(span, text=re.sub(f"{INNER_CELL}({INNER_CELL}*)", r"\1", span.text)) for span in cell]
                for cell in cells
            )
            units.append(Row(head, lines, [_cell(_split(cell, f"{INNER_LINE} ?"), lines) for cell in shallower]))
        elif text.strip():
            indent = len(text) - len(text.lstrip())
            path = nested(path, ListItem("", indent if indent > 1 else 0, None))
            units.append(Block(_stripped(spans), ("cell", len(path) - 1), lines))
    return units


def _split(spans: Iterable[Span], separator: str) -> list[tuple[Span, ...]]:
    parts: list[tuple[Span, ...]] = [()]
    for span in spans:
        first, *others = (replace(span, text=text) for text in re.split(separator, span.text))
        parts[-1:] = [(*parts[-1], first), *((other,) for other in others)]
    return parts


def _stripped(spans: tuple[Span, ...]) -> tuple[Span, ...]:
    written = [at for at, span in enumerate(spans) if span.text.strip()]
    kept = list(spans[written[0] : written[-1] + 1])
    kept[0] = replace(kept[0], text=kept[0].text.lstrip())
    kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip())
    return tuple(kept)


def _lines(inline: Token) -> Iterator[tuple[Span, ...]]:
    lines: list[list[Span]] = [[]]
    pen, source = Span(""), iter(inline.content.split("\n"))
    starred: list[bool] = []
    for token in inline.children or []:
        if token.tag in ("em", "strong") and token.nesting > 0:
            # In hours*rate*2, the stars multiply.
            starred.append(bool(lines[-1] and re.fullmatch(r"[A-Za-z0-9)]", lines[-1][-1].text[-1:])))
        if token.tag in ("em", "strong") and (starred[-1] if token.nesting > 0 else starred.pop()):
            lines[-1].append(replace(pen, text=token.markup))
        elif token.tag in _LOOKS:
            pen = replace(pen, looks=pen.looks ^ {_LOOKS[token.tag]})
        elif token.tag == "a":
            pen = replace(pen, link=str(token.attrs.get("href", "")))
        elif token.tag == "br":
            above = next(source, "")
            if token.type == "softbreak" and len(above) > _WRAPPED_AT and not above.endswith(tuple(".:!?。：！？")):
                lines[-1].append(replace(pen, text=" "))
            else:
                lines.append([])
        elif token.type == "image":
            lines[-1].append(replace(pen, text=f"[Picture: {token.content or token.attrs['src']}]"))
        elif token.type == "code_inline":
            lines[-1].append(Span(token.content, pen.looks | {"code"}, pen.link))
        else:
            for part in filter(None, _TAG.split(xml_safe(token.content))):
                if not _TAG.fullmatch(part):
                    lines[-1].append(replace(pen, text=_SPACES.sub(lambda run: run["indent"] or " ", part)))
                elif "su" in part:
                    look = {"raised" if "sup" in part else "lowered"}
                    pen = replace(pen, looks=pen.looks - look if "/" in part else pen.looks | look)
                else:
                    lines.append([])
    for line in lines:
        words = tuple(replace(span, text=span.text.replace(PICTURE, "")) for span in line)
        if any(span.text.strip() for span in words):
            yield words
        elif any(PICTURE in span.text for span in line):
            yield (Span(PICTURE),)
