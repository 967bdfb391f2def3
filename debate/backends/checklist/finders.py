"""The two commonest shapes of rule: wording that is too loose, and a subject with something left unsaid."""

import re
from collections.abc import Callable, Iterator

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import phrases
from debate.backends.checklist.rule import Hit
from debate.backends.checklist.topics import NEGATION

Finder = Callable[[Document], Iterator[Hit]]
_REFERS_BACK = phrases(r"it|that|this|they|them|otherwise|on (?:failure|error)|the (?:call|request|step)")


def asked_for(document: Document, pattern: re.Pattern[str], examples: bool = False) -> Iterator[tuple[Sentence, str]]:
    """Requirements that hold the pattern and do not deny it, each with the words matched or their `thing` group."""
    for sentence in document.statements if examples else document.requirements:
        text = sentence.demand
        if (found := pattern.search(text)) and not NEGATION.search(" ".join(text[: found.start()].split()[-4:])):
            yield sentence, found.groupdict().get("thing") or found[0]


def speaks_of(document: Document, said: re.Pattern[str], about: re.Pattern[str]) -> bool:
    """Whether some passage says this of that subject. One that names no subject of its own follows the last."""
    for each in document.everything:
        if each.part != "background" and said.search(each.text):
            context = document.near(each, 1, 0) if _REFERS_BACK.search(each.text) or each.kind == "row" else each.text
            if about.search(f"{each.lead}\n{context}"):
                return True
    return False


def gap(trigger: str, *, unless: str, about: str = "", beside: str = "") -> Finder:
    """Fires once, where a sentence has the trigger (and `beside`) and the spec nowhere says `unless` (of `about`)."""
    wanted, cover, subject, company = (phrases(each or r"\w+") for each in (trigger, unless, about, beside))

    def find(document: Document) -> Iterator[Hit]:
        first = next((each for each in asked_for(document, wanted) if company.search(each[0].demand)), None)
        if first and not speaks_of(document, cover, subject):
            yield Hit(first[0], thing=first[1])

    return find
