"""What a link opens on: the document for engineers, and its stories."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.core.situations import by_story
from debate.core.standing import standing
from debate.exports.clean_copy import for_engineers
from debate.exports.hand_off import size_of, source_note
from debate.exports.tickets import TRACKERS
from debate.service import colleague, read, share
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.desk.looking import look_now_and_then
from debate.ui.round.clean_copy import as_html
from debate.ui.round.hand_off import engineers_offers
from debate.ui.round.page import if_found
from debate.ui.round.recording import show_shared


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
    look_now_and_then(lambda: _version(viewer, token, share.hand_off(viewer, token)) == drawn)


def _version(viewer: Viewer, token: str, shared: share.HandOff | None) -> object:
    """Return a value that changes whenever she updates the link, or the debate that it shows goes on."""
    pinned = shared and (shared.round.id, shared.round.sequence, shared.with_debate)
    if shared and not shared.with_debate:
        return pinned
    target = share.shared(viewer, token)
    now = read.state(replace(viewer, share=token), target.round_id)
    return pinned, target, now.round.sequence, now.under_way, now.spec_rounds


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
