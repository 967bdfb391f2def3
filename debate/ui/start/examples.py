"""Something to try from the first screen."""

import streamlit as st

from debate.service import examples, run
from debate.service.app import Viewer
from debate.ui.kit.text import plain
from debate.ui.round.links import go_to_recording
from debate.ui.start.spec_box import SPEC


def show_examples(viewer: Viewer, takes_spec: bool) -> None:
    """Drawn at the foot of the first screen."""
    with st.container(key="examples"):
        if takes_spec and _box_is_free():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.html('<p class="sd-note">Try an example spec:</p>', width="content")
                for title, text in examples.specs().items():
                    st.button(plain(title), type="tertiary", on_click=_fill, args=(text,))
        jobs = run.jobs(viewer)
        offered = [name for name in jobs if name in examples.recorded()]
        with st.container(horizontal=True, vertical_alignment="center"):
            st.html('<p class="sd-note">Watch a finished example:</p>', width="content")
            for name in offered:
                if st.button(jobs[name].label, type="tertiary", key=f"example-{name}"):
                    go_to_recording(example=name)


def _box_is_free() -> bool:
    """An example must never replace her own text."""
    typed = st.session_state.get(SPEC, "")
    return not typed.strip() or typed in examples.specs().values()


def _fill(text: str) -> None:
    if _box_is_free():  # What she typed just before the click arrives with it.
        st.session_state[SPEC] = text
