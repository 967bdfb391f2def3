"""Drafting from an idea: the first screen, and the fix that the round waits on."""

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.documents.pictures import cleaned
from debate.errors import Refused
from debate.jobs.draft.exports import as_read
from debate.jobs.draft.shapes import APPROVE, DECLINE, kind_of, outcome_of
from debate.jobs.request import Request
from debate.service import read, run
from debate.service.app import Viewer
from debate.service.uploads import NamedPicture
from debate.text.words import shortened, storable
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.jobs import Screens
from debate.ui.jobs.draft.parts import SHEET, show_canvas
from debate.ui.jobs.draft.result import show_result
from debate.ui.kit import look
from debate.ui.kit.widgets import refusals
from debate.ui.round import operations
from debate.ui.start.chosen import choose, chosen

_KINDS = {"spec": "A feature spec", "page": "A landing page"}
_EDITED, _IMAGE = "edited fix", "draft-image"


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
            key="kind",
            label_visibility="collapsed",
            bind="query-params",
        )
        sketching = st.toggle("Draw a sketch", key="sketch", bind="query-params")
        referring = st.toggle("Add a reference image", key="draft-referring", persist_state="session")
    files = {}
    with st.container():
        if sketching and (sketch := show_canvas()):
            files["sketch"] = sketch
    if reference := chosen().reference:
        files["reference"] = reference.data
        with st.container(horizontal=True, vertical_alignment="center"):
            look.note(f"Reference image: {reference.name}", width="content")
            st.button("Remove", key="remove-reference", type="tertiary", on_click=choose, kwargs={"reference": None})
    elif referring:
        types = ["png", "jpg", "jpeg", "gif", "webp"]
        st.file_uploader("A picture whose look or content to follow", types, key=_IMAGE, on_change=_keep_reference)
    return Request(idea, "draft", inputs={"kind": kind}, files=files)


def _keep_reference() -> None:
    if file := st.session_state.get(_IMAGE):
        with refusals():
            name = shortened(storable(file.name), 60)
            choose(reference=NamedPicture(name=name, data=cleaned(file.getvalue(), "reference image")))


@operation
def answer_fix(viewer: Viewer, round_id: str, approved: bool) -> None:
    round_ = read.state(viewer, round_id).round
    proposed = ruling.fix.strip() if (ruling := outcome_of(round_).ruling) else ""
    fix = str(round_.marks.get(_EDITED, proposed)).strip()
    if approved and not fix:
        raise Refused("The fix is empty. Write one, or decline it.")
    run.resume(viewer, round_id, DECLINE if not approved else APPROVE if fix == proposed else fix)


def fix_form(round_: Round) -> Markup:
    """Her edit is saved as she makes it."""
    if not (ruling := outcome_of(round_).ruling):
        return Markup()
    return view.render(
        "ui/jobs/draft/fix.html",
        round=round_,
        ruling=ruling,
        quote=as_read(ruling.quote, kind_of(round_)),
        fix=round_.marks.get(_EDITED, ruling.fix),
        saved=view.saved(operations.set_mark, "value", round_id=round_.id, name=_EDITED),
        answer=answer_fix,
    )


SCREENS = Screens(
    compose=compose,
    boxes=("draft-idea", SHEET),
    button="Start drafting",
    result=show_result,
    question=fix_form,
)
