"""A round's screen."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from debate.core.turns import Turn
from debate.errors import NotFound
from debate.jobs import results
from debate.service import read
from debate.service.app import Viewer
from debate.service.read import State
from debate.ui.desk.looking import look_now_and_then
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.leftovers import hide_leftovers
from debate.ui.kit.widgets import go_to_round
from debate.ui.round import head
from debate.ui.round.ask import show_ask
from debate.ui.round.board import show_board
from debate.ui.round.hand_off import show_hand_off
from debate.ui.round.lanes import Words, logged_words, pause
from debate.ui.round.links import show_share_button
from debate.ui.round.operations import DECIDE, HAND_OFF, RESULT, TEST_DRIVE, tab_key
from debate.ui.round.pane import show_pane
from debate.ui.round.passage import show_document
from debate.ui.round.stage import show_debate, show_spending, show_stage
from debate.ui.round.steps import tab_reached
from debate.ui.round.stories import show_stories
from debate.ui.shell.recovery import hand_over_link
from debate.ui.start.button import arrived

POINTS, DEBATE = "Points", "The debate"
_WATCH_SECONDS, _SPENDING_SECONDS = 0.15, 1.5
_SPEAKERS_WITHOUT_REST = 10


@dataclass(frozen=True)
class View:
    """What the screen draws: her own round as it stands, or a moment of a recording."""

    now: State
    words: Words
    show_buttons: Callable[[], None]
    whole_spec: bool = True
    """False where only this round may be shown, and not the text that it led to."""


def show_own_round(viewer: Viewer, round_id: str) -> None:
    with if_found():
        now = read.state(viewer, round_id)

        def words(turn: Turn) -> Iterator[str]:
            speech = read.speeches(viewer, now.round).get(turn.key)
            return speech.steps() if speech else logged_words(partial(read.entries_since, viewer, round_id), turn)

        arrived(round_id)
        spending = show_round(viewer, View(now, words, partial(show_share_button, viewer, now.round)))
        watch(viewer, now, spending)


@contextmanager
def if_found() -> Iterator[None]:
    try:
        yield
    except NotFound as missing:
        st.info(str(missing))
        if st.button("Review a spec"):
            go_to_round(None)


def show_round(viewer: Viewer, view: View) -> DeltaGenerator | None:
    """Read-only when `viewer.share` is set. While the round runs, returns the place where its spending is shown."""
    now, round_ = view.now, view.now.round
    look.palette(seat.agent.color for seat in (*round_.plan, *round_.debate, *round_.asides))
    with st.container(key="round-head", horizontal=True, vertical_alignment="top"):
        head.show_headline(now, read_only=bool(viewer.share))
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            head.show_buttons(viewer, now)
            view.show_buttons()
    # Each place is drawn even when it is empty: a view that moved to another would lose her focus.
    with st.container(key="notices"):
        head.show_notices(viewer, now)
    stage = _show_tabs(viewer, view, st.container(key="stage"))
    with stage:
        spending = show_stage(viewer, round_, view.words)
        if not viewer.share:
            hand_over_link(viewer, round_)  # Where the lanes were, so that it moves no card when it appears.
    return spending


def _show_result(viewer: Viewer, now: State, whole_spec: bool, words: Words) -> DeltaGenerator | None:
    """The job's conclusion, then any points. Beside a review's points there is a place for its lanes."""
    round_, read_only = now.round, bool(viewer.share) or not now.is_last
    if result := all_screens()[round_.format].result:
        with st.container():
            result(viewer, round_)
    if not (round_.observations or results.reviews(round_)):
        return None
    left, right = st.container(key="workspace").columns([6, 5], gap="medium")
    with left:
        show_board(viewer, round_, read_only, under_way=now.under_way)
    with right:
        stage = st.container(key="beside")
        if results.reviews(round_) and not read_only:
            show_ask(now, words)
        if not show_document(viewer, round_):
            show_pane(viewer, now, whole_spec)
    return stage if results.reviews(round_) else None


def _show_test_drive(viewer: Viewer, now: State) -> DeltaGenerator:
    left, right = st.container(key="workspace").columns([6, 5], gap="medium")
    with left:
        show_board(viewer, now.round, read_only=False, testing=True, under_way=now.under_way)
    with right:
        stage = st.container(key="beside")
        show_stories(viewer, now)
    return stage


def _show_hand_off(viewer: Viewer, now: State) -> DeltaGenerator | None:
    stage = st.container(key="beside")
    show_hand_off(viewer, now)
    return None if now.round.status == "running" else stage


def _show_tabs(viewer: Viewer, view: View, stage: DeltaGenerator) -> DeltaGenerator:
    """Returns the place for the live lanes: `stage`, unless the open tab has a better one."""
    now, round_ = view.now, view.now.round
    reviews, hers = results.reviews(round_), now.is_last and not viewer.share
    screens: dict[str, Callable[[Viewer, State], DeltaGenerator | None]] = {}
    screens[(DECIDE if hers else POINTS) if reviews else RESULT] = partial(
        _show_result, whole_spec=view.whole_spec, words=view.words
    )
    if reviews and hers:
        screens[TEST_DRIVE] = _show_test_drive
    if hers:
        screens[HAND_OFF] = _show_hand_off
    screens[DEBATE] = lambda viewer, now: show_debate(viewer, now.round)
    key = _tabs_key(viewer, now)
    if TEST_DRIVE in screens and "point" not in st.query_params:
        st.session_state.setdefault(key, tab_reached(round_))
    tabs = st.container(key="steps" if TEST_DRIVE in screens else "tabs").tabs(
        list(screens), key=key, on_change="rerun"
    )
    for tab, show in zip(tabs, screens.values(), strict=True):
        if tab.open:
            with tab:
                stage = place if (place := show(viewer, now)) is not None else stage
    look.to_top_when_new(f"{round_.id} {st.session_state[key]}")
    return stage


def _tabs_key(viewer: Viewer, now: State) -> str:
    return tab_key(now.round.id if now.is_last and not viewer.share else f"seen-{now.round.id}")


def watch(viewer: Viewer, drawn: State, spending: DeltaGenerator | None = None) -> None:
    """Draw the page again whenever there is more than streamed text to show."""
    if not drawn.under_way:
        look_now_and_then(lambda: not _differ(read.state(viewer, drawn.round.id), drawn), _tabs_key(viewer, drawn))
        return
    hide_leftovers()
    shown, began = 0.0, time.monotonic()
    with suppress(NotFound):  # The next run says that it is gone.
        for now in read.follow(viewer, drawn):
            rested = time.monotonic() - began >= _rest_seconds(viewer)
            if _differ(now, drawn) and (rested or _has_new_speaker(now, drawn) or now.under_way != drawn.under_way):
                break
            if spending and time.monotonic() - shown > _SPENDING_SECONDS:
                shown = time.monotonic()
                show_spending(spending, viewer, now.round)
            pause(_WATCH_SECONDS)
    st.rerun()


def _rest_seconds(viewer: Viewer) -> float:
    """A lane stands still while its page is drawn. So in a crowd, new cards wait a little and come together."""
    return max(0, viewer.app.runner.live.speakers - _SPEAKERS_WITHOUT_REST) / 3


def _has_new_speaker(now: State, drawn: State) -> bool:
    return bool({turn.key for turn in now.round.speaking} - {turn.key for turn in drawn.round.speaking})


def _differ(now: State, drawn: State) -> bool:
    return (now.round.sequence, now.under_way, now.spec_rounds) != (
        drawn.round.sequence,
        drawn.under_way,
        drawn.spec_rounds,
    )
