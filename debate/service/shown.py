"""What a link to the debate may show. Whatever is not listed here is private."""

from typing import Any

from debate.core import events as ev
from debate.core.round import Round
from debate.core.turns import Seat
from debate.editing.reply import REPLY
from debate.jobs import all_jobs

_DEBATE = (
    *(ev.RoundResumed, ev.RoundEnded, ev.Planned, ev.Concluded, ev.Asked, ev.Answered, ev.Noted, ev.Delayed),
    *(ev.PointsAdded, ev.Amended, ev.Reweighed, ev.Decided, ev.Invited, ev.Exchanged),
)
_LATER_TEXT = (ev.Renamed, ev.Revised, ev.EditChanged, ev.Driven, ev.Copied, ev.Confirmed)
_SETUP = (
    *("id", "format", "title", "spec", "agents", "backend", "own_key", "inputs", "spec_id", "parent", "number"),
    *("background", "files", "pictures", "all_pictures"),
)


def shown(event: ev.Event, round_: Round, whole_spec: bool) -> ev.Event | None:
    """Return the event as a link shows it, or None. A link to one round shows no later text or name."""
    match event:
        case ev.RoundStarted(setup=setup):
            derived: dict[str, Any] = {"drive": setup.drive, "clean_copy": setup.clean_copy} if whole_spec else {}
            carried = tuple(point.but(suggestions=()) for point in setup.carried)
            return event.but(
                setup=ev.Setup(**{name: getattr(setup, name) for name in _SETUP}, carried=carried, **derived)
            )
        case ev.Marked(name=name):
            allowed = name in all_jobs()[round_.format].shared_marks
        case (
            ev.TurnStarted(seat=Seat(key=key))
            | ev.TextAdded(key=key)
            | ev.TurnEnded(key=key)
            | ev.PointsRaised(key=key)
        ):
            allowed = key.startswith(REPLY) or any(turn.key == key for turn in round_.debate)
        case _:
            allowed = isinstance(event, _DEBATE) or (whole_spec and isinstance(event, _LATER_TEXT))
    return event if allowed else None
