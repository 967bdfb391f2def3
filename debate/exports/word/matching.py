"""Lines up two versions of a text: paragraph with paragraph, then letter with letter."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from debate.text.diff import shared
from debate.text.words import likeness, words

_PIECE = re.compile(r"[A-Za-z]+|\d+|[^\s\xad\u200b]")
_LOOK_AHEAD = 60
_LONGEST_LABEL = 4
_COUNTER = re.compile(r"[\d.-]+|[a-z]|[ivxlc]+")
_BUT_FOR_ITS_NUMBER = 0.99
"""Word draws the number of a heading or a list item by itself, so only the spec has it as text."""


def solid(text: str) -> str:
    """Without white space and marks of emphasis, which Markdown and Word do not keep alike."""
    return re.sub(r"[\s\xad\u200b*~]+", "", text)


def paired(old: Sequence[str], new: Sequence[str], least: float) -> dict[int, int]:
    """Which of the new each of the old became, in order: the same text first, then the most alike."""
    pairs = dict(shared([*map(solid, old)], [*map(solid, new)]))
    for (a, b), (end, new_end) in pairwise([(-1, -1), *sorted(pairs.items()), (len(old), len(new))]):
        alike = _alike([*map(words, old[a + 1 : end])], [*map(words, new[b + 1 : new_end])], least)
        pairs.update((a + 1 + one, b + 1 + other) for one, other in alike)
    return pairs


def _alike(old: list[list[str]], new: list[list[str]], least: float) -> Iterator[tuple[int, int]]:
    """A pair must be each other's best match, since neighbouring requirements often differ by one word."""
    first_free = 0
    for one, text in enumerate(old):
        if first_free < len(new) and _likeness(text, new[first_free]) >= _BUT_FOR_ITS_NUMBER:
            yield one, first_free
            first_free += 1
            continue
        scores = {other: _likeness(text, new[other]) for other in range(first_free, len(new))[:_LOOK_AHEAD]}
        best = max(scores, key=lambda other: scores[other], default=None)
        if best is None or scores[best] < least:
            continue
        if scores[best] == 1 or all(_likeness(rival, new[best]) <= scores[best] for rival in old[one:][:_LOOK_AHEAD]):
            yield one, best
            first_free = best + 1


def _likeness(one: list[str], other: list[str]) -> float:
    if not one or not other:
        return 0
    if one == other:
        return 1
    label = one[: -len(other)]
    if one[-len(other) :] == other and len(label) <= _LONGEST_LABEL and _COUNTER.fullmatch(label[-1]):
        return _BUT_FOR_ITS_NUMBER
    return min(likeness(one, other), 0.98)


def letter_map(one: str, other: str) -> dict[int, int]:
    """Where each visible letter of one text stands in the other, for those that both have."""
    # From the end, so that a label such as "1.1" cannot claim the first digit of the text after it.
    ours, theirs = list(_PIECE.finditer(one))[::-1], list(_PIECE.finditer(other))[::-1]
    letters: dict[int, int] = {}
    for at, other_at in shared([piece[0] for piece in ours], [piece[0] for piece in theirs]):
        letters.update(zip(range(*ours[at].span()), range(*theirs[other_at].span()), strict=True))
    return letters
