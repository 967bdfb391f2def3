"""What a link opens on: the document for engineers, and its stories."""

import time
from contextlib import suppress

import streamlit as st

from debate.core.round import Round
from debate.core.situations import by_story
from debate.core.standing import standing
from debate.errors import NotFound, Unavailable
from debate.exports.clean_copy import for_engineers
from debate.exports.hand_off import size_of, source_note
from debate.exports.tickets import TRACKERS
from debate.service import colleague, share
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.round.clean_copy import as_html
from debate.ui.round.hand_off import engineers_offers
from debate.ui.round.page import if_found
from debate.ui.round.recording import show_shared

_IDLE_SECONDS = 3


@operation
def ask_the_author(viewer: Viewer, token: str, text: str, name: str, passage: str = "") -> None:
    colleague.ask_the_author(viewer, token, text, name, passage)


@if_found()
def show_link(viewer: Viewer, token: str) -> None:
    shared = share.hand_off(viewer, token)
    drawn = _version(viewer, token, shared)
    if shared or share.shared(viewer, token).whole_spec:  # An old link to one round takes no questions.
        with st.container(key="ask-author"):
            view.show("ask-author", view.render("ui/round/ask_author.html", ask=ask_the_author, token=token))
    if shared and shared.with_debate:
        choice = st.segmented_control(
            "Show", ["The spec", "The debate"], default="The spec", key="shared-view", label_visibility="collapsed"
        )
        shared = None if choice == "The debate" else shared
    if shared:
        _show_documents(shared.round)
    else:
        show_shared(viewer, token)
    _follow_link(viewer, token, drawn, time.monotonic())


def _version(viewer: Viewer, token: str, shared: share.HandOff | None) -> object:
    """Return a value that changes whenever she updates the link."""
    return (shared.round.id, shared.round.sequence, shared.with_debate) if shared else share.shared(viewer, token)


def _show_documents(round_: Round) -> None:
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


@st.fragment(run_every=_IDLE_SECONDS)
def _follow_link(viewer: Viewer, token: str, drawn: object, since: float) -> None:
    """Draw the page again once the link has been revoked or updated."""
    if time.monotonic() - since < _IDLE_SECONDS / 2:
        return
    with suppress(Unavailable):
        with suppress(NotFound):
            if _version(viewer, token, share.hand_off(viewer, token)) == drawn:
                return
        st.rerun()
