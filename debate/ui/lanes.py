"""One colour-coded box for each turn, filled as its reviewer speaks."""

import time
from collections.abc import Iterator, Sequence
from itertools import groupby

import streamlit as st

from debate.core.briefs import Seat, Turn, seat_of
from debate.core.errors import Refused
from debate.core.events import TextAdded, TurnEnded
from debate.core.rounds import Round
from debate.service import reading
from debate.service.wiring import Viewer
from debate.ui import look
from debate.ui.stream import Stream
from debate.ui.text import html

POLL_SECONDS = 0.08
_LIVE_HEIGHT = 270
_STATES = {
    "speaking": '<span class="sd-thinking">Thinking…</span><span class="sd-speaking">Speaking…</span>',
    "done": "Done",
    "failed": "Could not finish",
    "stopped": "Stopped",
}


def phases(round_: Round) -> list[list[Seat]]:
    """Turns in the order of the plan, with seats that are still empty, grouped by phase."""
    order = {seat.key: index for index, seat in enumerate(round_.plan)}
    spoken = sorted(round_.turns, key=lambda turn: (_phase_start(round_, turn), order.get(seat_of(turn.key), 0)))
    return [list(seats) for _, seats in groupby([*spoken, *round_.unspoken], key=lambda seat: seat.phase)]


def _phase_start(round_: Round, turn: Turn) -> int:
    return next(index for index, each in enumerate(round_.turns) if each.phase == turn.phase)


def phase_name(seat: Seat) -> str:
    return seat.phase.replace("-", " ").replace("_", " ").capitalize()


def show_live_lanes(viewer: Viewer, round_: Round) -> None:
    """The phase that is being spoken now."""
    speaking = [turn for turn in round_.turns if turn.status == "speaking"]
    now = next(reversed([*round_.plan[:1], *round_.turns, *speaking]), None)
    for seats in phases(round_):
        if now and seats[0].phase == now.phase:
            _show_rows(viewer, round_, seats, live=True)


def show_all_lanes(viewer: Viewer, round_: Round) -> None:
    """All that has been said to its end."""
    groups = [[seat for seat in seats if _is_over(seat)] for seats in phases(round_)]
    for seats in filter(None, groups):
        if len(groups) > 1:
            st.subheader(phase_name(seats[0]), anchor=False)
        _show_rows(viewer, round_, seats, live=False)
    if not any(groups):
        look.note("Nobody has finished speaking yet.")


def _is_over(seat: Seat) -> bool:
    return isinstance(seat, Turn) and seat.status != "speaking"


def _show_rows(viewer: Viewer, round_: Round, seats: Sequence[Seat], live: bool) -> None:
    across = len(seats) if len(seats) <= 4 else 3
    for first in range(0, len(seats), across):
        for column, seat in zip(st.columns(across), seats[first : first + across], strict=False):
            with column, look.tinted("lane", f"{'live' if live else 'said'}-{seat.key}", seat.agent.color):
                _show_lane(viewer, round_, seat, live)


def _show_lane(viewer: Viewer, round_: Round, seat: Seat, live: bool) -> None:
    state = _STATES[seat.status] if isinstance(seat, Turn) else "Up next"
    name = look.chip(seat.agent.name, seat.agent.color, "sd-who")
    st.html(f'<div class="sd-chips">{name}<span class="sd-aside">{state}</span></div>')
    if not isinstance(seat, Turn):
        look.note(seat.agent.description)
        return
    with st.container(height=_LIVE_HEIGHT if live else "content", border=False, autoscroll=live):
        if seat.status == "speaking":
            _show_stream(viewer, round_, seat)
        else:
            st.markdown(Stream(seat, round_.spec).feed(seat.text, last=True), anchors=False)
    if seat.problem:
        st.html(f'<p class="sd-note"><b>{html(seat.problem[0].upper() + seat.problem[1:])}</b></p>')


@st.fragment(parallel=True)
def _show_stream(viewer: Viewer, round_: Round, turn: Turn) -> None:
    # No widget may stand in here: it would not answer until the stream had ended.
    st.write_stream(_tail(viewer, round_, turn))


def _tail(viewer: Viewer, round_: Round, turn: Turn) -> Iterator[str]:
    stream, sequence, ended = Stream(turn, round_.spec), turn.sequence, False
    while not ended:
        try:
            entries = reading.entries_since(viewer, round_.id, sequence)
        except Refused:
            return  # The main script meets the same refusal, and explains it.
        text = ""
        for entry in entries:
            sequence = entry.sequence
            if isinstance(entry.event, TextAdded | TurnEnded) and entry.event.key == turn.key and not ended:
                ended = isinstance(entry.event, TurnEnded)
                text += "" if ended else entry.event.text
        if added := stream.feed(text, last=ended):
            yield added
        pause()


def pause() -> None:
    time.sleep(POLL_SECONDS)
    # Reading session state lets Streamlit end this run when a click starts a new one.
    st.session_state.get("owner")
