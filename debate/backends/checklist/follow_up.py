"""Finds what became of an earlier observation's passage in today's spec."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import plain, stems
from debate.backends.checklist.rule import Hit, Rule
from debate.core.observations import Check, Observation
from debate.core.spec import BLANK
from debate.text.words import likeness, words

_STILL_THE_SAME = 0.5
_BLANK_OR_CELL = re.compile(rf"\[[^\[\]]*\]|{BLANK.pattern}|\|")


def _today(quote: str, document: Document) -> set[str]:
    """Return the passage if it stands, or else what it was filled out to, or the one most like it, or nothing."""
    text = plain(quote)
    if text in document.stems:
        return {text}
    if filled := _filled_out(text, document):
        return filled
    was = stems(text)
    share, closest = max(((likeness(was, now), today) for today, now in document.stems.items()), default=(0, ""))
    return {closest} if share > _STILL_THE_SAME else set()


def _filled_out(text: str, document: Document) -> set[str]:
    """Return the passages with the text's words around its blanks. An answer may split a sentence or a row."""
    pieces = [_spaced(piece) for piece in _BLANK_OR_CELL.split(text) if words(piece)]
    opens = not _BLANK_OR_CELL.match(text)
    filled: set[str] = set()
    for block in _spaced_blocks(document) if pieces else ():
        whole = all(any(piece in part for _, part in block) for piece in pieces)
        if whole and (not opens or any(part.startswith(pieces[0]) for _, part in block)):
            filled |= {today for today, part in block if any(piece in part for piece in pieces)}
    return filled


def _spaced(text: str) -> str:
    return f" {' '.join(words(text))} "


@lru_cache(maxsize=2)
def _spaced_blocks(document: Document) -> list[list[tuple[str, str]]]:
    """Return each block's sentences or cells, with the passage that each belongs to."""
    return [
        [(sentence.text, _spaced(part)) for sentence in block for part in sentence.cells or [sentence.text]]
        for _, block in groupby(document.everything, lambda sentence: sentence.block)
    ]


def _passages(quotes: Iterable[str], document: Document) -> set[str]:
    return {today for quote in quotes for today in _today(quote, document)}


def _hits_of(point: Observation, hits: list[Hit], document: Document) -> list[Hit]:
    """Return those of today's hits that the point is about."""
    passages = _passages(point.quotes, document) if hits else set()
    return [hit for hit in hits if hit.passage.text in passages]


def check(point: Observation, rule: Rule, hits: list[Hit], document: Document) -> Check:
    """Call the point fixed if its rule no longer fires on what became of its passages."""
    same = _hits_of(point, hits, document)
    if not same:
        return Check(observation=point.id, fixed=True, reason="The checklist no longer finds this.")
    title = rule.title_for(same[0])
    reason = "The checklist still finds this." if title == point.title else f"The checklist now finds: {title}"
    quotes = [*dict.fromkeys(hit.passage.source for hit in same)]
    return Check(observation=point.id, fixed=False, reason=reason, quotes=tuple(quotes[:2]))


def not_yet_raised(hits: list[Hit], raised: list[Observation], document: Document) -> list[Hit]:
    """Return the hits that no point covers.

    A point covers its repeats while its own passage stands, and for good once the author has dismissed it.
    """
    new = hits
    for point in raised:
        same = _hits_of(point, hits, document)
        new = [hit for hit in new if hit not in same]
        if new and (same or point.status == "dismissed"):
            repeats = _passages(point.also_at, document)
            new = [hit for hit in new if hit.passage.text not in repeats]
    return new
