"""What changed between two texts, in time that grows with their length. `difflib` takes its square, or worse."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from debate.text.words import WORD

Change = tuple[Literal["same", "removed", "added"], str]
# A space goes with the word after it and a blank line with the line before, so that neither alone counts as a match.
_PIECE = re.compile(rf" ?(?:{WORD.pattern}|.)", re.DOTALL)
_LINE = re.compile(r"[^\n]*\n[\r\n]*|[^\n]+")
_RUNS = (4, 2, 1)


def _compared(old: list[str], new: list[str], runs: tuple[int, ...] = _RUNS) -> Iterator[tuple[list[str], list[str]]]:
    """Both lists, cut into pairs that are equal or have nothing in common. Longer runs are matched first."""
    if not (runs and old and new):
        yield old, new
        return
    shared = _agreeing(old[::-1], new[::-1], 0, 0) if _agreeing(old, new, 0, 0) < min(len(old), len(new)) else 0
    old, new, ending = old[: len(old) - shared], new[: len(new) - shared], old[len(old) - shared :]
    a = b = 0
    while a < len(old) or b < len(new):
        same = _agreeing(old, new, a, b)
        yield old[a : a + same], new[b : b + same]
        a, b = a + same, b + same
        next_a, next_b = _meeting(old, new, a, b, runs[0])
        yield from _compared(old[a:next_a], new[b:next_b], runs[1:])
        a, b = next_a, next_b
    yield ending, ending


def _agreeing(old: list[str], new: list[str], a: int, b: int) -> int:
    most = min(len(old) - a, len(new) - b)
    return next((step for step in range(most) if old[a + step] != new[b + step]), most)


def _meeting(old: list[str], new: list[str], a: int, b: int, run: int) -> tuple[int, int]:
    """The nearest places from `a` and `b` where `run` items agree, or else the ends."""
    in_old: dict[tuple[str, ...], int] = {}
    in_new: dict[tuple[str, ...], int] = {}
    for step in range(max(len(old) - a, len(new) - b) - run + 1):
        ours, theirs = tuple(old[a + step : a + step + run]), tuple(new[b + step : b + step + run])
        in_old.setdefault(ours, a + step)
        in_new.setdefault(theirs, b + step)
        for items in (ours, theirs):
            if items in in_old and items in in_new:
                return in_old[items], in_new[items]
    return len(old), len(new)


def word_diff(before: str, after: str) -> list[Change]:
    """The same and removed parts join to `before`; the same and added parts join to `after`."""
    changes: list[Change] = []
    for lines in _compared(_LINE.findall(before), _LINE.findall(after)):
        old, new = map("".join, lines)
        for pieces in [lines] if old == new else _compared(_PIECE.findall(old), _PIECE.findall(new)):
            old, new = map("".join, pieces)
            changes += [("same", old)] if old == new else [("removed", old), ("added", new)]
    runs = groupby((change for change in changes if change[1]), key=lambda change: change[0])
    return [(kind, "".join(text for _, text in run)) for kind, run in runs]


def changed_lines(before: str, after: str) -> str:
    """The lines that went and came, for a reviewer to read. Empty when only spacing differs."""
    old_lines, new_lines = ([line for line in text.splitlines() if line.strip()] for text in (before, after))
    lines = []
    for old, new in _compared(old_lines, new_lines):
        if " ".join(old).split() != " ".join(new).split():
            lines += [*(f"Removed: {line}" for line in old), *(f"Added: {line}" for line in new)]
    return "\n".join(lines)
