"""Drawing an idle page again when there is news. `looking.js` decides when to look."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from debate.errors import NotFound, Unavailable
from debate.ui.desk.courier import mount

_JUST_DRAWN = "just drawn"


def look_now_and_then(is_unchanged: Callable[[], bool], tabs_key: str = "") -> None:
    """Give the key of the page's tabs: one that she opens just as the browser looks arrives with the look, undrawn."""
    st.session_state[_JUST_DRAWN] = True
    tab = tabs_key and st.session_state.get(tabs_key)
    _look(lambda: (not tab or st.session_state.get(tabs_key) == tab) and is_unchanged())


@st.fragment
def _look(is_unchanged: Callable[[], bool]) -> None:
    mount("lookout", {"kind": "lookout"}, height=0, on_looked_change=lambda: None)
    if st.session_state.pop(_JUST_DRAWN, False):
        return
    with suppress(Unavailable):
        with suppress(NotFound):
            if is_unchanged():
                return
        st.rerun()
