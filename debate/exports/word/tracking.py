"""Word's marks for tracked changes and comments."""

from collections.abc import Iterable
from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from docx.document import Document
from docx.text.run import Run
from lxml import etree

from debate.documents.symbols import from_symbol_font
from debate.documents.word.parts import MATH, Element, W, value
from debate.documents.word.styles import Styles
from debate.exports.word.blocks import Span, xml_safe
from debate.exports.word.drawing import new_runs
from debate.exports.word.passages import PICTURES, Passage, Piece, Unplaced, above, element, parent
from debate.exports.word.placed import Change

AUTHOR = "Spec Debate"
_HISTORY = [
    W + name
    for name in ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange", "tcPrChange", "cellIns", "cellDel")
]
_ITS_OWN = [W + name for name in ("sectPr", "framePr", "strike", "dstrike", "vanish", "vertAlign", "position")]
"""What new text must not take from the text beside it."""
_KEPT = [*PICTURES, f"{MATH}oMath", f"{W}sectPr", f"{W}fldChar"]


def properties(node: Element | None, name: str) -> list[Element]:
    """A copy of the node's formatting, if it has any, as far as new text may share it."""
    copies = [] if node is None else [deepcopy(found) for found in node.findall(W + name)]
    for copy in copies:
        etree.strip_elements(copy, *_HISTORY, *_ITS_OWN)
    return copies


def plain_looks(run: Element | None) -> list[Element]:
    """The run's looks, less those that the spec states for itself, and less a font that draws signs for letters."""
    looks = properties(run, "rPr")
    for look in looks:
        is_symbol = from_symbol_font("a", value(look, "rFonts", "ascii") or "") != "a"
        etree.strip_elements(look, *(W + name for name in ("b", "bCs", "i", "iCs", *["rFonts"] * is_symbol)))
    return looks


class Tracker:
    def __init__(self, document: Document, styles: Styles) -> None:
        self._document, self._styles = document, styles
        taken = [int(id_) for id_ in document.element.xpath("//@w:id") if id_.isdigit()]
        self._ids = count(max(taken, default=0) + 10_000)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._ends: list[Element] = []
        self._insertions: set[Element] = set()

    def mark(self, name: str, *children: Element) -> Element:
        return element(name, *children, id=str(next(self._ids)), author=AUTHOR, date=self._date)

    def replace(self, passage: Passage, changes: list[Change]) -> None:
        """All of the changes, or none."""
        for start, end, _ in changes:
            inside_field = all(piece and piece.computed for piece in passage.around(start))
            if inside_field or any(piece.computed for piece in passage.between(start, end)):
                raise Unplaced
        for start, end, spans in changes:
            removed = passage.between(start, end)
            self._delete(removed)
            if spans:
                self._insert(passage, end, spans, removed[0] if removed else None)

    def delete(self, passage: Passage) -> None:
        """The paragraph's own mark stays if it holds more than text, such as a picture."""
        self.replace(passage, [(0, len(passage.text), [])])
        line_break = passage.break_after or passage.break_before
        if line_break and not line_break.node.get(f"{W}type"):
            self._delete([line_break])
        left = [Piece(node, "") for node in passage.paragraph.iter(f"{W}t")]
        shows = any("hidden" not in self._styles.looks(parent(p.node)) and (p.node.text or "").strip() for p in left)
        if not shows and next(passage.paragraph.iter(*_KEPT), None) is None:
            self._delete(left)  # Hidden text, such as a requirement's id, goes with its paragraph.
            self._mark_end(passage.paragraph, "del")

    def added(self, node: Element) -> Element:
        """Mark a new paragraph, row or table as inserted."""
        for run in list(node.iter(f"{W}r")):
            self._insertions.add(self._wrap(run, "ins"))
        for paragraph in node.iter(f"{W}p"):
            self._mark_end(paragraph, "ins")
        for row in node.iter(f"{W}tr"):
            self.mark_row(row, "ins")
        return node

    def mark_row(self, row: Element, name: str) -> None:
        settings = row.get_or_add_trPr()  # type: ignore[attr-defined]
        if settings.find(W + name) is None:
            settings.insert_element_before(self.mark(name), "w:trPrChange")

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
        for run in (run for insertion in self._insertions for run in insertion):
            font, looks = Run(run, None).font, self._styles.looks(run)  # type: ignore[arg-type]
            # The paragraph's style may strike out or hide all that is in it.
            if "strike" in looks and not font.strike:
                font.strike = font.double_strike = False
            if "hidden" in looks:
                font.hidden = False
        for mark in self._ends:
            self._settle_end(mark)

    def _settle_end(self, mark: Element) -> None:
        """Word cannot remove the last paragraph mark of a cell or a document, so the one before stands in for it."""
        paragraph = parent(parent(parent(mark)))
        following, row = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None), above(paragraph, "tr")
        if (following is not None and following.tag != f"{W}tbl") or _has(row, f"{W}trPr/{mark.tag}"):
            return
        siblings = paragraph.itersiblings(f"{W}p", f"{W}tbl", preceding=True)
        earlier = next((node for node in siblings if not _has(node, f"{W}pPr/{W}rPr/{mark.tag}")), None)
        after_table = earlier is not None and earlier.tag == f"{W}tbl"
        if following is not None:
            if after_table and mark.tag == f"{W}del":  # Word joins tables that touch.
                parent(mark).remove(mark)
            return
        parent(mark).remove(mark)
        if earlier is not None and not after_table:
            _put_end_mark(earlier, mark)
            # Once the two are joined, the last one's mark gives the text above it its looks.
            own, others = (_settings_of(node) for node in (paragraph, earlier))
            if mark.tag == f"{W}del":
                paragraph[0][:] = [*others, *paragraph[0].findall(f"{W}rPr")]
            etree.strip_elements(paragraph[0], f"{W}pPrChange")
            paragraph[0].append(self.mark("pPrChange", own if mark.tag == f"{W}del" else others))

    def _delete(self, pieces: Iterable[Piece]) -> None:
        for piece in pieces:
            if above(piece.node, "del") is None:
                self._wrap(piece.run(), "del")
                if piece.node.tag == f"{W}t":
                    piece.node.tag = f"{W}delText"

    def _insert(self, passage: Passage, offset: int, spans: list[Span], replaced: Piece | None) -> None:
        before, after = passage.around(offset)
        model = replaced or before or after
        looks = plain_looks(model.run() if model else None)
        if not replaced or replaced.looks:
            for look in looks:  # What follows a link is no link, and a style may bring a look of its own.
                etree.strip_elements(look, f"{W}rStyle")
        insertion = self.mark("ins", *new_runs(spans, looks))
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

    def _wrap(self, run: Element, name: str) -> Element:
        run.addprevious(mark := self.mark(name))
        mark.append(run)
        return mark

    def _mark_end(self, paragraph: Element, name: str) -> None:
        if paragraph.find(f"{W}pPr/{W}rPr/{W}{name}") is None:
            _put_end_mark(paragraph, mark := self.mark(name))
            self._ends.append(mark)


def _settings_of(paragraph: Element) -> Element:
    settings = (properties(paragraph, "pPr") or [element("pPr")])[0]
    etree.strip_elements(settings, f"{W}rPr")
    return settings


def _has(node: Element | None, path: str) -> bool:
    return node is not None and node.find(path) is not None


def _put_end_mark(paragraph: Element, mark: Element) -> None:
    """Word refuses a file whose elements are out of the schema's order."""
    settings = paragraph.get_or_add_pPr()  # type: ignore[attr-defined]
    looks = settings.find(f"{W}rPr")
    if looks is None:
        looks = settings.insert_element_before(element("rPr"), "w:sectPr", "w:pPrChange")
    looks.insert(len(looks.findall(f"{W}ins")), mark)
