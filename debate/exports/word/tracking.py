"""Word's marks for tracked changes and comments."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.document import Document
from lxml import etree

from debate.exports.word.blocks import xml_safe
from debate.exports.word.passages import Element, Passage, Piece, W, above, element, parent, text_element

AUTHOR = "Spec Debate"
_HISTORY = [W + name for name in ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange", "tcPrChange", "sectPr")]
_KEPT = [
    W + name for name in ("drawing", "pict", "object", "sectPr", "footnoteReference", "endnoteReference", "fldChar")
]
_DECORATION = [W + name for name in ("vertAlign", "rStyle")]


class Unplaced(Exception):
    """The change cannot be made without risk to the file, which has not been touched."""


def properties(node: Element | None, name: str) -> list[Element]:
    """A copy of the node's formatting, if it has any, without its history."""
    copies = [] if node is None else [deepcopy(found) for found in node.findall(W + name)]
    for copy in copies:
        etree.strip_elements(copy, *_HISTORY)
    return copies


class Tracker:
    def __init__(self, document: Document) -> None:
        self._document = document
        taken = [int(id_) for id_ in document.element.xpath("//@w:id") if id_.isdigit()]
        self._ids = count(max(taken, default=0) + 10_000)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._ends: list[Element] = []
        self._insertions: set[Element] = set()

    def mark(self, name: str, *children: Element) -> Element:
        return element(name, *children, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def replace(self, passage: Passage, changes: list[tuple[int, int, str]]) -> None:
        """All of the changes, or none."""
        for start, end, _ in changes:
            inside_field = all(piece and piece.computed for piece in passage.around(start))
            if inside_field or any(piece.computed for piece in passage.between(start, end)):
                raise Unplaced
        for start, end, text in changes:
            removed = passage.between(start, end)
            self._delete(removed)
            if text:
                self._insert(passage, end, text, removed[0] if removed else None)

    def delete(self, passage: Passage) -> None:
        """The paragraph's own mark stays if it holds more than text, such as a picture."""
        self.replace(passage, [(0, len(passage.text), "")])
        line_break = passage.break_after or passage.break_before
        if line_break and not line_break.node.get(f"{W}type"):
            self._delete([line_break])
        if next(passage.paragraph.iter(f"{W}t", *_KEPT), None) is None:
            self._mark_end(passage.paragraph, "del")

    def added(self, node: Element) -> Element:
        """Mark a new paragraph, row or table as inserted."""
        for run in list(node.iter(f"{W}r")):
            self._wrap(run, "ins")
        for paragraph in node.iter(f"{W}p"):
            self._mark_end(paragraph, "ins")
        for row in node.iter(f"{W}tr"):
            self.mark_row(row, "ins")
        return node

    def mark_row(self, row: Element, name: str) -> None:
        row.get_or_add_trPr().append(self.mark(name))  # type: ignore[attr-defined]

    def comment(self, passage: Passage, span: tuple[int, int], text: str, author: str = AUTHOR) -> None:
        initials = "".join(word[0] for word in author.split())[:3]
        id_ = str(self._document.comments.add_comment(xml_safe(text), xml_safe(author), xml_safe(initials)).comment_id)
        # Word takes no comment inside a text box, and one inside a change would go when the change does.
        holders = [W + name for name in ("r", "ins", "del", "moveTo")]
        runs = [piece.run() for piece in passage.between(*span) or passage.pieces]
        first, last = ([run, *run.iterancestors(*holders)][-1] for run in (runs[0], runs[-1]))
        first.addprevious(element("commentRangeStart", id=id_))
        last.addnext(end := element("commentRangeEnd", id=id_))
        end.addnext(element("r", element("commentReference", id=id_)))

    def finish(self) -> None:
        """Word cannot remove the last paragraph mark of a cell or a document, so the one before stands in for it."""
        for mark in self._ends:
            paragraph = parent(parent(parent(mark)))
            following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
            row = above(paragraph, "tr")
            if following is not None or (row is not None and row.find(f"{W}trPr/{mark.tag}") is not None):
                continue
            parent(mark).remove(mark)
            for earlier in paragraph.itersiblings(f"{W}p", f"{W}tbl", preceding=True):
                if earlier.tag == f"{W}tbl":
                    break
                if earlier.find(f"{W}pPr/{W}rPr/{mark.tag}") is None:
                    _put_end_mark(earlier, mark)
                    if mark.tag == f"{W}ins":
                        before = (properties(earlier, "pPr") or [element("pPr")])[0]
                        etree.strip_elements(before, f"{W}rPr")
                        paragraph[0].append(self.mark("pPrChange", before))
                    break

    def _delete(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            if above(piece.node, "del") is None:
                self._wrap(piece.run(), "del")
                if piece.node.tag == f"{W}t":
                    piece.node.tag = f"{W}delText"

    def _insert(self, passage: Passage, offset: int, text: str, replaced: Piece | None) -> None:
        before, after = passage.around(offset)
        model = replaced or before or after
        looks = properties(model.run() if model else None, "rPr")
        if not replaced:
            for look in looks:  # What follows a link or a power is neither.
                etree.strip_elements(look, *_DECORATION)
        content = [node for line in text.split("\n") for node in (element("br"), text_element(line))][1:]
        insertion = self.mark("ins", element("r", *looks, *content))
        self._insertions.add(insertion)
        if before and not before.computed:
            anchor = self._way_out(before.run(), forwards=True)
            while (later := anchor.getnext()) is not None and later in self._insertions:
                anchor = later
            anchor.addnext(insertion)
        elif after and not after.computed:
            self._way_out(after.run(), forwards=False).addprevious(insertion)
        elif before and passage.break_after:
            passage.break_after.run().addprevious(insertion)
        elif before:
            passage.paragraph.append(insertion)
        elif passage.break_before:
            passage.break_before.run().addnext(insertion)
        else:
            passage.paragraph.insert(len(passage.paragraph.findall(f"{W}pPr")), insertion)

    def _way_out(self, node: Element, forwards: bool) -> Element:
        """The node beside which an insertion may stand: changes do not nest, so a colleague's is split around it."""
        while True:
            outer, rest = parent(node), list(node.itersiblings(preceding=not forwards))
            if outer.tag in (f"{W}ins", f"{W}del", f"{W}moveTo"):
                if rest:
                    half = deepcopy(outer)
                    half.set(f"{W}id", str(next(self._ids)))
                    half[:] = rest if forwards else rest[::-1]
                    outer.addnext(half) if forwards else outer.addprevious(half)
            elif outer.tag != f"{W}hyperlink" or rest:
                return node
            node = outer

    def _wrap(self, run: Element, name: str) -> None:
        run.addprevious(mark := self.mark(name))
        mark.append(run)

    def _mark_end(self, paragraph: Element, name: str) -> None:
        if paragraph.find(f"{W}pPr/{W}rPr/{W}{name}") is None:
            _put_end_mark(paragraph, mark := self.mark(name))
            self._ends.append(mark)


def _put_end_mark(paragraph: Element, mark: Element) -> None:
    """Word refuses a file whose elements are out of the schema's order."""
    settings = paragraph.get_or_add_pPr()  # type: ignore[attr-defined]
    looks = settings.find(f"{W}rPr")
    if looks is None:
        looks = settings.insert_element_before(element("rPr"), "w:sectPr", "w:pPrChange")
    looks.insert(len(looks.findall(f"{W}ins")), mark)
