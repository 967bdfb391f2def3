"""What a link opens on: the document for engineers, and its stories."""

import time
from contextlib import suppress

import streamlit as st

from debate.core.situations import by_story
from debate.core.standing import standing
from debate.errors import NotFound, Unavailable
from debate.exports.clean_copy import for_engineers
from debate.exports.hand_off import size_of, source_note
from debate.exports.tickets import TRACKERS
from debate.service import share
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.round.clean_copy import as_html
from debate.ui.round.hand_off import engineers_offers
from debate.ui.round.page import if_found
from debate.ui.round.recording import show_shared

_IDLE_SECONDS = 3


@if_found()
def show_link(viewer: Viewer, token: str) -> None:
    shared = share.hand_off(viewer, token)
    if shared and shared.with_debate:
        choice = st.segmented_control(
            "Show", ["The spec", "The debate"], default="The spec", key="shared-view", label_visibility="collapsed"
        )
        shared = None if choice == "The debate" else shared
    if not shared:
        show_shared(viewer, token)
        return
    round_ = shared.round
    page = view.render(
        "ui/round/shared.html",
        title=round_.title,
        ready=standing(round_).ready,
        source=source_note(round_),
        document=as_html(for_engineers(round_)),
        stories=by_story(round_),
        size_of=size_of,
        trackers=TRACKERS,
    )
    view.show("shared", page, engineers_offers(round_))
    _follow_link(viewer, token, (round_.id, round_.sequence, shared.with_debate), time.monotonic())


@st.fragment(run_every=_IDLE_SECONDS)
def _follow_link(viewer: Viewer, token: str, drawn: tuple[str, int, bool], since: float) -> None:
    """Draw the page again once the link has been revoked or updated."""
    if time.monotonic() - since < _IDLE_SECONDS / 2:
        return
    with suppress(Unavailable):
        with suppress(NotFound):
            now = share.hand_off(viewer, token)
            if now and (now.round.id, now.round.sequence, now.with_debate) == drawn:
                return
        st.rerun()
