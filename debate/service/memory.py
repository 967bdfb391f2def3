"""What she wants every review to know: notes on her product and team, and dismissals that hold for any spec."""

from pydantic import Field

from debate.core.spec import checked_note
from debate.core.typed import merged
from debate.core.value import Value
from debate.errors import Refused
from debate.service import read
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import preferences
from debate.text.words import counted

_PREFERENCE = "memory"
_MOST_DISMISSALS, _LONGEST_DISMISSAL = 100, 1000


class Memory(Value):
    notes: str = ""
    dismissals: dict[str, str] = Field(default_factory=dict)
    """By the spec and the point that each came from."""

    @property
    def text(self) -> str:
        lead = "On earlier specs she dismissed these, and wants nothing like them raised:"
        dismissed = "\n".join([lead, *(f"- {text}" for text in self.dismissals.values())]) if self.dismissals else ""
        return "\n\n".join(filter(None, [self.notes, dismissed]))

    @property
    def in_brief(self) -> str:
        dismissed = counted(len(self.dismissals), "remembered dismissal") if self.dismissals else ""
        told = " and ".join(filter(None, ["notes on your product" * bool(self.notes), dismissed]))
        return told and f"Your {told} will be sent"


def recall(viewer: Viewer) -> Memory:
    stored = preferences.get(viewer.app.database, viewer.owner, _PREFERENCE)
    return Memory.model_validate_json(stored) if stored else Memory()


def set_notes(viewer: Viewer, text: str, base: str | None = None) -> None:
    """Given the `base` that she typed over, it keeps what another tab has changed since."""
    known, text = recall(viewer), checked_note(text)
    _store(viewer, known.but(notes=text if base is None else merged(base.strip(), text, known.notes)))


def set_dismissal(viewer: Viewer, key: str, text: str) -> None:
    """Empty text forgets it."""
    known, text = recall(viewer), " ".join(checked_note(text, _LONGEST_DISMISSAL).split())
    dismissals = {name: said for name, said in (known.dismissals | {key: text}).items() if said}
    if len(dismissals) > max(_MOST_DISMISSALS, len(known.dismissals)):
        raise Refused(f"{_MOST_DISMISSALS} dismissals are remembered already. Remove some under Reviewers.")
    _store(viewer, known.but(dismissals=dismissals))


def remember(viewer: Viewer, round_id: str, point_id: str, wanted: bool | None = None) -> None:
    """Keep a dismissal, with its reason as it now stands, or let it go. None renews only one that is kept."""
    check(viewer, round_id)
    round_ = read.state(viewer, round_id).round
    point = round_.observation(point_id)
    key = f"{round_.spec_id} {point.id}"
    if wanted is None and key not in recall(viewer).dismissals:
        return
    reason = f" Her reason: {point.decision.text}" if point.decision and point.decision.text else ""
    text = f"{point.title.rstrip('.')}.{reason}"[:_LONGEST_DISMISSAL]
    set_dismissal(viewer, key, text if wanted is not False and point.status == "dismissed" else "")


def forget_spec(viewer: Viewer, spec_id: str) -> None:
    known = recall(viewer)
    kept = {key: text for key, text in known.dismissals.items() if key.partition(" ")[0] != spec_id}
    if kept != known.dismissals:
        _store(viewer, known.but(dismissals=kept))


def take_over(viewer: Viewer, other: Viewer) -> None:
    """Add the other history's notes and dismissals to hers."""
    hers, theirs = recall(viewer), recall(other)
    if theirs != Memory():
        notes = hers.notes if theirs.notes in hers.notes else f"{hers.notes}\n\n{theirs.notes}".strip()
        _store(viewer, Memory(notes=notes, dismissals=theirs.dismissals | hers.dismissals))


def _store(viewer: Viewer, new: Memory) -> None:
    preferences.put(viewer.app.database, viewer.owner, _PREFERENCE, new.model_dump_json())
