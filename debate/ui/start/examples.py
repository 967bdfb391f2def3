"""Something to try from the first screen."""

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from debate.jobs.request import DEFAULT_JOB
from debate.service import examples, planning
from debate.service.app import Viewer
from debate.ui.kit.text import plain
from debate.ui.round.links import go_to_recording
from debate.ui.start.spec_box import SPEC


def show_examples(viewer: Viewer, takes_spec: bool) -> None:
    """Drawn at the foot of the first screen."""
    with st.expander("More examples", type="compact"), st.container(key="examples"):
        for name, job in planning.jobs(viewer).items():
            if name in examples.recorded() - {DEFAULT_JOB}:
                with _row(job.label):
                    if st.button(plain(f"Watch “{examples.title(name)}”"), type="tertiary", key=f"example-{name}"):
                        go_to_recording(example=name)
        if takes_spec and _box_is_free():
            with _row("A short spec for the box"):
                for title, text in examples.specs().items():
                    st.button(plain(title), type="tertiary", on_click=_fill, args=(text,))


def _row(label: str) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center")
    row.html(Markup('<p class="sd-note"><b>{}</b></p>').format(label), width=180)
    return row


def _box_is_free() -> bool:
    """An example must never replace her own text."""
    typed = st.session_state.get(SPEC, "")
    return not typed.strip() or typed in examples.specs().values()


def _fill(text: str) -> None:
    if _box_is_free():  # What she typed just before the click arrives with it.
        st.session_state[SPEC] = text
