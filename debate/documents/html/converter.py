"""Markdownify, with tables, links and escapes that keep the meaning."""

import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from debate.documents.document import merged_cells
from debate.documents.gallery import TOKEN
from debate.documents.html.editors import BLOCKS
from debate.documents.markdown import inner_table, literal, markdown_table

_NUMBERED = re.compile(r"\d{1,9}[.)] ")
_MARKS = {"b": ("**", "**"), "i": ("*", "*"), "s": ("~~", "~~"), "sup": ("<sup>", "</sup>"), "sub": ("<sub>", "</sub>")}
_WIDEST_TABLE = 100


def converted(page: str) -> tuple[str, list[str]]:
    """The text, and what may be misread in it."""
    converter = _Converter(heading_style="atx", bullets="-", wrap=True, wrap_width=None)
    text = converter.convert_soup(BeautifulSoup(page, "lxml", huge_tree=True))
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^[ \xa0\xad\u200b]+$", "", text))
    return text.strip() + "\n", merged_cells(converter.merged)


class _Converter(MarkdownConverter):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.merged: list[str] = []
        """Each cell that spans rows."""
        self._in_cell = False

    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        if node.name == "table":
            return f"\n\n{self._table(node)}\n\n"
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]

    def process_text(self, el: Any, parent_tags: set[str]) -> str:
        text = str(super().process_text(el, parent_tags | {"_noformat"}))  # type: ignore[misc]
        if "_noformat" in parent_tags:
            return text
        before, in_block = el.previous_sibling, el.parent.name in BLOCKS
        opens_line = in_block if before is None else before.name in ("br", *BLOCKS)
        return literal(text, opens_line=opens_line, whole=in_block and len(el.parent.contents) == 1)

    def _table(self, table: Tag) -> str:
        """The library shifts cells under a merged one, and runs a cell's paragraphs together."""
        rows = [row.extract() for row in table.find_all("tr") if row.find_parent("table") is table]
        table.name = "div"
        caption = self.process_tag(table).strip()
        is_inner = self._in_cell
        is_layout = not is_inner and _is_layout(table, rows)
        self._in_cell = not is_layout
        grid = list(self._grid(rows))
        self._in_cell = is_inner
        if is_layout:
            return "\n\n".join([caption, *(cell for row in grid for cell in row)])
        write = inner_table if is_inner else markdown_table
        return f"{caption}\n\n" + write([[re.sub(r"(?m)^#+ ", "", cell) for cell in row] for row in grid])

    def _grid(self, rows: list[Tag]) -> Iterator[list[str]]:
        taken_until: dict[int, int] = {}
        for number, row in enumerate(rows):
            cells: list[str] = []
            for cell in row.find_all(["td", "th"], recursive=False):
                while taken_until.get(len(cells), 0) > number:
                    cells.append("")
                across, down = min(_span(cell.get("colspan")), _WIDEST_TABLE), _span(cell.get("rowspan"))
                taken_until |= dict.fromkeys(range(len(cells), len(cells) + across), number + down)
                cell.name = "div"
                cells += [self.process_tag(cell).strip(), *[""] * (across - 1)]
                self.merged += [cell.get_text(" ")] if down > 1 else []
            yield cells

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only links that lead somewhere from outside the file are worth their length."""
        target = str(el.get("href", ""))
        if not re.match(r"https?://", target) or text.strip() in ("", target) or "\n" in text or TOKEN.search(text):
            return text
        target = target.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
        return text.replace(text.strip(), f"[{text.strip()}]({target})")

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """An item that carries its own number keeps it."""
        if number := _NUMBERED.match(text.strip()):
            return text.strip().replace("\n", "\n" + " " * number.end()) + "\n"
        return str(super().convert_li(el, text, parent_tags))  # type: ignore[misc]

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """The library drops a no-break space at either end, and so joins two words."""
        if "_noformat" in parent_tags or not TOKEN.sub("", text).strip():
            return text
        return text.replace(text.strip(), text.strip().join(_MARKS[el.name]), 1)

    convert_i = convert_s = convert_sup = convert_sub = convert_b


def _is_layout(table: Tag, rows: list[Tag]) -> bool:
    """A table only arranges the page if it has one cell, or holds another table and has no grid of its own."""
    cells = [row.find_all(["td", "th"], recursive=False) for row in rows]
    if sum(map(len, cells)) == 1:
        return True
    if not any(row.find("table") for row in rows):
        return False
    return table.get("role") in ("presentation", "none") or sum(len(row) > 1 for row in cells) < 2


def _span(value: Any) -> int:
    return max(int(value), 1) if re.fullmatch(r"[0-9]{1,6}", str(value)) else 1
