"""Where each paragraph of the spec stands in the Word file, and where each change of words falls in it."""

import re
from collections.abc import Iterator, Sequence

from debate.exports.word.blocks import Block
from debate.exports.word.matching import letter_map, paired, solid
from debate.exports.word.passages import Passage, W
from debate.exports.word.tracking import Unplaced
from debate.text.diff import word_diff

_SAME_PARAGRAPH = 0.7


class Places:
    def __init__(self, blocks: Sequence[Block], passages: Sequence[Passage]) -> None:
        pairs = paired([block.text for block in blocks], [passage.text for passage in passages], _SAME_PARAGRAPH)
        self._found = {blocks[one]: passages[other] for one, other in pairs.items()}
        self._blocks, self.first = list(blocks), passages[0]

    def get(self, block: Block) -> Passage | None:
        return self._found.get(block)

    def of(self, block: Block) -> Passage:
        if block not in self._found:
            raise Unplaced
        return self._found[block]

    def near(self, block: Block | None) -> Passage:
        """Its own passage, or else the last one before it that the file has."""
        earlier = self._blocks[: self._blocks.index(block) + 1] if block else []
        return next((self._found[other] for other in reversed(earlier) if other in self._found), self.first)

    def model_for(self, style: tuple[str, int], near: Block | None) -> Block | None:
        """The closest paragraph of a style, whose looks a new one can take."""
        at = self._blocks.index(near) if near else 0
        alike = [(abs(n - at), n) for n, block in enumerate(self._blocks) if block.style == style and self.get(block)]
        return self._blocks[min(alike)[1]] if alike else None


def drawn_label(block: Block, passage: Passage) -> re.Pattern[str] | None:
    """The shape of the number or bullet that Word draws before this paragraph, which the spec has as text."""
    label = block.text[: min(letter_map(block.text, passage.text), default=0)]
    numbered = any(passage.paragraph.find(f"{W}pPr/{W}{name}") is not None for name in ("numPr", "pStyle"))
    if not (numbered and re.fullmatch(r"(?:\w+ )?\S*[\d.)]\S* |- ", label)):
        return None
    return re.compile(re.sub(r"\d+|\b(?:[a-zA-Z]|[ivx]+|[IVX]+)\b", r"\\w+", re.escape(label)))


def without(label: re.Pattern[str] | None, text: str) -> str:
    return text[found.end() :] if label and (found := label.match(text)) else text


def changes_in(passage: Passage, old: Block, new: Block) -> list[tuple[int, int, str]]:
    """Each stretch of the passage to replace, and its new text."""
    label = drawn_label(old, passage)
    before, after, text = without(label, old.text).strip(), without(label, new.text).strip(), passage.text
    letters = letter_map(before, text)

    def place(offset: int, leftwards: bool) -> int:
        left = letters[offset - 1] + 1 if offset - 1 in letters else None
        sides = (left, letters.get(offset)) if leftwards else (letters.get(offset), left)
        if (found := next((side for side in sides if side is not None), None)) is None:
            raise Unplaced
        return found

    changes = []
    for start, end, added in _differences(before, after):
        if added.startswith(" ") and before.startswith(" ", start, end) and end - start > 1:
            start, added = start + 1, added[1:]
        # The first word has no space before it, so the diff takes it for new when words come or go ahead of it.
        if start == 0 and end and added.endswith(f" {before[:end]}"):
            end, added = 0, added[:-end]
        elif start == 0 and added and before.endswith(f" {added}", 0, end):
            end, added = end - len(added), ""
        first, last = place(start, leftwards=start == end), place(end, leftwards=True)
        if first > last or solid(text[first:last]) != solid(before[start:end]):
            raise Unplaced
        changes.append((first, last, added))
    return changes


def _differences(before: str, after: str) -> Iterator[tuple[int, int, str]]:
    start, end, added = 0, 0, ""
    for kind, text in [*word_diff(before, after), ("same", "")]:
        if kind == "added":
            added += text
        elif kind == "removed":
            end += len(text)
        else:
            if added or end > start:
                yield start, end, added
            start = end = end + len(text)
            added = ""
