"""What changed between two texts."""

import re
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from debate.core.text import WORD

Change = tuple[Literal["same", "removed", "added"], str]
# A space goes with the word after it, so that spaces alone never count as a match.
_PIECE = re.compile(rf" ?(?:{WORD.pattern}|.)", re.DOTALL)


def _compared(before: list[str], after: list[str]) -> list[tuple[bool, str, str]]:
    opcodes = SequenceMatcher(None, before, after).get_opcodes()
    return [(kind == "equal", "".join(before[a:b]), "".join(after[c:d])) for kind, a, b, c, d in opcodes]


def _by_line(before: str, after: str) -> list[tuple[bool, str, str]]:
    return _compared(before.splitlines(keepends=True), after.splitlines(keepends=True))


def word_diff(before: str, after: str) -> list[Change]:
    """The same and removed parts join to `before`; the same and added parts join to `after`."""
    changes: list[Change] = []
    for same_lines, old_lines, new_lines in _by_line(before, after):
        if same_lines:
            changes.append(("same", old_lines))
            continue
        for same, old, new in _compared(_PIECE.findall(old_lines), _PIECE.findall(new_lines)):
            changes += [("same", old)] if same else [("removed", old), ("added", new)]
    runs = groupby((change for change in changes if change[1]), key=lambda change: change[0])
    return [(kind, "".join(text for _, text in run)) for kind, run in runs]


def changed_lines(before: str, after: str) -> str:
    """The lines that went and came, for a reviewer to read. Empty when only spacing differs."""
    lines = []
    for _, old, new in _by_line(*("\n".join(text.splitlines()) + "\n" for text in (before, after))):
        if old.split() != new.split():
            lines += [f"- {line}" for line in old.splitlines() if line.strip()]
            lines += [f"+ {line}" for line in new.splitlines() if line.strip()]
    return "\n".join(lines)
