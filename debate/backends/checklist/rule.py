"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from debate.backends.checklist.document import Document, Sentence
from debate.core.observations import Severity

Finder = Callable[[Document], Iterable["Hit"]]


class Hit:
    """A hit is one passage on which a rule fires. `thing` names it, and fills the rule's wording with the `details`."""

    def __init__(self, passage: Sentence, *, thing: str, **details: str) -> None:
        self.passage = passage
        self.thing = thing
        self.details = {"thing": thing, **details}


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    role: str
    tag: str
    severity: Severity
    summary: str
    """The manual lists this as what the rule looks for."""
    title: str
    message: str
    question: str
    find: Finder
    fires_on: str
    quiet_on: str
    any_language: bool = False

    def title_for(self, hit: Hit) -> str:
        return _capitalised(self.title.format_map(hit.details))

    def message_for(self, hit: Hit) -> str:
        return _capitalised(self.message.format_map(hit.details))


def _capitalised(text: str) -> str:
    first = int(text.startswith("“"))
    return text[: first + 1].upper() + text[first + 1 :]
