"""Her text looks like a spec that we have. Before a round starts, she sees what differs and what it would lose."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.jobs.request import Request
from debate.replies.returning import losses, restored
from debate.service import read
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.kit.widgets import go_to_round
from debate.ui.round.changes import change_html, changes_between
from debate.ui.start.button import FIRST_SCREEN, start


def ask_if_same(viewer: Viewer, request: Request, earlier: Round) -> None:
    lost = losses(earlier, request.spec, read.drafts(viewer, earlier.id))
    changes = [change_html(change) for change in changes_between(earlier.current_text, request.spec)]
    with st.container(border=True):
        st.html(view.render("ui/start/returning.html", round=earlier, lost=lost, changes=changes))
        if earlier.related and request.related is None:
            look.note(f"Going on also sends its related documents: {', '.join(one.name for one in earlier.related)}.")
        with st.container(horizontal=True):
            restore = bool(lost) and st.button("Restore and go on", type="primary")
            same = st.button("Go on without them") if lost else st.button("Yes, go on with that spec", type="primary")
            other = st.button("No, it is a different spec")
            if changes and st.button("Open that spec", type="tertiary"):
                go_to_round(earlier.id)
        if restore:
            request = replace(request, spec=restored(earlier, request.spec, lost))
        if restore or same or other:
            start(viewer, replace(request, after=None if other else earlier.id), FIRST_SCREEN)
