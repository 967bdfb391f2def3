"""Writes the difference between two drafts into a Word file, as tracked changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import TypeVar

from docx.document import Document

from debate.documents.word.parts import Element, W, text_of, value
from debate.exports.word.blocks import PICTURE, Block, Row, Span, Unit, blocks_of
from debate.exports.word.drawing import new_paragraph, new_row, new_runs, new_table, style_ids_of
from debate.exports.word.matching import paired, solid
from debate.exports.word.passages import Passage, Unplaced, above, element, parent
from debate.exports.word.placed import Places, changes_in, drawn_label, is_same, without
from debate.exports.word.tracking import Tracker, plain_looks, properties

U = TypeVar("U", bound=Unit)
_REWORDED = 0.4
_LIST_MARK = re.compile(r"(?:-|\d+[.)]) ")


@dataclass(frozen=True)
class Leftover:
    """A change that she has to make by hand."""

    near: Block | None
    before: str
    after: str


def steps(old: Sequence[U], new: Sequence[U]) -> Iterator[tuple[U | None, U | None]]:
    """Every unit of both drafts in order, beside what it became or came from."""
    start = new_start = 0
    for one, other in [*_pairs(old, new), (len(old), len(new))]:
        # Rows that end a table go in before whatever followed that table is deleted.
        rows = list(takewhile(lambda unit: _head(unit) is not unit, new[new_start:other]))
        yield from ((None, row) for row in rows)
        yield from ((unit, None) for unit in old[start:one])
        yield from ((None, unit) for unit in new[new_start + len(rows) : other])
        yield from zip(old[one : one + 1], new[other : other + 1], strict=True)
        start, new_start = one + 1, other + 1


def _pairs(old: Sequence[Unit], new: Sequence[Unit]) -> list[tuple[int, int]]:
    """Units that are alike, and then those that stand in the same place. A row stays under its own table's head."""

    def fits(pair: tuple[int, int]) -> bool:
        one, other = old[pair[0]], new[pair[1]]
        return one.style == other.style and (_head(one) is one) == (_head(other) is other)

    pairs = sorted(filter(fits, paired([unit.text for unit in old], [unit.text for unit in new], _REWORDED).items()))
    for (a, b), (end, new_end) in list(pairwise([(-1, -1), *pairs, (len(old), len(new))])):
        first = list(takewhile(fits, zip(range(a + 1, end), range(b + 1, new_end), strict=False)))
        backwards = zip(range(end - 1, a + len(first), -1), range(new_end - 1, b + len(first), -1), strict=False)
        pairs += [*first, *takewhile(fits, backwards)]
    became = {old[one]: new[other] for one, other in pairs}
    return sorted((one, other) for one, other in pairs if became.get(_head(old[one])) is _head(new[other]))


def _head(unit: Unit) -> Unit:
    return (isinstance(unit, Row) and unit.head) or unit


class Redline:
    def __init__(self, document: Document, places: Places, tracker: Tracker) -> None:
        self._style_ids, self._places, self._tracker = style_ids_of(document), places, tracker
        self.leftovers: list[Leftover] = []

    def write(self, old: Sequence[Unit], new: Sequence[Unit]) -> None:
        at, near = 0, None
        latest: Element | None = None
        for before, after in steps(old, new):
            if before:
                at, latest, near = at + 1, None, next(reversed(before.blocks), near)
            try:
                if before and after:
                    self._rewrite(before, after)
                elif before:
                    self._delete(before)
                elif after:
                    latest = self._insert(
                        after, latest, old[at - 1] if at else None, old[at] if at < len(old) else None
                    )
            except Unplaced:
                self._leave(near or _first_block(*old[:2]), before, after)
            else:
                self._note_links(before, after, near)

    def _leave(self, near: Block | None, before: Unit | None, after: Unit | None) -> None:
        self.leftovers.append(Leftover(near, before.text if before else "", after.text if after else ""))

    def _rewrite(self, old: Unit, new: Unit) -> None:
        if isinstance(old, Block) and isinstance(new, Block):
            if not is_same(old, new):
                passage = self._places.of(old)
                self._tracker.replace(passage, changes_in(passage, old, new))
        elif isinstance(old, Row) and isinstance(new, Row):
            for column, (before, after) in enumerate(zip(old.cells, new.cells, strict=True)):
                if before:
                    self.write(before, after)
                elif after and not self._filled(_cells(self._row(old)).get(column), after):
                    self._leave(old.blocks[0], old, new)

    def _filled(self, cell: Element | None, units: list[Unit]) -> bool:
        """A cell that is empty in the spec may be part of a merged one in the file."""
        if cell is None or text_of(cell).strip() or cell.find(f"{W}tcPr/{W}vMerge") is not None:
            return False
        if not _is_plain(units):
            return False
        spans = [span for block in blocks_of(units) for span in (Span("\n"), *block.spans)][1:]
        self._tracker.replace(Passage(cell.findall(f"{W}p")[-1]), [(0, 0, spans)])
        return True

    def _delete(self, unit: Unit) -> None:
        blocks = [block for block in unit.blocks if block.text != PICTURE]  # Her pictures stay.
        passages = [self._places.of(block) for block in blocks]
        for block, passage in zip(blocks, passages, strict=True):
            # Words that only the file has were never reviewed.
            if _unnumbered(passage.text).lstrip("•·-.)") not in _unnumbered(block.text):
                raise Unplaced
            if any(piece.computed for piece in passage.pieces):
                raise Unplaced
        if isinstance(unit, Row):
            for row in list(self._row(unit).iter(f"{W}tr")):
                self._tracker.mark_row(row, "del")
        for passage in passages:
            self._tracker.delete(passage)

    def _insert(self, unit: Unit, latest: Element | None, previous: Unit | None, next_: Unit | None) -> Element | None:
        """Put it after the latest insertion, or else by a neighbour. Returns what the next one should follow."""
        if unit.text == PICTURE:
            return latest
        passage = self._places.get(previous) if isinstance(previous, Block) else None
        if latest is None and passage and passage.continues and isinstance(unit, Block):
            end = len(passage.text)
            self._tracker.replace(passage, [(end, end, [Span("\n"), *unit.blocks[0].spans])])
            return None
        mid_table = isinstance(next_, Row) and not next_.heads_table
        if mid_table and (isinstance(unit, Block) or unit.heads_table):
            raise Unplaced
        anchor, follows = (latest, True) if latest is not None else self._beside(previous, next_)
        if isinstance(unit, Block):
            made = self._paragraph(unit, _first_block(previous, next_))
        elif unit.heads_table:
            made = new_table(unit)
            made.append(new_row(self._style_ids, unit))
        elif anchor.tag == f"{W}tr" and follows:
            made = self._row_like(anchor, unit)
        else:
            raise Unplaced
        if anchor.tag == f"{W}tr" and made.tag != f"{W}tr":
            anchor = parent(anchor)
        self._tracker.added(made)
        anchor.addnext(made) if follows else anchor.addprevious(made)
        if made.tag != f"{W}tbl":
            return made
        for put, backwards in ((made.addnext, False), (made.addprevious, True)):  # Word joins tables that touch.
            if next(made.itersiblings(f"{W}p", f"{W}tbl", preceding=backwards), made).tag == f"{W}tbl":
                put(self._tracker.added(element("p")))
        return made[-1]

    def _beside(self, previous: Unit | None, next_: Unit | None) -> tuple[Element, bool]:
        """An element to stand beside, and whether to follow it."""
        for unit, follows in ((previous, True), (next_, False)):
            if unit and unit.blocks and (passage := self._places.get(unit.blocks[0])):
                return self._row(unit) if isinstance(unit, Row) else passage.paragraph, follows
        if not isinstance(previous, Block):
            raise Unplaced
        # After the footnotes, say, which follow the file's last paragraph.
        paragraph = self._places.near(previous).paragraph
        return [paragraph, *paragraph.iterancestors(f"{W}tbl")][-1], True

    def _paragraph(self, block: Block, near: Block | None) -> Element:
        model = self._places.model_for(block.style, near)
        if model is None:
            return new_paragraph(self._style_ids, block)
        passage = self._places.of(model)
        plainest = max(passage.pieces, key=lambda piece: len(piece.text))
        heading = block.style[0] == "heading"
        label, settings = drawn_label(model, passage), properties(passage.paragraph, "pPr") or [element("pPr")]
        if heading and label and not label.match(block.text):
            settings[0].get_or_add_numPr().get_or_add_numId().val = 0  # type: ignore[attr-defined]
        spans = [
            Span(span.text, span.looks | (plainest.looks & {"bold"})) if heading else span
            for span in without(label, block)
        ]
        return element("p", *settings, *new_runs(spans, (plain_looks if heading else _font)(parent(plainest.node))))

    def _row(self, row: Row) -> Element:
        """The innermost row of the file that holds all that this one does."""
        parts = [
            self._row(unit) if isinstance(unit, Row) else self._places.of(unit).paragraph
            for cell in row.cells
            for unit in cell
            if any(map(self._places.get, unit.blocks))
        ]
        for found in parts[0].iterancestors(f"{W}tr") if parts else ():
            if all(found in part.iterancestors(f"{W}tr") for part in parts):
                return found
        raise Unplaced

    def _row_like(self, model: Element, row: Row) -> Element:
        if next(model.itersiblings(f"{W}tr", preceding=True), None) is None:  # The head has looks of its own.
            model = next(model.itersiblings(f"{W}tr"), model)
        cells = _cells(model)
        if (
            len(cells) != len(row.cells)
            or model.find(f".//{W}vMerge") is not None
            or not all(map(_is_plain, row.cells))
        ):
            raise Unplaced
        made = element("tr")
        for cell, blocks in zip(cells.values(), map(blocks_of, row.cells), strict=True):
            first = cell.find(f"{W}p")
            looks = _font(cell.find(f".//{W}r"))
            lines = [block.spans for block in blocks] or [()]
            if first is not None and first.find(f"{W}pPr/{W}numPr") is not None:
                lines = [tuple(without(_LIST_MARK, block)) for block in blocks] or lines
            paragraphs = (element("p", *properties(first, "pPr"), *new_runs(spans, looks)) for spans in lines)
            made.append(element("tc", *properties(cell, "tcPr"), *paragraphs))
        return made

    def _note_links(self, before: Unit | None, after: Unit | None, near: Block | None) -> None:
        """A tracked change carries words only."""
        if isinstance(before, Row):
            return  # Its cells have been through here.
        old, new = (
            {span.link for block in unit.blocks for span in block.spans} if unit else set() for unit in (before, after)
        )
        self.leftovers += [Leftover(near, "", f"a link to {link}") for link in sorted(new - old - {""})]


def _is_plain(cell: list[Unit]) -> bool:
    """A new cell with a table or a sub-list in it is left to the author."""
    return all(unit.style == ("cell", 0) for unit in cell)


def _first_block(*units: Unit | None) -> Block | None:
    return next((block for unit in units if unit for block in unit.blocks), None)


def _unnumbered(text: str) -> str:
    """Without a leading number, or those of its footnotes, which Word counts by itself."""
    return re.sub(r"^[\d.]+|\[\d+\]", "", solid(text))


def _font(run: Element | None) -> list[Element]:
    """The run's typeface and size, without its emphasis."""
    looks = plain_looks(run)
    for look in looks:
        look[:] = [look for look in look if look.tag in (f"{W}rFonts", f"{W}sz", f"{W}szCs", f"{W}lang")]
    return looks


def _cells(row: Element) -> dict[int, Element]:
    """By the column in which each starts."""
    cells, column = {}, int(value(row, "trPr/gridBefore") or 0)
    for cell in row.iter(f"{W}tc"):
        if above(cell, "tr") is row:
            cells[column] = cell
            column += cell.grid_span  # type: ignore[attr-defined]
    return cells
