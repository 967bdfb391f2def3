"""The first screen: one box and one button."""

from dataclasses import replace

import streamlit as st

from debate.core.spec import LONGEST_SPEC
from debate.jobs.request import DEFAULT_JOB, Request
from debate.service import read, run
from debate.service.app import Viewer
from debate.ui.jobs import all_screens
from debate.ui.kit.text import html
from debate.ui.start.button import show_destination, start_button
from debate.ui.start.examples import show_examples

JOB = "job"
"""The key of the selector."""


def show_composer(viewer: Viewer) -> None:
    jobs = run.jobs(viewer)
    with st.container(key="narrow"):
        job = jobs.get(st.session_state.get(JOB, ""), jobs[DEFAULT_JOB])
        screens = all_screens()[job.name]
        st.title("Spec Debate", anchor=False)
        st.html(f'<p class="sd-lead">{html(job.pitch)}</p>')
        with st.container():
            request = screens.compose(viewer)
        with st.container(horizontal=True, vertical_alignment="center"):
            button = st.container(horizontal=True, vertical_alignment="center")
            settings = st.container(key="quiet", horizontal=True, vertical_alignment="center", width="content")
        with settings:
            st.selectbox(
                "What to do",
                list(jobs),
                format_func=lambda name: jobs[name].label,
                key=JOB,
                label_visibility="collapsed",
                persist_state="session",
                filter_mode=None,
                width=230,
            )
            request = _with_options(viewer, request)
        with st.container():
            start_button(
                viewer, screens.button, request, "first", lambda request: _linked(viewer, request), place=button
            )
        show_destination(viewer, request)
        show_examples(viewer, screens.takes_spec)


def _with_options(viewer: Viewer, request: Request) -> Request:
    if not run.jobs(viewer)[request.job].reviews:
        return request
    with st.popover("Options", type="tertiary"):
        background = st.text_area(
            "Background (optional)",
            key="background",
            placeholder="Glossary, team, constraints. Later rounds keep it.",
            persist_state="session",
        )
        checklist = viewer.has_model and st.toggle(
            "Use only the checklist (no AI)", key="no-ai", persist_state="session"
        )
    return replace(request, background=background or None, checklist=checklist)


def _linked(viewer: Viewer, request: Request) -> Request:
    """A spec that she edited elsewhere and pasted back goes on from its last round."""
    if not run.jobs(viewer)[request.job].reviews or len(request.spec) > LONGEST_SPEC:
        return request
    earlier = read.earlier_draft(viewer, request.spec)
    if earlier is None or earlier.id == request.id:
        return request
    st.session_state["recognised"] = request
    return replace(request, after=earlier.id)
