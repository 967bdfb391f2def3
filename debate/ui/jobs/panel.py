"""The independent panel."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.jobs.request import Request
from debate.service import reviewers
from debate.service.app import Viewer
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.result import show_result
from debate.ui.start.spec_box import spec_box


def compose(viewer: Viewer) -> Request:
    request, question = spec_box("panel"), ""
    if viewer.has_model:
        question = st.text_input(
            "A question for the panel (optional)",
            key="panel-question",
            placeholder="Is this too heavy for a first release?",
            persist_state="session",
        )
    seats = viewer.app.settings.panel_size
    if left_out := [agent.name for agent in reviewers.panel(viewer)[seats:]]:
        look.note(f"The panel seats {seats}, so {', '.join(left_out)} will sit out. Choose who under Reviewers.")
    return replace(request, inputs={"question": question})


def show_minutes(viewer: Viewer, round_: Round) -> None:
    if round_.verdict and round_.status != "running":
        show_result(viewer, round_)


SCREENS = Screens(compose=compose, takes_spec=True, boxes=("panel-question",), result=show_minutes)
