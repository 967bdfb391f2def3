"""Writing, editing and removing one reviewer. A refusal leaves the form as she filled it in."""

import re
from collections.abc import Callable

import streamlit as st

from debate.core.agents import Agent
from debate.reviewers.define import from_sentence
from debate.service import reviewers
from debate.service.app import Viewer
from debate.service.reviewers import Roster
from debate.ui.kit import look
from debate.ui.kit.widgets import refusals

_SENTENCE = "reviewer-sentence"


def show_writer(viewer: Viewer, roster: Roster) -> None:
    st.subheader("Write your own", anchor=False)
    added = st.session_state.get("reviewers added", 0)  # A new key empties the box once its reviewer is saved.
    with st.form("writer", border=False), st.container(key="writer", horizontal=True, vertical_alignment="bottom"):
        sentence = st.text_input(
            "In one sentence, who is it and what does it look for?",
            key=f"{_SENTENCE}-{added}",
            placeholder="A finance controller who checks that every charge can be traced",
        )
        asked = st.form_submit_button("Write reviewer")
    if asked:
        with refusals():
            _show_new(viewer, from_sentence(sentence, roster.everyone.values()))


# None of these closes at a stray click outside it, which would lose what she typed.
@st.dialog("New reviewer", width="medium", dismissible=False)
def _show_new(viewer: Viewer, draft: Agent) -> None:
    def add(viewer: Viewer, agent: Agent) -> None:
        reviewers.add(viewer, agent)
        st.session_state["reviewers added"] = st.session_state.get("reviewers added", 0) + 1

    _show_form(viewer, draft, add)


@st.dialog("Copy reviewer", width="medium", dismissible=False)
def show_copy(viewer: Viewer, draft: Agent) -> None:
    _show_form(viewer, draft, reviewers.add)


@st.dialog("Edit reviewer", width="medium", dismissible=False)
def show_edit(viewer: Viewer, agent: Agent) -> None:
    _show_form(viewer, agent, reviewers.edit)


def _show_form(viewer: Viewer, agent: Agent, save: Callable[[Viewer, Agent], object]) -> None:
    models = ["", *reviewers.models(viewer, agent.id)]
    with st.form("reviewer", border=False):
        with st.container(horizontal=True):
            name = st.text_input("Name", agent.name)
            color = st.color_picker("Colour", agent.color)
        description = st.text_input("What it looks at", agent.description)
        tags = st.text_input("Tags, in English, with commas between", ", ".join(agent.tags))
        prompt = st.text_area("Prompt", agent.prompt, height=200)
        if not viewer.has_model:
            look.note("Only an AI model reads the prompt. The checklist keeps to its own rules.")
        model = st.selectbox(
            "Model",
            models,
            models.index(agent.model) if agent.model in models else 0,
            lambda model: model or "This server’s usual model",
            filter_mode=None,
        )
        problem = st.container()
        with st.container(horizontal=True):
            saved = st.form_submit_button("Save", type="primary")
            if st.form_submit_button("Cancel"):
                st.rerun()
    if saved:
        with problem, refusals():
            listed = tuple(tag.strip() for tag in re.split("[,;，、]", tags) if tag.strip())
            fields = {"name": name, "color": color, "description": description, "prompt": prompt, "model": model}
            save(viewer, agent.but(**fields, tags=listed))
            st.rerun()


@st.dialog("Are you sure?")
def confirm_discard(viewer: Viewer, agent: Agent, verb: str) -> None:
    lost = f"Your changes to {agent.name}" if verb == "Reset" else f"{agent.name} and its prompt"
    st.text(f"{lost} will be lost. Past rounds stay as they are.")
    confirm(verb, lambda: reviewers.discard(viewer, agent.id))


def confirm(verb: str, act: Callable[[], None]) -> None:
    with st.container(horizontal=True):
        cancelled, confirmed = st.button("Cancel"), st.button(verb, type="primary")
    with refusals():
        if confirmed:
            act()
        if confirmed or cancelled:
            st.rerun()
