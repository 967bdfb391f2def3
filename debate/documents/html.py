"""HTML as Markdown: saved pages, Confluence's "Word" export, the clipboard, and what Word files become first."""

import email
import re
from collections.abc import Iterator
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import CData, Comment, Declaration, ProcessingInstruction
from markdownify import MarkdownConverter

from debate.documents.document import DEEPEST_NESTING, Document, check_elements, omitted, omitted_pictures
from debate.documents.tables import markdown_table
from debate.errors import Refused, TooLarge
from debate.text.decoding import decoded

_NUMBERED = re.compile(r"\d{1,9}[.)] ")
_BLOCKS = ["p", "div", "table", "ul", "ol", "h1", "h2", "h3", "h4", "h5", "h6"]
_LOOKS = {
    "s": re.compile(r"text-decoration[\w-]*:[^;]*line-through"),
    "b": re.compile(r"(?<![\w-])font-weight:\s*(?:bold|[6-9]00)"),
}
_WIDEST_TABLE = 100


def read_html(data: bytes) -> Document:
    check_elements(data)
    html, notes = decoded(data)
    text, left_out = to_markdown(html)
    return Document(text, "html", (*notes, *left_out))


def read_web_archive(data: bytes) -> Document:
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return read_html(page)
    raise Refused("This export has no page in it. Export it again, or paste its text.")


def to_markdown(html: str) -> tuple[str, list[str]]:
    """The text, and what was left out of it."""
    soup = BeautifulSoup(re.sub(r"<!\[(?:if [^\]]*|endif)\]>", "", html), "lxml", huge_tree=True)
    _check_nesting(soup)
    for node in list(soup.descendants):
        if isinstance(node, Comment | CData | Declaration | ProcessingInstruction):
            node.extract()
    _remove(soup, "title, script, style, template, xml")
    for emoji in soup.select("img.emoticon[alt], img.emoji[alt]"):
        emoji.replace_with(str(emoji["alt"]))
    notes = omitted_pictures(_remove(soup, "img, svg, canvas"))
    notes += omitted(_remove(soup, "iframe, video, audio, object"), "embedded item")
    _restore_word_lists(soup)
    _restore_structure(soup)
    converter = _Converter(
        heading_style="atx", bullets="-", escape_asterisks=False, escape_underscores=False, wrap=True, wrap_width=None,
        sup_symbol="<sup>",
    )  # fmt: skip
    text = re.sub(r"(?m)^[ \xa0\xad\u200b]+$", "", converter.convert_soup(soup))
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n", notes


def _check_nesting(soup: BeautifulSoup) -> None:
    level: list[Tag] = [soup]
    for _ in range(DEEPEST_NESTING):
        level = [child for tag in level for child in tag.children if isinstance(child, Tag)]
    if level:
        raise TooLarge(f"This file is nested more than {DEEPEST_NESTING} levels deep. Paste it as plain text instead.")


def _remove(soup: BeautifulSoup, selector: str) -> int:
    return len([tag.extract() for tag in soup.select(selector)])


def _restore_word_lists(soup: BeautifulSoup) -> None:
    """Word writes a list as paragraphs, with the level in a style and the bullet as text."""
    lists: list[Tag] = []
    for item in soup.find_all("p"):
        level = re.search(r"mso-list:\s*l\d+ level(\d)", str(item.get("style")))
        if not level:
            lists = []
            continue
        if marker := item.find(style=re.compile(r"mso-list:\s*Ignore")):
            label = marker.get_text().strip()
            marker.replace_with(f"{label} " if len(label) > 1 or label.isdigit() else "")
        if lists and item.find_previous_sibling() is not lists[0]:
            lists = []
        del lists[max(int(level[1]), 1) :]
        if len(lists) < max(int(level[1]), 1):
            inner = soup.new_tag("ul")
            lists[-1].append(inner) if lists else item.insert_before(inner)
            lists.append(inner)
        item.name = "li"
        lists[-1].append(item)


def _restore_structure(soup: BeautifulSoup) -> None:
    """Editors say with styles and siblings what Markdown needs said with tags and nesting."""
    for tag in soup.find_all(["b", "strong", "i", "em"]):
        # Google Docs wraps all that is copied in a <b> that is not bold.
        if tag.find(_BLOCKS) or re.search(r"font-weight:\s*normal", str(tag.get("style"))):
            tag.unwrap()
    for span in soup.find_all("span", style=True):
        span.name = next((name for name, look in _LOOKS.items() if look.search(str(span["style"]))), "span")
    for bold in soup.select(":is(h1, h2, h3, h4, h5, h6, b, strong) :is(b, strong)"):
        bold.unwrap()
    for inner in soup.select(":is(ul, ol) > :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    for box in soup.select("input[type=checkbox]"):
        box.replace_with("[x] " if box.has_attr("checked") else "[ ] ")


class _Converter(MarkdownConverter):
    def process_tag(self, node: Tag, parent_tags: set[str] | None = None) -> str:
        if node.name == "table":
            return f"\n\n{self._table(node)}\n\n"
        return str(super().process_tag(node, parent_tags))  # type: ignore[misc]

    def _table(self, table: Tag) -> str:
        """The library shifts cells under a merged one, and runs a cell's paragraphs together."""
        rows = [row.extract() for row in table.find_all("tr") if row.find_parent("table") is table]
        table.name = "div"
        caption = self.process_tag(table).strip()
        grid = list(self._grid(rows))
        # A table of one cell, or with a table inside, is page layout.
        if sum(map(len, grid)) == 1 or any("\n| --- " in cell for row in grid for cell in row):
            return "\n\n".join([caption, *(cell for row in grid for cell in row)])
        return f"{caption}\n\n" + markdown_table([[re.sub(r"(?m)^#+ ", "", cell) for cell in row] for row in grid])

    def _grid(self, rows: list[Tag]) -> Iterator[list[str]]:
        taken_until: dict[int, int] = {}
        for number, row in enumerate(rows):
            cells: list[str] = []
            for cell in row.find_all(True, recursive=False):
                while taken_until.get(len(cells), 0) > number:
                    cells.append("")
                across, down = _span(cell.get("colspan")), _span(cell.get("rowspan"))
                taken_until |= dict.fromkeys(range(len(cells), len(cells) + across), number + down)
                cell.name = "div"
                cells += [self.process_tag(cell).strip(), *[""] * (across - 1)]
            yield cells

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """Only links that lead somewhere from outside the file are worth their length."""
        target = str(el.get("href", ""))
        if not re.match(r"https?://", target) or text.strip() in ("", target) or "\n" in text:
            return text
        target = target.replace(" ", "%20").replace("(", "%28").replace(")", "%29")
        return text.replace(text.strip(), f"[{text.strip()}]({target})")

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        """An item that carries its own number keeps it."""
        if el.parent and el.parent.name == "ul" and (number := _NUMBERED.match(text.strip())):
            return text.strip().replace("\n", "\n" + " " * number.end()) + "\n"
        return str(super().convert_li(el, text, parent_tags))  # type: ignore[misc]

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n{text.strip()}\n\n"

    convert_details = convert_header = convert_footer = convert_aside = convert_figure = convert_summary

    def convert_strike(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return str(self.convert_s(el, text, parent_tags))  # type: ignore[attr-defined]


def _span(value: Any) -> int:
    return min(max(int(value), 1), _WIDEST_TABLE) if re.fullmatch(r"[0-9]{1,6}", str(value)) else 1
