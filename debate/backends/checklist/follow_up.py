"""Finds what became of an earlier observation's passage in today's spec."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import plain, quoted, stems
from debate.backends.checklist.rule import Hit, Rule
from debate.core.observations import Check, Observation
from debate.core.spec import BLANK
from debate.text.words import likeness, words

_STILL_THE_SAME = 0.5
_BLANK_OR_CELL = re.compile(rf"\[[^\[\]]*\]|{BLANK.pattern}|\|")


def _today(quote: str, document: Document) -> set[str]:
    """The passage itself if it stands, or else what it was filled out to, or the one most like it, or nothing."""
    text = plain(quote)
    if text in document.stems:
        return {text}
    if filled := _filled_out(text, document):
        return filled
    was = stems(text)
    share, closest = max(((likeness(was, now), today) for today, now in document.stems.items()), default=(0, ""))
    return {closest} if share > _STILL_THE_SAME else set()


def _filled_out(text: str, document: Document) -> set[str]:
    """The passages that hold its words around its blanks. An answer may be long, or split a sentence or a row."""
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
    """Each block's sentences or cells, with the passage that each belongs to."""
    return [
        [(sentence.text, _spaced(part)) for sentence in block for part in sentence.cells or [sentence.text]]
        for _, block in groupby(document.everything, lambda sentence: sentence.block)
    ]


def _passages(quotes: Iterable[str], document: Document) -> set[str]:
    return {today for quote in quotes for today in _today(quote, document)}


def _hits_of(point: Observation, rule: Rule, hits: list[Hit], document: Document) -> list[Hit]:
    """Those of today's hits that the observation is about."""
    passages = _passages(point.quotes, document) if hits else set()
    if rule.whole_spec and (passages or point.status != "dismissed"):
        return [hit for hit in hits if rule.most == 1 or rule.title_for(hit).lower() == point.title.lower()]
    if rule.most > 1:
        return [hit for hit in hits if passages >= {sentence.text for sentence in hit.passages}]
    return [hit for hit in hits if hit.passages[0].text in passages]


def check(point: Observation, rule: Rule, hits: list[Hit], document: Document) -> Check:
    same = _hits_of(point, rule, hits, document)
    if not same:
        return Check(observation=point.id, fixed=True, reason="The checklist no longer finds this.")
    title = rule.title_for(same[0])
    reason = "The checklist still finds this." if title == point.title else f"The checklist now finds: {title}"
    quotes = [*dict.fromkeys(passage.source for hit in same for passage in hit.passages)]
    return Check(observation=point.id, fixed=False, reason=reason, quotes=tuple(quotes[:2]))


def check_retired(point: Observation, document: Document) -> Check:
    """No rule can look again, so her own edit closes the point, as does the loss of its passage."""
    if point.status == "accepted" and (point.written or point.former_quotes):
        reason = "You accepted this and changed the spec. The new wording was not checked: the rule is retired."
    elif not _passages(point.quotes, document):
        reason = "Its passage is no longer in the spec."
    else:
        reason = "Not checked: its rule is retired. Answer it and update the spec, or dismiss it."
        return Check(observation=point.id, fixed=False, reason=reason)
    return Check(observation=point.id, fixed=True, reason=reason)


def not_yet_raised(rule: Rule, hits: list[Hit], raised: list[Observation], document: Document) -> list[Hit]:
    """A point speaks for its repeats while its own passage stands, and for good once she has dismissed it."""
    new = hits
    for point in raised:
        same = _hits_of(point, rule, hits, document)
        new = [hit for hit in new if hit not in same]
        if new and point.also_at and (same or point.status == "dismissed"):
            repeats = _passages(point.also_at, document)
            new = [hit for hit in new if hit.passages[0].text not in repeats]
        # A point that was stored without `also_at` has only its message to count and name them.
        elif same and (counted := re.search(r"The same goes for (\d+) ", point.text)):
            named_first = sorted(new, key=lambda hit: quoted(hit.thing) not in point.text)
            new = [hit for hit in new if hit not in named_first[: max(int(counted[1]) + 1 - len(same), 0)]]
    return new
