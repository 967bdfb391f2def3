"""Finds the words that a colleague commented on in the Markdown that they became."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from debate.documents.document import MOST_COMMENTS, Comment, omitted
from debate.text.words import storable

_LETTERS = re.compile(r"\]\(https?://[^()\s]*\)|</?(?:br|su[bp])>|\[[x ]\]|([^\s\\*_~`|#<\[\]\-\xad\u200b☐☒•]+)")
_LONGEST_COMMENT = 5_000
_ENDS = 30


@dataclass
class Thread:
    author: str
    text: str
    before: str = ""
    """The words that lead up to the selected ones, which tell one place of them from another."""
    selected: str = ""
    resolved: bool = False
    replies: list["Thread"] = field(default_factory=list)


def open_comments(threads: Sequence[Thread], markdown: str) -> tuple[tuple[Comment, ...], list[str]]:
    """The comments, and what was left out of them."""
    unresolved = [thread for thread in threads if not thread.resolved and _said(thread)]
    notes = omitted(sum(thread.resolved for thread in threads), "resolved comment")
    notes += omitted(len(unresolved[MOST_COMMENTS:]), "comment", f"Only the first {MOST_COMMENTS} are kept.")
    index = _Index(markdown if unresolved else "")
    kept = (Comment(_author(thread), _said(thread), index.passage(thread)) for thread in unresolved[:MOST_COMMENTS])
    return tuple(kept), notes


def _author(thread: Thread) -> str:
    return storable(" ".join(thread.author.split())[:80]) or "A colleague"


def _said(thread: Thread) -> str:
    replies = (f"{_author(reply)}: {reply.text.strip()}" for reply in thread.replies if reply.text.strip())
    text = storable("\n\n".join([thread.text.strip(), *replies]).strip())
    return text if len(text) <= _LONGEST_COMMENT else text[: _LONGEST_COMMENT - 1] + "…"


def _letters(text: str) -> str:
    return "".join(_LETTERS.findall(text))


class _Index:
    """The Markdown without its marks and spaces, and the way back from each letter."""

    def __init__(self, markdown: str) -> None:
        self._markdown, self._letters = markdown, _letters(markdown)
        self._runs = [run.span() for run in _LETTERS.finditer(markdown) if run[1]]
        self._starts = list(accumulate((end - start for start, end in self._runs), initial=0))

    def passage(self, thread: Thread) -> str:
        before, selected = _letters(thread.before), _letters(thread.selected)
        head, tail = selected[:_ENDS], selected[-_ENDS:]
        leads = (before[len(before) - min(length, len(before)) :] for length in (120, 60, 30, 15, 5, 0))
        first = next((at + len(lead) for lead in leads if (at := self._letters.find(lead + head)) >= 0), None)
        if first is None or not selected:
            return ""
        last = self._letters.find(tail, first + max(len(selected) - 2 * _ENDS, 0), first + 2 * len(selected))
        start, end = self._offset(first), self._offset((first + len(head) if last < 0 else last + len(tail)) - 1) + 1
        text = self._markdown
        if text.count(text[start:end]) > 1:  # Words that stand in several places would not say which is meant.
            start, end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", end)
        return text[start:end].strip()

    def _offset(self, letter: int) -> int:
        run = bisect_right(self._starts, letter) - 1
        return self._runs[run][0] + letter - self._starts[run]
