"""Her own API key, which lives in this tab's session and nowhere else."""

import streamlit as st

from debate.core.round import Round
from debate.errors import Refused
from debate.service.app import Viewer
from debate.settings import is_key
from debate.ui.kit import look
from debate.ui.kit.widgets import refusals
from debate.ui.shell.visitor import API_KEY

_LONGEST_KEY = 500


def show_key_form() -> None:
    form = st.form("own-key", border=False, clear_on_submit=True)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        key = st.text_input("Your Anthropic API key", type="password", autocomplete="off").strip()
        sent = st.form_submit_button("Use this key")
    if sent:
        with refusals():
            if not key or len(key) > _LONGEST_KEY or not is_key(key):
                raise Refused("That is not an API key. Paste the whole key, with no spaces in it.")
            st.session_state[API_KEY] = key
            st.rerun()


def ask_for_key(viewer: Viewer, round_: Round) -> None:
    """On a round that she paid for: when its key is gone, or may be the reason why it failed."""
    if not round_.own_key or viewer.share or round_.status == "running":
        return
    if not viewer.api_key:
        with st.expander("Enter your key again to go on with this round", expanded=round_.resumable):
            look.note("This round runs on your own key, which is never stored. Reading and deciding need no key.")
            show_key_form()
    elif round_.status == "failed":
        with st.expander("Use a different key"):
            show_key_form()
