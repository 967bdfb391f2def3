"""Watching a round: its map, its lanes and her steering notes."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from debate.core.round import Round
from debate.service import read
from debate.service.app import Viewer
from debate.ui.round.lanes import Since, logged_words, show_all_lanes, show_live_lanes
from debate.ui.round.links import go_to_recording, show_share_button
from debate.ui.round.map import show_map
from debate.ui.round.steering import show_note_box, show_notes

__all__ = ["show_debate", "show_live_view", "show_share_button", "show_stage", "show_unused_notes"]


def show_live_view(viewer: Viewer, round_: Round) -> None:
    """Drawn above the tabs while the round runs."""
    show_stage(round_, partial(read.entries_since, viewer, round_.id), partial(read.overhear, viewer, round_.id))
    show_note_box(viewer, round_)


def show_stage(round_: Round, since: Since, overhear: Callable[[str], Iterator[str] | None] = lambda _: None) -> None:
    # Each part has a container, so that the box below keeps its place, and what she is typing in it.
    with st.container():
        with st.container():
            show_map(round_)
        with st.container():
            show_live_lanes(round_, lambda turn: overhear(turn.key) or logged_words(since, turn))
        show_notes(round_)


def show_unused_notes(round_: Round) -> None:
    """Takes the live view's place, so that she does not believe a late note was heard."""
    show_notes(round_, only="Unused")


def show_debate(viewer: Viewer, round_: Round) -> None:
    """The tab that holds the whole argument."""
    if round_.status != "running":
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container():
                show_map(round_)
            if round_.turns and not viewer.share and st.button("Replay", icon=":material/replay:"):
                go_to_recording(replay=round_.id)
        show_notes(round_)
    show_all_lanes(round_)
