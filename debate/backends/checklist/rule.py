"""What a rule is, what it reports, and the finders that several rules share."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from debate.backends.checklist.document import Document, Sentence
from debate.backends.checklist.english import NEGATION, phrases
from debate.core.observations import Severity

Finder = Callable[[Document], Iterator["Hit"]]
MOST_PLACES = 40
_REFERS_BACK = phrases(r"it|that|this|they|them|otherwise|on (?:failure|error)|the (?:call|request|step)")


class Hit:
    """One place where a rule fires. `thing` names it, and fills the rule's wording along with the other `details`."""

    def __init__(self, *passages: Sentence, thing: str, **details: str) -> None:
        self.passages = tuple(dict.fromkeys(passages))
        self.thing = thing
        self.details = {"thing": thing, **details}


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    role: str
    tag: str
    severity: Severity
    summary: str
    """What it looks for, as the manual lists it."""
    title: str
    message: str
    question: str
    who_knows: str = ""
    find: Callable[[Document], Iterable[Hit]]
    """Yields the strongest hit first."""
    fires_on: str
    quiet_on: str
    most: int = 1
    """Above 1, each hit is a problem of its own and gets its own observation. Otherwise hits are repeats."""
    whole_spec: bool = False
    """It reports something missing from the spec, so the passage quoted is only where the gap shows."""
    any_language: bool = False

    def title_for(self, hit: Hit) -> str:
        return _capitalised(self.title.format_map(hit.details))

    def message_for(self, hit: Hit) -> str:
        return _capitalised(self.message.format_map(hit.details))


def _capitalised(text: str) -> str:
    first = int(text.startswith("“"))
    return text[: first + 1].upper() + text[first + 1 :]


def asked_for(document: Document, pattern: re.Pattern[str]) -> Iterator[tuple[Sentence, str]]:
    """Requirements that hold the pattern and do not deny it, each with the words matched or their `thing` group."""
    for sentence in document.requirements:
        text = "" if sentence in document.framing else sentence.demand
        if (found := pattern.search(text)) and not NEGATION.search(" ".join(text[: found.start()].split()[-4:])):
            yield sentence, found.groupdict().get("thing") or found[0]


@lru_cache(maxsize=4)
def _saying(document: Document, said: re.Pattern[str]) -> list[Sentence]:
    return [
        sentence for sentence in document.everything if sentence.part != "background" and said.search(sentence.text)
    ]


def speaks_of(document: Document, said: re.Pattern[str], about: re.Pattern[str]) -> bool:
    """Whether some passage says this of that subject. One that names no subject of its own follows the last."""
    for sentence in _saying(document, said):
        context = (
            document.near(sentence, 1, 0)
            if _REFERS_BACK.search(sentence.text) or sentence.kind == "row"
            else sentence.text
        )
        if about.search(f"{sentence.lead}\n{context}"):
            return True
    return False


def gap(trigger: str, *, unless: str = "", about: str = "", beside: str = "", excuse: str = "", **words: str) -> Finder:
    """Fires once, where a sentence has the trigger (and `beside`) and the spec nowhere says `unless` (of `about`).

    An `excuse` counts only in that sentence or the next. The `words` go into the rule's wording.
    """
    wanted, subject, company = (phrases(pattern or r"\w+") for pattern in (trigger, about, beside))
    cover, excused = (phrases(pattern or "(?!)") for pattern in (unless, excuse))

    def find(document: Document) -> Iterator[Hit]:
        for sentence, thing in asked_for(document, wanted):
            if unless and sentence.part == "criteria":
                continue
            if (other := company.search(sentence.demand)) and not excused.search(document.near(sentence, 0, 1)):
                if not (unless and speaks_of(document, cover, subject)):
                    filled = {name: text.format(thing=thing, beside=other[0]) for name, text in words.items()}
                    yield Hit(sentence, thing=thing, **filled)
                return

    return find


def any_of(*finders: Finder) -> Finder:
    """Where two finders stop at the same passage, the earlier one speaks."""

    def find(document: Document) -> Iterator[Hit]:
        hits: dict[Sentence, Hit] = {}
        for finder in finders:
            for hit in islice(finder(document), MOST_PLACES):
                hits.setdefault(hit.passages[0], hit)
        return iter(hits.values())

    return find
