"""Something to try from the first screen."""

import streamlit as st

from debate.service import examples
from debate.service.wiring import Viewer
from debate.ui.spec_box import SPEC
from debate.ui.text import plain


def show_examples(viewer: Viewer) -> None:
    """Drawn at the foot of the first screen."""
    specs = examples.specs()
    typed = st.session_state.get(SPEC, "")
    if typed.strip() and typed not in specs.values():
        return  # An example must never replace her own text.
    with st.container(key="example-specs", horizontal=True, vertical_alignment="center"):
        st.html('<p class="sd-note">No spec at hand? Try</p>', width="content")
        for title, text in specs.items():
            st.button(plain(title), type="tertiary", on_click=_fill, args=(text,))


def _fill(text: str) -> None:
    # What she typed just before the click arrives with it.
    typed = st.session_state.get(SPEC, "")
    if not typed.strip() or typed in examples.specs().values():
        st.session_state[SPEC] = text
