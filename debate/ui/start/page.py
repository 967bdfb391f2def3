"""The first screen: one box and one button."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from debate.core.spec import LONGEST_SPEC
from debate.errors import NotFound
from debate.jobs.job import Job
from debate.jobs.request import DEFAULT_JOB, Request
from debate.service import examples, memory, planning, read, reviewers
from debate.service.app import DEMO_ONLY, KEY_WITHHELD, Viewer
from debate.ui.jobs import all_screens
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.shell.own_key import BILLED_TO_HER, offer_key_to_start, show_key_form
from debate.ui.start.button import FIRST_SCREEN, destination, start, start_button
from debate.ui.start.examples import show_examples
from debate.ui.start.related import NOTES, TICKED, what_is_sent, with_related
from debate.ui.start.returning import ask_if_same
from debate.ui.start.spec_box import SPEC

JOB = "job"
"""The key of the selector."""


def show_composer(viewer: Viewer) -> None:
    jobs = planning.jobs(viewer)
    if st.session_state.pop("empty the boxes", False):  # One spec's background must not go unseen with the next.
        own = (key for screens in all_screens().values() for key in screens.boxes)
        st.session_state.update(dict.fromkeys([SPEC, "background", *own], ""))
        st.session_state.update(dict.fromkeys(["paste read", "looks like"]))
        st.session_state.update({TICKED: [], NOTES: []})
    with st.container(key="narrow"):
        st.title("Spec Debate", anchor=False)
        if viewer.demo_only:
            _show_only_the_demo(viewer)
            return
        lead, boxes = st.empty(), st.container()
        with st.container(horizontal=True, vertical_alignment="center"):
            button = st.container(horizontal=True, vertical_alignment="center")
            settings = st.container(key="quiet", horizontal=True, vertical_alignment="center", width="content")
        with settings:
            name = st.selectbox(
                "What to do",
                list(jobs),
                format_func=lambda job: jobs[job].label,
                key=JOB,
                label_visibility="collapsed",
                persist_state="session",
                bind="query-params",
                filter_mode=None,
                width=230,
            )
        screens = all_screens()[name]
        lead.html(look.lead(_lead(viewer, jobs[name])))
        with boxes:
            request = screens.compose(viewer)
        with settings:
            request = _with_options(viewer, request)
        with button:
            pressed = start_button(screens.button, FIRST_SCREEN)
            demo = name == DEFAULT_JOB and start_button("Try the demo", "demo", type="secondary")
        starting = st.container()
        look.note(f"{destination(viewer, request)} {what_is_sent(viewer, request)}".strip())
        pasting = name == DEFAULT_JOB and not viewer.has_model and _other_ways(viewer)
        show_examples(viewer, screens.takes_spec)
        with starting:
            if demo:
                start(viewer, examples.demo_request(), "demo")
            _start_or_ask(viewer, request, pressed or pasting, pasting)
            offer_key_to_start(viewer)


def _show_only_the_demo(viewer: Viewer) -> None:
    st.html(look.lead(_lead(viewer, planning.jobs(viewer)[DEFAULT_JOB])))
    if start_button("Try the demo", "demo"):
        start(viewer, examples.demo_request(), "demo")
    st.info(plain(DEMO_ONLY), icon=":material/info:")
    show_examples(viewer, takes_spec=False)


def _lead(viewer: Viewer, job: Job) -> str:
    if job.name != DEFAULT_JOB or not (names := [agent.name for agent in reviewers.panel(viewer)]):
        return job.pitch
    return f"{job.pitch} AI reviewers ({', '.join(names)}) argue over it, you decide, and you get a better spec back."


def _other_ways(viewer: Viewer) -> bool:
    """Whether she chose her own chatbot."""
    with st.container(border=True):
        st.html(
            "<b>No AI is set up here,</b> so Start debate checks only for blanks and vague wording. For a full review:"
        )
        with st.container(horizontal=True):
            pasting = st.button("Use my own chatbot")
            with st.popover("Add a key"):
                look.note(BILLED_TO_HER)
                show_key_form()
        if viewer.host_key_withheld:
            look.note(KEY_WITHHELD)
        if told := memory.recall(viewer).in_brief:
            look.note(f"{told} with the prompt: see them under Reviewers.")
    return pasting


def _with_options(viewer: Viewer, request: Request) -> Request:
    if not planning.jobs(viewer)[request.job].reviews:
        return request
    with st.popover(
        "Options (background added)" if st.session_state.get("background") else "Options",
        key="options",
        type="tertiary",
    ):
        background = st.text_area(
            "Background (optional)",
            key="background",
            placeholder="Glossary, team, constraints. Later rounds keep it.",
            persist_state="session",
        )
        checklist = viewer.has_model and st.toggle(
            "Use only the checklist (no AI)", key="no-ai", persist_state="session"
        )
    return with_related(viewer, replace(request, background=background or None, checklist=checklist))


def _start_or_ask(viewer: Viewer, request: Request, pressed: bool, pasting: bool) -> None:
    """Two specs on one template look as alike as two drafts of one, so only she can say which this is."""
    state = st.session_state
    if pressed:
        state["stand-in"] = "chatbot" if pasting else None
    request = replace(request, stand_in=state.get("stand-in"))
    if pressed:
        reviews = planning.jobs(viewer)[request.job].reviews and len(request.spec) <= LONGEST_SPEC
        earlier = read.earlier_draft(viewer, request.spec) if reviews else None
        if not earlier or earlier.id == state.get(f"starts-{FIRST_SCREEN}"):
            start(viewer, request, FIRST_SCREEN)
            return
        state["looks like"], state[f"pressed-{FIRST_SCREEN}"] = (request.spec, earlier.id), False
    spec, earlier_id = state.get("looks like") or (None, "")
    if spec == request.spec:
        with suppress(NotFound):
            ask_if_same(viewer, request, read.latest(viewer, earlier_id))
