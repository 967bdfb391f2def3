"""Lines up two versions of a text: paragraph with paragraph, then letter with letter."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from debate.text.words import words

_PIECE = re.compile(r"[A-Za-z]+|\d+|[^\s\xad\u200b]")
_MOST_BITS = 20_000**2
_LOOK_AHEAD = 60
_LONGEST_LABEL = 4
_COUNTER = re.compile(r"[\d.-]+|[a-z]|[ivxlc]+")
_BUT_FOR_ITS_NUMBER = 0.99
"""Word draws the number of a heading or a list item by itself, so only the spec has it as text."""


def solid(text: str) -> str:
    """Without white space, which Markdown and Word do not keep alike."""
    return "".join(_PIECE.findall(text))


def paired(old: Sequence[str], new: Sequence[str], likeness: float) -> dict[int, int]:
    """Which of the new each of the old became, in order: the same text first, then the most alike."""
    pairs = dict(_common([*map(solid, old)], [*map(solid, new)]))
    for (a, b), (end, new_end) in pairwise([(-1, -1), *sorted(pairs.items()), (len(old), len(new))]):
        alike = _alike([*map(words, old[a + 1 : end])], [*map(words, new[b + 1 : new_end])], likeness)
        pairs.update((a + 1 + one, b + 1 + other) for one, other in alike)
    return pairs


def _common(old: list[str], new: list[str]) -> Iterator[tuple[int, int]]:
    """A longest common subsequence, with each row of the usual table held as the bits of a number.

    `difflib` takes the longest run first, and so pairs a copied table with its twin.
    """
    if len(old) * len(new) > _MOST_BITS:
        for a, b, size in SequenceMatcher(None, old, new).get_matching_blocks():
            yield from zip(range(a, a + size), range(b, b + size), strict=True)
        return
    places: defaultdict[str, int] = defaultdict(int)
    for index, text in enumerate(new):
        places[text] |= 1 << index
    rows = [everything := (1 << len(new)) - 1]
    for text in old:
        matches = rows[-1] & places[text]
        rows.append(((rows[-1] + matches) | (rows[-1] - matches)) & everything)
    one, other = len(old), len(new)
    while one and other:
        if old[one - 1] == new[other - 1]:
            one, other = one - 1, other - 1
            yield one, other
        elif rows[one] >> (other - 1) & 1:  # A set bit is a column that adds nothing.
            other -= 1
        else:
            one -= 1


def _alike(old: list[list[str]], new: list[list[str]], likeness: float) -> Iterator[tuple[int, int]]:
    """A pair must be each other's best match, since neighbouring requirements often differ by one word."""
    first_free = 0
    for one, text in enumerate(old):
        if first_free < len(new) and _likeness(text, new[first_free]) >= _BUT_FOR_ITS_NUMBER:
            yield one, first_free
            first_free += 1
            continue
        scores = {other: _likeness(text, new[other]) for other in range(first_free, len(new))[:_LOOK_AHEAD]}
        best = max(scores, key=lambda other: scores[other], default=None)
        if best is None or scores[best] < likeness:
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
    return min(2 * (Counter(one) & Counter(other)).total() / (len(one) + len(other)), 0.98)


def letter_map(one: str, other: str) -> dict[int, int]:
    """Where each visible letter of one text stands in the other, for those that both have."""
    # From the end, so that a label such as "1.1" cannot claim the first digit of the text after it.
    ours, theirs = list(_PIECE.finditer(one))[::-1], list(_PIECE.finditer(other))[::-1]
    matcher = SequenceMatcher(
        None, [piece[0] for piece in ours], [piece[0] for piece in theirs], autojunk=len(ours) > 2000
    )
    letters: dict[int, int] = {}
    for start, other_start, size in matcher.get_matching_blocks():
        for a, b in zip(ours[start : start + size], theirs[other_start : other_start + size], strict=True):
            letters.update(zip(range(*a.span()), range(*b.span()), strict=True))
    return letters
