"""HTML as Markdown: saved pages, Confluence's "Word" export, the clipboard, and what Word files become first."""

import email
import re

import css_inline
from lxml import etree, html

from debate.documents.document import DEEPEST_NESTING, MOST_TAGS, Document, check_elements, check_length
from debate.documents.gallery import Gallery
from debate.documents.html.converter import converted
from debate.documents.html.editors import as_shown
from debate.documents.html.lists import restore_lists
from debate.documents.symbols import Element
from debate.errors import Refused, TooLarge
from debate.text.decoding import decoded

_UNSEEN = ("title", "script", "style", "template", "xml")
_LITTER = re.compile(r"<!\[(?:if [^\]]*|endif)\]>|[\x00-\x08\x0b\x0c\x0e-\x1f\ufeff\ufffe\uffff]")


def read_html(data: bytes, gallery: Gallery) -> Document:
    check_elements(data, MOST_TAGS)
    source, notes = decoded(data)
    text, left_out = to_markdown(source, gallery)
    return Document(text, "html", (*notes, *left_out))


def read_web_archive(data: bytes, gallery: Gallery) -> Document:
    page = None
    files: dict[str, bytes] = {}
    for part in email.message_from_bytes(data).walk():
        if not isinstance(content := part.get_payload(decode=True), bytes):
            continue
        if page is None and part.get_content_type() == "text/html":
            page = content
        # A page names a part by its id, by its whole address, or by the end of that.
        steps = str(part.get("Content-Location", "")).split("/")
        files |= dict.fromkeys(["/".join(steps), "/".join(steps[-2:]), steps[-1]], content) if steps[-1] else {}
        files[f"cid:{str(part.get('Content-ID', '')).strip('<>')}"] = content
    if page is None:
        raise Refused("This export has no page in it. Export it again, or paste its text.")
    gallery.files, gallery.folder = files, ""
    return read_html(page, gallery)


def to_markdown(source: str, gallery: Gallery) -> tuple[str, list[str]]:
    """The text, and what was left out of it."""
    page = _parsed(source := _LITTER.sub("", source))
    sheets = "".join(sheet.text or "" for sheet in page.iter("style"))
    etree.strip_elements(page, *_UNSEEN, with_tail=False)
    # The rest is the slow part, so a page with too much text is refused before it.
    check_length(len(" ".join(etree.tostring(page, encoding="unicode", method="text").split())))
    if sheets:
        page = _parsed(css_inline.inline(source, link_tags="remove"))
        etree.strip_elements(page, *_UNSEEN, with_tail=False)
    restore_lists(page, sheets)
    notes = as_shown(page, gallery)
    text, doubts = converted(etree.tostring(page, encoding="unicode", method="html"))
    return text, [*notes, *doubts]


def _parsed(source: str) -> Element:
    parser = html.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    page: Element | None = etree.fromstring(source.encode(errors="replace"), parser)
    if page is None:
        return etree.Element("html")
    level = [page]
    for _ in range(DEEPEST_NESTING):
        level = [child for node in level for child in node]
    if level:
        raise TooLarge(f"This file is nested more than {DEEPEST_NESTING} levels deep. Paste it as plain text instead.")
    return page
