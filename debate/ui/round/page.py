"""A round's screen."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

import streamlit as st

from debate.core import progress
from debate.core.events import TextAdded
from debate.core.round import Round
from debate.core.turns import Turn
from debate.errors import NotFound
from debate.jobs import results
from debate.service import read, run
from debate.service.app import Viewer
from debate.service.update import REVISE, update_spec
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.leftovers import hide_leftovers
from debate.ui.kit.widgets import action, go_to_round
from debate.ui.round.changes import show_changes
from debate.ui.round.hand_off import show_csv_button, show_hand_off
from debate.ui.round.head import show_headline, show_notices
from debate.ui.round.lanes import Words, logged_words, pause
from debate.ui.round.links import show_share_button
from debate.ui.round.next_round import show_next_round
from debate.ui.round.points import show_points
from debate.ui.round.stage import show_debate, show_stage
from debate.ui.round.steering import show_notes
from debate.ui.start.button import arrived

RESULT, DECIDE, CHANGES, NEXT, HAND_OFF, DEBATE = "Result", "Decide", "Changes", "Next round", "Hand off", "The debate"
_WATCH_SECONDS = 0.2


@dataclass(frozen=True)
class View:
    """What the screen draws: her own round as it stands, or a moment of a recording."""

    round: Round
    words: Words
    show_buttons: Callable[[], None]
    under_way: Set[str] = frozenset()
    facts: str | None = None
    """Replaces the time, model and cost."""


def show_own_round(viewer: Viewer, round_id: str) -> None:
    with if_found():
        busy, round_ = read.under_way(viewer, round_id), read.open_round(viewer, round_id)

        def words(turn: Turn) -> Iterator[str]:
            since = partial(read.entries_since, viewer, round_id)
            return read.listen(viewer, round_id, turn.key) or logged_words(since, turn)

        arrived(round_id)
        show_round(viewer, View(round_, words, partial(show_share_button, viewer, round_), busy))
        if busy:
            hide_leftovers()
            watch(viewer, round_, busy)


@contextmanager
def if_found() -> Iterator[None]:
    try:
        yield
    except NotFound as missing:
        st.info(str(missing))
        if st.button("Review a spec"):
            go_to_round(None)


def show_round(viewer: Viewer, view: View) -> None:
    """Read-only when `viewer.share` is set."""
    round_ = view.round
    show_palette(round_)
    heading, buttons = st.columns([2, 1], vertical_alignment="center")
    with heading:
        show_headline(round_, view.facts)
    with buttons, st.container(key="round-buttons", horizontal=True, horizontal_alignment="right"):
        if round_.observations and not (viewer.share and round_.status == "running"):
            show_csv_button(round_)
        view.show_buttons()
    # These two are drawn even when empty, so that what is below keeps its place, and any text being typed.
    with st.container():
        show_notices(viewer, round_)
    with st.container():
        if round_.status == "running":
            show_stage(viewer, round_, view.words)
        else:
            show_notes(round_, only="Unused")  # Or she would believe that a late note was heard.
    _show_tabs(viewer, round_, view.under_way)
    if not viewer.share:
        _show_bar(viewer, round_, view.under_way)


def show_palette(round_: Round) -> None:
    seats = (*round_.plan, *round_.debate)
    look.palette([*(seat.agent.color for seat in seats), *(point.color for point in round_.observations)])


def show_result(viewer: Viewer, round_: Round) -> None:
    """The job's conclusion, then any cards."""
    with st.container():
        if result := all_screens()[round_.format].result:
            result(viewer, round_)
    if round_.observations or results.reviews(round_):
        show_points(viewer, round_)


def _show_bar(viewer: Viewer, round_: Round, busy: Set[str]) -> None:
    """Progress, Stop and Update spec stay in sight however far down the list she is."""

    def update() -> None:
        update_spec(viewer, round_.id)
        st.session_state[f"tab-{round_.id}"] = CHANGES

    decided, total = progress.progress(round_)
    deciding = total and (round_.unwritten or st.session_state[f"tab-{round_.id}"] in (DECIDE, RESULT))
    if not (busy or deciding):
        return
    with st.bottom, st.container(key="bar", horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        with st.container():
            if deciding:
                st.progress(decided / total, f"{decided} of {total} decided")
        if deciding:
            # Never disabled: the click on it may be what saves her first answer.
            kind: Literal["primary", "secondary"] = "primary" if round_.unwritten else "secondary"
            st.button("Update spec", type=kind, key="update", on_click=action(update))
        if busy:
            st.button("Stop", key="stop", icon=":material/stop_circle:", on_click=action(run.stop, viewer, round_.id))


def _show_tabs(viewer: Viewer, round_: Round, busy: Set[str]) -> None:
    writing = any(key.startswith(REVISE) for key in busy)
    reviews = results.reviews(round_)
    screens = {
        DECIDE if reviews else RESULT: show_result,
        CHANGES: lambda *_: show_changes(viewer, round_, writing),
        NEXT: show_next_round,
        HAND_OFF: show_hand_off,
        DEBATE: show_debate,
    }
    if viewer.share:
        screens = {"Points" if reviews else RESULT: show_result, DEBATE: show_debate}
    elif not reviews:
        del screens[NEXT]
        if not round_.observations:
            del screens[CHANGES]
    key = f"{'recording-' * bool(viewer.share)}tab-{round_.id}"
    tabs = st.tabs(list(screens), key=key, on_change="rerun")
    for tab, show in zip(tabs, screens.values(), strict=True):
        if tab.open:
            with tab:
                show(viewer, round_)
    with st.container(key="to-top"):  # A script runs when it is new, which is when she has moved to another screen.
        place = f"{round_.id} {st.session_state[key]}"
        script = f"<script>/* {place} */ document.querySelector('.stMain')?.scrollTo(0, 0)</script>"
        st.html(script, unsafe_allow_javascript=True)


def watch(viewer: Viewer, round_: Round, busy: Set[str]) -> None:
    """While anything runs, draw the page again whenever there is more than streamed text to show."""
    with suppress(NotFound):  # The next run says that it is gone.
        for entries, under_way in read.follow(viewer, round_.id, round_.sequence):
            if under_way != busy or not all(isinstance(entry.event, TextAdded) for entry in entries):
                break
            pause(_WATCH_SECONDS)
    st.rerun()
