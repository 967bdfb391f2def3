"""Finds what became of an earlier observation's passage in today's spec."""

from debate.backends.checklist.document import Document
from debate.backends.checklist.english import plain
from debate.backends.checklist.rule import Hit, Rule
from debate.core.observations import Check, Observation
from debate.core.text import words

_STILL_THE_SAME = 0.5


def _likeness(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(len(one) + len(other), 1)


def _today(quote: str, document: Document) -> str:
    """The passage itself if it stands, or else the one most like it, or nothing if it is gone."""
    text = plain(quote)
    if any(each.text == text for each in document.everything):
        return text
    was = set(words(text))
    likeness, closest = max(
        ((_likeness(was, set(words(each.text))), each.text) for each in document.everything), default=(0, "")
    )
    return closest if likeness >= _STILL_THE_SAME else ""


def hits_of(observation: Observation, rule: Rule, hits: list[Hit], document: Document) -> list[Hit]:
    """Those of today's hits that the observation quoted."""
    if rule.whole_spec and rule.most == 1:
        return hits
    if rule.whole_spec:
        return [hit for hit in hits if rule.title.format_map(hit.details).lower() == observation.title.lower()]
    quotes = observation.check.quotes if observation.check and observation.check.quotes else observation.quotes
    passages = {_today(quote, document) for quote in quotes} if hits else set()
    if rule.most > 1:
        return [hit for hit in hits if passages >= {each.text for each in hit.passages[:2]}]
    return [hit for hit in hits if hit.passages[0].text in passages]


def check(observation: Observation, hits: list[Hit]) -> Check:
    if not hits:
        return Check(observation=observation.id, fixed=True, reason="The checklist no longer finds this.")
    quotes = [*dict.fromkeys(passage.source for hit in hits for passage in hit.passages)]
    return Check(
        observation=observation.id, fixed=False, reason="The checklist still finds this.", quotes=tuple(quotes[:2])
    )
