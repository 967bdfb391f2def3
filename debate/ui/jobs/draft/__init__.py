"""Drafting from an idea: the first screen, and the fix that the round waits on."""

import streamlit as st

from debate.core.round import Round
from debate.core.spec import checked_note
from debate.errors import Refused
from debate.jobs.draft.shapes import APPROVE, DECLINE, outcome_of
from debate.jobs.request import Request
from debate.service import decide, read, run
from debate.service.app import Viewer
from debate.text.words import without_markdown
from debate.ui.jobs import Screens
from debate.ui.jobs.draft.parts import show_canvas
from debate.ui.jobs.draft.result import show_result
from debate.ui.kit.text import html
from debate.ui.kit.widgets import action, bound

_KINDS = {"spec": "A feature spec", "page": "A landing page"}
_EDITED = "edited fix"


def compose(_: Viewer) -> Request:
    idea = st.text_area(
        "Your idea",
        key="draft-idea",
        height=140,
        placeholder="Describe your idea: who it is for, and what it lets them do",
        label_visibility="collapsed",
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        kind = st.segmented_control(
            "What to draft",
            list(_KINDS),
            default="spec",
            required=True,
            format_func=_KINDS.__getitem__,
            key="draft-kind",
            label_visibility="collapsed",
            persist_state="session",
        )
        sketching = st.toggle("Draw a sketch", key="draft-sketching", persist_state="session")
        referring = st.toggle("Add a reference image", key="draft-referring", persist_state="session")
    files = {}
    with st.container():
        if sketching and (sketch := show_canvas()):
            files["sketch"] = sketch
    types = ["png", "jpg", "jpeg", "gif", "webp"]
    if referring and (
        upload := st.file_uploader("A picture whose look or content to follow", types, key="draft-image")
    ):
        files["reference"] = upload.getvalue()
    return Request(idea, "draft", inputs={"kind": kind}, files=files)


def show_fix(viewer: Viewer, round_: Round) -> None:
    """Her edit is saved as she makes it, so a reload does not lose it."""
    if not (ruling := outcome_of(round_).ruling):
        return

    def approve() -> None:
        fix = str(read.open_round(viewer, round_.id).marks.get(_EDITED, ruling.fix)).strip()
        if not fix:
            raise Refused("The fix is empty. Write one, or decline it.")
        run.resume(viewer, round_.id, APPROVE if fix == ruling.fix.strip() else fix)

    with st.container(border=True, key="fix"):
        problem, fixing = st.columns(2, gap="medium")
        quote = f"<blockquote>“{html(without_markdown(ruling.quote))}”</blockquote>" if ruling.quote else ""
        problem.html(
            '<div class="sd-card" dir="auto"><p class="sd-note">Two critics read version 1. The judge picked this.</p>'
            f"<h3>{html(ruling.problem)}</h3><p>{html(ruling.why)}</p>{quote}</div>"
        )
        stored = str(round_.marks.get(_EDITED, ruling.fix))
        key = bound(
            f"fix-{round_.id}", stored, lambda text: decide.mark(viewer, round_.id, _EDITED, checked_note(text))
        )
        fixing.text_area("The fix. Change it if you like", stored, key=key, height="content")
        with fixing.container(horizontal=True):
            st.button("Approve the fix", type="primary", on_click=action(approve))
            st.button("Decline", on_click=action(run.resume, viewer, round_.id, DECLINE))


SCREENS = Screens(
    compose=compose,
    button="Start drafting",
    result=show_result,
    question=show_fix,
)
