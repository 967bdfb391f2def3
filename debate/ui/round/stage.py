"""Watching a round: its map, its lanes and her steering notes."""

import streamlit as st

from debate.core.round import Round
from debate.service.app import Viewer
from debate.ui.round.lanes import Words, show_all_lanes, show_live_lanes
from debate.ui.round.links import go_to_recording
from debate.ui.round.map import show_map
from debate.ui.round.steering import show_note_box, show_notes


def show_stage(viewer: Viewer, round_: Round, words: Words) -> None:
    # Each part has a container, so that the box below keeps its place, and what she is typing in it.
    with st.container():
        with st.container():
            show_map(round_)
        with st.container():
            show_live_lanes(round_, words)
        show_notes(round_)
    if not viewer.share:
        show_note_box(viewer, round_)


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
