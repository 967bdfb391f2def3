"""Watching a round: its map, its lanes, what it costs and her steering notes."""

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from debate.core.round import Round
from debate.exports.report import source_of
from debate.service import finish, read
from debate.service.app import Viewer
from debate.ui.kit import look
from debate.ui.round.head import spending
from debate.ui.round.lanes import Words, show_all_lanes, show_live_lanes, show_request_lanes
from debate.ui.round.links import go_to_recording
from debate.ui.round.map import show_map
from debate.ui.round.steering import show_note_box, show_notes


def show_stage(viewer: Viewer, round_: Round, words: Words) -> DeltaGenerator | None:
    """While the round runs, returns the place where its spending is shown."""
    running, live, spending_place = round_.status == "running", st.container(key="live"), None
    if not viewer.share:
        show_note_box(round_)
    with live:
        if running:
            with st.container():
                show_map(round_)
            with st.container(key="live-lanes"):
                show_live_lanes(round_, words)
            show_spending(spending_place := st.empty(), viewer, round_)
        else:
            with st.container():
                show_request_lanes(round_, words, finish.NAMES)
        show_notes(round_, only="" if running else "Unused")  # Or she would believe that a late note was heard.
    return spending_place


def show_spending(place: DeltaGenerator, viewer: Viewer, round_: Round) -> None:
    spent = spending(round_, read.speeches(viewer, round_))
    place.html(Markup('<p class="sd-note sd-spending">{}&nbsp;</p>').format(spent))


def show_debate(viewer: Viewer, round_: Round) -> None:
    """The tab that holds the whole argument."""
    if round_.status != "running":
        with st.container(horizontal=True, vertical_alignment="center"):
            with st.container():
                show_map(round_)
            if round_.turns and not viewer.share and st.button("Replay", icon=":material/replay:"):
                go_to_recording(replay=round_.id)
        look.note(" · ".join(filter(None, [source_of(round_), spending(round_, {})])))
        show_notes(round_)
    show_all_lanes(round_)
