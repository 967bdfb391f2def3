"""One colour-coded box for each turn, filled as its reviewer speaks."""

import re
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import streamlit as st
from markupsafe import Markup

from debate.core.events import Entry, TextAdded, TurnEnded
from debate.core.round import Round
from debate.core.turns import Seat, Turn, seat_of
from debate.errors import Refused
from debate.text.templates import with_breaks
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.round.stream import Quotable, Stream, quotable, whole_reply

Since = Callable[[int], Sequence[Entry]]
"""The log after a sequence number, as far as it has come: live, or in a replay."""
Words = Callable[[Turn], Iterator[str]]
"""Each step gives what a turn has said since the last, until it ends."""

_LIVE_HEIGHT, _CROWDED_HEIGHT, _DONE_HEIGHT = 200, 130, 48
_DOCUMENT_HEIGHT = 420
_QUICKEST_PAUSE, _SLOWEST_PAUSE, _LANES_AT_FULL_PACE = 0.08, 0.17, 20
_streaming: set[object] = set()
"""The lanes that this process is filling. A crowd gets its words in fewer, longer pieces."""


def phases(round_: Round) -> list[list[Seat]]:
    """Turns in the order of the plan, with seats that are still empty, grouped by phase."""
    order = {seat.key: index for index, seat in enumerate(round_.plan)}
    groups: dict[str, list[Seat]] = {}
    for seat in (*round_.debate, *round_.unspoken):
        groups.setdefault(seat.phase, []).append(seat)
    return [sorted(seats, key=lambda seat: order.get(seat_of(seat.key), len(order))) for seats in groups.values()]


def phase_name(seat: Seat) -> str:
    return seat.phase.replace("-", " ").replace("_", " ").capitalize()


def mark_of(seat: Seat) -> str:
    """Ties a lane to its node on the map, in characters that are safe in HTML and CSS."""
    return seat.key.encode().hex()


def show_live_lanes(round_: Round, words: Words) -> None:
    """The phases that are being spoken now or, between two, the one that has just ended."""
    speaking = [turn for turn in round_.debate if turn.status == "speaking"]
    now = {seat.phase for seat in speaking or round_.debate[-1:] or round_.plan[:1]}
    seats = [seat for seats in phases(round_) for seat in seats if seat.phase in now]
    _show_rows(round_, seats, words)


def show_request_lanes(round_: Round, words: Words, requests: Collection[str]) -> None:
    """Two of the turns that these side requests have under way. A document that is being written has them all."""
    speaking = [turn for turn in round_.speaking if turn.request in requests]
    writing = [turn for turn in speaking if turn.kind == "prose"][:1]
    for turn in writing or speaking[:2]:
        with look.tinted("lane", f"live-{turn.key}", turn.agent.color):
            _show_lane(round_, turn, words, _DOCUMENT_HEIGHT if writing else _CROWDED_HEIGHT)


def show_all_lanes(round_: Round) -> None:
    """All that has been said to its end."""
    groups = [[seat for seat in seats if _is_over(seat)] for seats in phases(round_)]
    for seats in filter(None, groups):
        if len(groups) > 1:
            st.subheader(phase_name(seats[0]), anchor=False)
        _show_rows(round_, seats, None)
    if not any(groups):
        look.note("Nobody has finished speaking yet.")


def _is_over(seat: Seat) -> bool:
    return isinstance(seat, Turn) and seat.status != "speaking"


def _is_speaking(seat: Seat) -> bool:
    return isinstance(seat, Turn) and seat.status == "speaking"


def _show_rows(round_: Round, seats: Sequence[Seat], words: Words | None) -> None:
    side_by_side = not words or not any(
        key in {seat.key for seat in seats} for seat in seats for key in seat.heard if key != seat.key
    )
    across = min(len(seats), 2 if words else 4 if len(seats) == 4 else 3) if side_by_side and seats else 1
    speaking_height = _LIVE_HEIGHT if across == 1 or len(seats) <= 2 else _CROWDED_HEIGHT
    for first in range(0, len(seats), across):
        for column, seat in zip(st.columns(across), seats[first : first + across], strict=False):
            name = f"{'live' if words else 'said'}-{seat.key}"
            with column, look.tinted("lane", name, seat.agent.color, height="stretch" if words else "content"):
                _show_lane(round_, seat, words, speaking_height if _is_speaking(seat) or across > 1 else _DONE_HEIGHT)


def _show_lane(round_: Round, seat: Seat, words: Words | None, height: int) -> None:
    status = seat.status if isinstance(seat, Turn) else "planned"
    st.html(view.render("ui/round/lane.html", agent=seat.agent, status=status, delay=round_.delays.get(seat.key)))
    if not isinstance(seat, Turn):
        return
    box = st.container()
    if words:
        box = box.container(height=height, border=False, autoscroll=True, key=f"words-{mark_of(seat)}")
    with box:
        if seat.said_before:
            st.markdown(whole_reply(seat, quotable(round_), seat.said_before), anchors=False)
            look.note("It reached the length limit here, and went on.")
        if words and seat.status == "speaking":
            show_stream(round_, seat, words)
        else:
            st.markdown(whole_reply(seat, quotable(round_), seat.text), anchors=False)
    if seat.problem:
        problem = with_breaks(seat.problem[0].upper() + seat.problem[1:])
        st.html(Markup('<p class="sd-note"><b>{}</b></p>').format(problem))


@st.fragment(parallel=True)
def show_stream(round_: Round, turn: Turn, words: Words) -> None:
    # No widget may stand in here: it would not answer until the stream had ended.
    st.write_stream(_tail(quotable(round_), turn, words))


def _tail(sources: Quotable, turn: Turn, words: Words) -> Iterator[str | Callable[[], None]]:
    """Streamlit sends an element's whole text with each piece, so a callable ends the element before each point."""
    stream = Stream(turn, sources)
    blank = "\n"  # Until its first words, it must not show those of the turn that had this place before.
    with suppress(Refused), _counted():  # The main script meets the same refusal, and explains it.
        for text in words(turn):
            first, *points = re.split(r"(?m)^(?=### :)", stream.feed(text) or blank)
            yield from filter(None, [first])
            for point in points:
                yield from (lambda: None, point)
            blank = ""
            pause(min(_QUICKEST_PAUSE * max(1, len(_streaming) / _LANES_AT_FULL_PACE), _SLOWEST_PAUSE))
        yield stream.feed("", last=True)


@contextmanager
def _counted() -> Iterator[None]:
    _streaming.add(mine := object())
    try:
        yield
    finally:
        _streaming.discard(mine)


def logged_words(since: Since, turn: Turn) -> Iterator[str]:
    sequence, ended = turn.sequence, False
    while not ended:
        text = ""
        for entry in since(sequence):
            sequence = entry.sequence
            if isinstance(entry.event, TextAdded | TurnEnded) and entry.event.key == turn.key and not ended:
                ended = isinstance(entry.event, TurnEnded)
                text += "" if ended else entry.event.text
        yield text


def pause(seconds: float = 0.08) -> None:
    time.sleep(seconds)
    # Reading session state lets Streamlit end this run when a click starts a new one.
    st.session_state.get("owner")
