"""What she asks about her spec, and is answered. It is private, whatever she shares."""

from typing import Literal

from debate.core.related import Citation
from debate.core.value import Value


class Suggested(Value):
    """A change to the text, which is made only if she keeps it."""

    id: str
    passage: str
    text: str
    action: Literal["replace", "continue", "add_below"]
    fate: Literal["", "kept", "discarded"] = ""


class Message(Value):
    key: str
    """Of the turn that answers it."""
    text: str
    about: str = ""
    """The point that it is a colleague's answer to."""
    speaker: str = ""
    answer: str = ""
    quotes: tuple[str, ...] = ()
    cited: tuple[Citation, ...] = ()
    points: tuple[str, ...] = ()
    """The cards that it rests on, or has added."""
    suggestions: tuple[Suggested, ...] = ()
    reply: str = ""
    """For her to send to those whose feedback it was."""
