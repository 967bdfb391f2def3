"""Where each paragraph of the spec stands in the Word file, and where each change of words falls in it."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from debate.documents.word.parts import W
from debate.exports.word.blocks import Block, Span
from debate.exports.word.matching import letter_map, paired, solid
from debate.exports.word.passages import Passage, Unplaced
from debate.text.diff import shared
from debate.text.words import WORD

Change = tuple[int, int, list[Span]]
"""A stretch of a passage, and what takes its place."""

_PIECE = re.compile(rf"\[\d+\]|{WORD.pattern}|\S")
_EMPHASIS = frozenset({"bold", "italic"})
_SAME_PARAGRAPH = 0.7


class Places:
    def __init__(self, blocks: Sequence[Block], passages: Sequence[Passage]) -> None:
        pairs = paired([block.text for block in blocks], [passage.text for passage in passages], _SAME_PARAGRAPH)
        self._found = {blocks[one]: passages[other] for one, other in pairs.items()}
        self._blocks, self.first = list(blocks), passages[0]
        self._numbers = {block: number for number, block in enumerate(blocks)}
        self._placed = sorted(pairs)
        self._by_style: defaultdict[tuple[str, int], list[int]] = defaultdict(list)
        for number in self._placed:
            self._by_style[blocks[number].style].append(number)

    def get(self, block: Block) -> Passage | None:
        return self._found.get(block)

    def of(self, block: Block) -> Passage:
        if block not in self._found:
            raise Unplaced
        return self._found[block]

    def near(self, block: Block | None) -> Passage:
        """Its own passage, or else the last one before it that the file has."""
        at = bisect(self._placed, self._numbers[block]) if block else 0
        return self._found[self._blocks[self._placed[at - 1]]] if at else self.first

    def model_for(self, style: tuple[str, int], near: Block | None) -> Block | None:
        """The closest paragraph of a style, whose looks a new one can take."""
        number, alike = self._numbers[near] if near else 0, self._by_style[style]
        at = bisect(alike, number)
        for other in sorted(alike[max(at - 1, 0) : at + 1], key=lambda other: abs(other - number)):
            # An item that took after one of another list would be counted with that list.
            between = range(min(number, other) + 1, max(number, other))
            if style[0] != "number" or all(self._is_listed(inner) for inner in between):
                return self._blocks[other]
        return None

    def _is_listed(self, number: int) -> bool:
        kind, level = self._blocks[number].style
        return kind != "heading" and level > 0


def drawn_label(block: Block, passage: Passage) -> re.Pattern[str] | None:
    """The shape of the number or bullet that Word draws before this paragraph, which the spec has as text."""
    label = block.text[: min(letter_map(block.text, passage.text), default=0)]
    numbered = any(passage.paragraph.find(f"{W}pPr/{W}{name}") is not None for name in ("numPr", "pStyle"))
    if not (numbered and re.fullmatch(r"(?:\w+ )?\S*[\d.)]\S* |- ", label)):
        return None
    return re.compile(re.sub(r"\d+|\b(?:[a-zA-Z]|[ivx]+|[IVX]+)\b", r"\\w+", re.escape(label)))


def without(label: re.Pattern[str] | None, block: Block) -> list[Span]:
    found = label.match(block.text) if label else None
    return _spans(_letters(block)[found.end() :]) if found else list(block.spans)


def changes_in(passage: Passage, old: Block, new: Block) -> list[Change]:
    """Words that only change their look, as when they are struck out, are replaced too."""
    label = drawn_label(old, passage)
    before, after = (Block(tuple(without(label, block)), block.style, block.lines) for block in (old, new))
    letters, new_letters = letter_map(before.text, passage.text), _letters(after)
    # A heading or a table's head may be bold without the spec saying so.
    unsaid = _EMPHASIS.intersection(*(piece.looks for piece in passage.pieces)).difference(
        *(s.looks for s in old.spans)
    )

    def place(offset: int, leftwards: bool) -> int:
        left = letters[offset - 1] + 1 if offset - 1 in letters else None
        sides = (left, letters.get(offset)) if leftwards else (letters.get(offset), left)
        if (found := next((side for side in sides if side is not None), None)) is None:
            raise Unplaced
        return found

    changes = []
    for gone, added in _differences(before, after):
        first, last = place(gone.start, leftwards=not gone), place(gone.stop, leftwards=True)
        if first > last or solid(passage.text[first:last]) != solid(before.text[gone.start : gone.stop]):
            raise Unplaced
        spans = _spans(new_letters[added.start : added.stop])
        changes.append((first, last, [Span(span.text, span.looks | unsaid) for span in spans]))
    return changes


def is_same(old: Block, new: Block) -> bool:
    return old.spans == new.spans or not any(_differences(old, new))


def _differences(old: Block, new: Block) -> Iterator[tuple[range, range]]:
    """What lies between the words that both have, less the spaces that both start or end with."""
    (keys, places), (new_keys, new_places) = _pieces(old), _pieces(new)
    ends = [(len(block.text.rstrip()),) * 2 for block in (old, new)]
    starts = [(len(block.text) - len(block.text.lstrip()),) * 2 for block in (old, new)]
    kept = [starts, *([places[at], new_places[new_at]] for at, new_at in shared(keys, new_keys)), ends]
    for (one, new_one), (other, new_other) in pairwise(kept):
        gone, added = range(one[1], other[0]), range(new_one[1], new_other[0])
        while gone and added and old.text[gone[0]].isspace() and new.text[added[0]].isspace():
            gone, added = gone[1:], added[1:]
        while gone and added and old.text[gone[-1]].isspace() and new.text[added[-1]].isspace():
            gone, added = gone[:-1], added[:-1]
        if gone or added:
            yield gone, added


def _pieces(block: Block) -> tuple[list[str], list[tuple[int, int]]]:
    """Each word or sign with its looks, and where it stands."""
    keys, places, at = [], [], 0
    for looks, spans in groupby(block.spans, key=lambda span: span.looks - {"code"}):
        text, suffix = "".join(span.text for span in spans), str(sorted(looks))
        for piece in _PIECE.finditer(text):
            keys.append(piece[0] + suffix)
            places.append((at + piece.start(), at + piece.end()))
        at += len(text)
    return keys, places


def _letters(block: Block) -> list[tuple[str, frozenset[str]]]:
    return [(letter, span.looks) for span in block.spans for letter in span.text]


def _spans(letters: list[tuple[str, frozenset[str]]]) -> list[Span]:
    runs = groupby(letters, key=lambda letter: letter[1])
    return [Span("".join(letter for letter, _ in run), looks) for looks, run in runs]
