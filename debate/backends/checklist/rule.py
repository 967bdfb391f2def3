"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from debate.backends.checklist.document import Document, Sentence
from debate.core.observations import Severity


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
    question: str = ""
    fix: str = ""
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
