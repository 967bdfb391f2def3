"""This tab's files. The address names them, so that they come back after a reload or a restart."""

import secrets
from typing import Any

import streamlit as st

from debate.service import uploads
from debate.service.uploads import Chosen
from debate.ui.shell.visitor import current_viewer

_IN_ADDRESS, _TAB, _CHOSEN = "files", "tab of the files", "chosen files"


def chosen() -> Chosen:
    state = st.session_state
    if _CHOSEN not in state:
        tab = st.query_params.get(_IN_ADDRESS, "")[:40]
        state[_CHOSEN] = uploads.recall(current_viewer(), tab) if tab else Chosen()
        state[_TAB] = tab or secrets.token_hex(6)
    files: Chosen = state[_CHOSEN]
    if files != Chosen():
        st.query_params.setdefault(_IN_ADDRESS, state[_TAB])
    return files


def choose(**changes: Any) -> None:
    files = chosen().but(**changes)
    uploads.keep(current_viewer(), st.session_state[_TAB], files)
    st.session_state[_CHOSEN] = files
    if files == Chosen():
        st.query_params.pop(_IN_ADDRESS, None)
    else:
        st.query_params[_IN_ADDRESS] = st.session_state[_TAB]


def forget_chosen() -> None:
    """Once their round has started, it holds the files."""
    if st.session_state.pop(_CHOSEN, Chosen()) != Chosen():
        uploads.keep(current_viewer(), st.session_state[_TAB], Chosen())
