"""A round's screen."""

import time
from typing import Literal

import streamlit as st

from debate.core import progress
from debate.core.round import Round
from debate.errors import NotFound
from debate.service import update as edit
from debate.service import read
from debate.jobs import results
from debate.service import run
from debate.service.app import Viewer
from debate.ui.jobs import all_jobs
from debate.ui.kit import look
from debate.ui.kit.leftovers import hide_leftovers
from debate.ui.kit.widgets import action, go_to_round
from debate.ui.round import stage
from debate.ui.round.changes import show_changes
from debate.ui.round.hand_off import show_csv_button, show_hand_off
from debate.ui.round.head import show_headline, show_notices
from debate.ui.round.lanes import pause
from debate.ui.round.next_round import show_next_round
from debate.ui.round.points import show_points
from debate.ui.start.button import arrived

RESULT, DECIDE, CHANGES, NEXT, HAND_OFF, DEBATE = "Result", "Decide", "Changes", "Next round", "Hand off", "The debate"
_WATCH_SECONDS, _LEASE_CHECK_SECONDS = 0.2, 2


def show_round(viewer: Viewer, round_id: str) -> None:
    try:
        busy = read.under_way(viewer, round_id)
        round_ = read.open_round(viewer, round_id)
    except NotFound as missing:
        st.info(str(missing))
        if st.button("Review a spec"):
            go_to_round(None)
        return
    arrived(round_id)
    show_palette(round_)
    heading, buttons = st.columns([2, 1], vertical_alignment="center")
    with heading:
        show_headline(round_)
    with buttons, st.container(key="round-buttons", horizontal=True, horizontal_alignment="right"):
        if round_.observations:
            show_csv_button(round_)
        stage.show_share_button(viewer, round_)
    # These two are drawn even when empty, so that what is below keeps its place, and any text being typed.
    with st.container():
        show_notices(viewer, round_)
    with st.container():
        if round_.status == "running":
            stage.show_live_view(viewer, round_)
        else:
            stage.show_unused_notes(round_)
    _show_tabs(viewer, round_, busy)
    _show_bar(viewer, round_, busy)
    watch(viewer, round_, busy)


def show_palette(round_: Round) -> None:
    seats = (*round_.plan, *round_.turns)
    look.palette([*(seat.agent.color for seat in seats), *(each.color for each in round_.observations)])


def show_result(viewer: Viewer, round_: Round) -> None:
    """The job's conclusion, then any cards."""
    with st.container():
        if result := all_jobs()[round_.format].result:
            result(viewer, round_)
    if round_.observations or results.reviews(round_):
        show_points(viewer, round_)


def _show_bar(viewer: Viewer, round_: Round, busy: set[str]) -> None:
    """Progress, Stop and Update spec stay in sight however far down the list she is."""

    def update() -> None:
        edit.update_spec(viewer, round_.id)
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


def _show_tabs(viewer: Viewer, round_: Round, busy: set[str]) -> None:
    writing = any(key.startswith(edit.REVISE) for key in busy)
    reviews = results.reviews(round_)
    screens = {
        DECIDE if reviews else RESULT: show_result,
        CHANGES: lambda *_: show_changes(viewer, round_, writing),
        NEXT: show_next_round,
        HAND_OFF: show_hand_off,
        DEBATE: stage.show_debate,
    }
    if not reviews:
        del screens[NEXT]
        if not round_.observations:
            del screens[CHANGES]
    tabs = st.tabs(list(screens), key=f"tab-{round_.id}", on_change="rerun")
    for tab, show in zip(tabs, screens.values(), strict=True):
        if tab.open:
            with tab:
                show(viewer, round_)
    with st.container(key="to-top"):  # A script runs when it is new, which is when she has moved to another screen.
        place = f"{round_.id} {st.session_state[f'tab-{round_.id}']}"
        script = f"<script>/* {place} */ document.querySelector('.stMain')?.scrollTo(0, 0)</script>"
        st.html(script, unsafe_allow_javascript=True)


def watch(viewer: Viewer, round_: Round, busy: set[str]) -> None:
    """While anything runs, draw the page again whenever there is more than streamed text to show."""
    if busy:
        hide_leftovers()
    checked = time.monotonic()
    while busy:
        pause(_WATCH_SECONDS)
        if read.latest_change(viewer, round_.id) != round_.sequence:
            st.rerun()
        if time.monotonic() - checked > _LEASE_CHECK_SECONDS:
            checked = time.monotonic()
            if read.under_way(viewer, round_.id) != busy:
                st.rerun()
