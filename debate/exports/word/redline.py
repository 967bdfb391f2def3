"""Writes the difference between two drafts into a Word file, as tracked changes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from docx.document import Document

from debate.exports.word.blocks import Block, Row, Span, Unit, blocks_of
from debate.exports.word.drawing import new_paragraph, new_row, new_runs, new_table
from debate.exports.word.matching import paired, solid
from debate.exports.word.passages import Element, Passage, W, above, element, parent, passages_of
from debate.exports.word.placed import Places, changes_in, drawn_label, without
from debate.exports.word.tracking import Tracker, Unplaced, properties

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
    pairs = paired([unit.text for unit in old], [unit.text for unit in new], _REWORDED)
    start = new_start = 0
    for one, other in [*sorted(pairs.items()), (len(old), len(new))]:
        both = [*zip_longest(old[start:one], new[new_start:other]), *zip(old[one : one + 1], new[other:], strict=False)]
        for before, after in both:
            yield from (
                [(before, None), (None, after)]
                if before and after and before.style != after.style
                else [(before, after)]
            )
        start, new_start = one + 1, other + 1


class Redline:
    def __init__(self, document: Document, places: Places, tracker: Tracker) -> None:
        self._document, self._places, self._tracker = document, places, tracker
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
                    latest = self._insert(after, latest, old[at - 1] if at else None, next(iter(old[at:]), None))
            except Unplaced:
                self._leave(near or next(iter(blocks_of(old)), None), before, after)
            else:
                self._note_links(before, after, near)

    def _leave(self, near: Block | None, before: Unit | None, after: Unit | None) -> None:
        self.leftovers.append(Leftover(near, before.text if before else "", after.text if after else ""))

    def _rewrite(self, old: Unit, new: Unit) -> None:
        if isinstance(old, Block) and isinstance(new, Block):
            if old.text.split() != new.text.split():
                passage = self._places.of(old)
                self._tracker.replace(passage, changes_in(passage, old, new))
        elif isinstance(old, Row) and isinstance(new, Row) and old.text != new.text:
            cells = _cells(self._row(old))
            for column, (before, after) in enumerate(zip(old.cells, new.cells, strict=True)):
                if before:
                    self.write(before, after)
                elif after and not self._filled(cells.get(column), after):
                    self._leave(old.blocks[0], old, new)

    def _filled(self, cell: Element | None, blocks: list[Block]) -> bool:
        """A cell that is empty in the spec may be part of a merged one in the file."""
        if cell is None or any(passages_of(cell)) or cell.find(f"{W}tcPr/{W}vMerge") is not None:
            return False
        text = "\n".join(block.text for block in blocks)
        self._tracker.replace(Passage(cell.findall(f"{W}p")[-1]), [(0, 0, text)])
        return True

    def _delete(self, unit: Unit) -> None:
        passages = [self._places.of(block) for block in unit.blocks]
        for block, passage in zip(unit.blocks, passages, strict=True):
            # Words that only the file has were never reviewed.
            if solid(passage.text).lstrip("•·-0123456789.)") not in solid(block.text):
                raise Unplaced
            if any(piece.computed for piece in passage.pieces):
                raise Unplaced
        if isinstance(unit, Row):
            self._tracker.mark_row(self._row(unit), "del")
        for passage in passages:
            self._tracker.delete(passage)

    def _insert(self, unit: Unit, latest: Element | None, previous: Unit | None, next_: Unit | None) -> Element | None:
        """Put it after the latest insertion, or else by a neighbour. Returns what the next one should follow."""
        passage = self._places.get(previous) if isinstance(previous, Block) else None
        if passage and passage.continues and isinstance(unit, Block):
            end = len(passage.text)
            self._tracker.replace(passage, [(end, end, f"\n{unit.text}")])
            return None
        mid_table = isinstance(next_, Row) and not next_.heads_table
        if mid_table and (isinstance(unit, Block) or unit.heads_table):
            raise Unplaced
        anchor, follows = (latest, True) if latest is not None else self._beside(previous, next_)
        if isinstance(unit, Block):
            made = self._paragraph(unit, next(iter(blocks_of(filter(None, [previous, next_]))), None))
        elif unit.heads_table:
            made = new_table(unit)
            made.append(new_row(self._document, unit))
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
        if next(made.itersiblings(f"{W}p", f"{W}tbl"), made).tag == f"{W}tbl":  # Word joins tables that touch.
            made.addnext(self._tracker.added(element("p")))
        return made[-1]

    def _beside(self, previous: Unit | None, next_: Unit | None) -> tuple[Element, bool]:
        """An element to stand beside, and whether to follow it."""
        for unit, follows in ((previous, True), (next_, False)):
            if unit and unit.blocks and (passage := self._places.get(unit.blocks[0])):
                return self._row(unit) if isinstance(unit, Row) else passage.paragraph, follows
        raise Unplaced

    def _paragraph(self, block: Block, near: Block | None) -> Element:
        model = self._places.model_for(block.style, near)
        if model is None:
            return new_paragraph(self._document, block)
        passage = self._places.of(model)
        plainest = max(passage.pieces, key=lambda piece: len(piece.text))
        looks = (
            properties(parent(plainest.node), "rPr") if block.style[0] == "heading" else _font(parent(plainest.node))
        )
        unlabelled = without(drawn_label(model, passage), block.text)
        spans = block.spans if unlabelled == block.text else [Span(unlabelled)]
        return element("p", *properties(passage.paragraph, "pPr"), *new_runs(spans, looks))

    def _row(self, row: Row) -> Element:
        found = {above(passage.paragraph, "tr") for block in row.blocks if (passage := self._places.get(block))}
        if len(found) != 1 or (only := found.pop()) is None:
            raise Unplaced
        return only

    def _row_like(self, model: Element, row: Row) -> Element:
        if next(model.itersiblings(f"{W}tr", preceding=True), None) is None:  # The head has looks of its own.
            model = next(model.itersiblings(f"{W}tr"), model)
        cells = _cells(model)
        if len(cells) != len(row.cells) or model.find(f".//{W}vMerge") is not None:
            raise Unplaced
        made = element("tr")
        for cell, blocks in zip(cells.values(), row.cells, strict=True):
            first = cell.find(f"{W}p")
            looks = _font(cell.find(f".//{W}r"))
            lines = [block.spans for block in blocks] or [()]
            if first is not None and first.find(f"{W}pPr/{W}numPr") is not None:
                lines = [(Span(without(_LIST_MARK, block.text)),) for block in blocks] or lines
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


def _font(run: Element | None) -> list[Element]:
    """The run's typeface and size, without its emphasis."""
    looks = properties(run, "rPr")
    for look in looks:
        look[:] = [look for look in look if look.tag in (f"{W}rFonts", f"{W}sz", f"{W}szCs", f"{W}lang")]
    return looks


def _cells(row: Element) -> dict[int, Element]:
    """By the column in which each starts."""
    cells, column = {}, 0
    for cell in row.iter(f"{W}tc"):
        if above(cell, "tr") is row:
            cells[column] = cell
            column += cell.grid_span  # type: ignore[attr-defined]
    return cells
