"""What can answer for a round's reviewers, and what each is able to do. Code asks for the ability, not the name."""

from typing import Literal, NamedTuple

BackendName = Literal["claude", "checklist", "chatbot", "demo"]


class Source(NamedTuple):
    label: str
    """What she is told, where no model's name is known."""
    calls_a_model: bool = False
    """It answers at once to anything that it is asked, at a price."""
    judges: bool = True
    """It grades what it finds and proposes wording, where fixed rules can only point."""
    writes_edits: bool = False
    needs_paste: bool = False
    """She carries each prompt to it, and pastes its reply."""
    is_recording: bool = False


SOURCES: dict[BackendName, Source] = {
    "claude": Source("AI", calls_a_model=True, writes_edits=True),
    "checklist": Source("Checklist (no AI)", judges=False),
    "chatbot": Source("Pasted from a chatbot", writes_edits=True, needs_paste=True),
    "demo": Source("Recorded demo (no live AI)", is_recording=True),
}
STAND_INS = tuple(source.label for source in SOURCES.values() if not source.calls_a_model)
"""The labels that go with a point wherever it is copied, so that it is never taken for a live model's."""
