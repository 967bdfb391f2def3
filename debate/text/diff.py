"""What two texts share, and what changed between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

from rapidfuzz.distance import Indel

from debate.text.words import UNSPACED, WORD

Change = tuple[Literal["same", "removed", "added"], str]
_JOINED = rf"(?<=[^\W_{UNSPACED}])(?=[^\W_{UNSPACED}])"
"""Between the letters and digits of a word such as "R2", which is changed whole or not at all."""
# A space goes with the word after it and a blank line with the line before, so that neither alone counts as a match.
_PIECE = re.compile(rf" ?(?:(?:{WORD.pattern})(?:{_JOINED}(?:{WORD.pattern}))*|.)", re.DOTALL)
_LINE = re.compile(r"[^\n]*\n[\r\n]*|[^\n]+")
_MOST_COMPARED = 20_000
"""Comparing takes a bit of memory for each pair of items, so longer lists are compared in halves."""


def shared(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places, in both lists, of the items in a longest common subsequence."""
    if len(old) * len(new) > _MOST_COMPARED**2:
        middle, new_middle = len(old) // 2, len(new) // 2
        yield from shared(old[:middle], new[:new_middle])
        yield from ((middle + at, new_middle + new_at) for at, new_at in shared(old[middle:], new[new_middle:]))
        return
    numbers: dict[str, int] = {}  # Given texts, the library would compare only their hashes.
    first, second = ([numbers.setdefault(item, len(numbers)) for item in items] for items in (old, new))
    for block in Indel.editops(first, second).as_matching_blocks():
        yield from zip(range(block.a, block.a + block.size), range(block.b, block.b + block.size), strict=True)


def stretches(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists, cut into pairs that are equal or have nothing in common."""
    start = new_start = 0
    for at, new_at in [*shared(old, new), (len(old), len(new))]:
        if (start, new_start) != (at, new_at):
            yield old[start:at], new[new_start:new_at]
        yield old[at : at + 1], new[new_at : new_at + 1]
        start, new_start = at + 1, new_at + 1


def word_diff(before: str, after: str) -> list[Change]:
    """The same and removed parts join to `before`; the same and added parts join to `after`."""
    changes: list[Change] = []
    for lines in stretches(_LINE.findall(before), _LINE.findall(after)):
        old, new = map("".join, lines)
        for pieces in [lines] if old == new else stretches(_PIECE.findall(old), _PIECE.findall(new)):
            old, new = map("".join, pieces)
            changes += [("same", old)] if old == new else [("removed", old), ("added", new)]
    runs = groupby((change for change in changes if change[1]), key=lambda change: change[0])
    return [(kind, "".join(text for _, text in run)) for kind, run in runs]


def changed_lines(before: str, after: str) -> str:
    """The lines that went and came, for a reviewer to read. Empty when only spacing differs."""
    old_lines, new_lines = ([line for line in text.splitlines() if line.strip()] for text in (before, after))
    lines = []
    for old, new in stretches(old_lines, new_lines):
        if " ".join(old).split() != " ".join(new).split():
            lines += [*(f"Removed: {line}" for line in old), *(f"Added: {line}" for line in new)]
    return "\n".join(lines)
