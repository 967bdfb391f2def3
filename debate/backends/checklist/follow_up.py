"""Finds what became of an earlier observation's passage in today's spec."""

import re

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import plain, quoted, stems
from debate.backends.checklist.rule import Hit, Rule
from debate.core.observations import Check, Observation
from debate.text.words import likeness

_STILL_THE_SAME = 0.5


def _today(quote: str, document: Document) -> str:
    """The passage itself if it stands, or else the one most like it, or nothing if it is gone."""
    text = plain(quote)
    if any(sentence.text == text for sentence in document.everything):
        return text
    was = stems(text)
    share, closest = max(((likeness(was, now), today) for today, now in document.stems.items()), default=(0, ""))
    return closest if share > _STILL_THE_SAME else ""


def _passages(point: Observation, document: Document) -> set[str]:
    quotes = point.check.quotes if point.check and point.check.quotes else point.quotes
    return {_today(quote, document) for quote in quotes} - {""}


def _hits_of(point: Observation, rule: Rule, hits: list[Hit], document: Document) -> list[Hit]:
    """Those of today's hits that the observation is about."""
    passages = _passages(point, document) if hits else set()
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
        reason = "You changed the spec for this. The checklist no longer looks for it, so your wording was not checked."
    elif not _passages(point, document):
        reason = "Its passage is no longer in the spec."
    else:
        reason = "Not checked: the checklist no longer looks for this. Answer it or dismiss it."
        return Check(observation=point.id, fixed=False, reason=reason)
    return Check(observation=point.id, fixed=True, reason=reason)


def not_yet_raised(rule: Rule, hits: list[Hit], raised: list[Observation], document: Document) -> list[Hit]:
    """While an observation's passage stands, so does its word on the repeats that it named or counted."""
    new = hits
    for point in raised:
        if same := _hits_of(point, rule, hits, document):
            new = [hit for hit in new if hit not in same]
            if repeats := re.search(r"The same goes for (\d+) ", point.text):
                named_first = sorted(new, key=lambda hit: quoted(hit.thing) not in point.text)
                covered = named_first[: max(int(repeats[1]) + 1 - len(same), 0)]
                new = [hit for hit in new if hit not in covered]
    return new
