"""Her own API key, which lives in this tab's session and nowhere else."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from debate.core.round import Round
from debate.engine.budget import CAP_SPENT
from debate.errors import Refused
from debate.service.app import Viewer
from debate.settings import is_key
from debate.ui.desk.courier import inbox
from debate.ui.kit import look
from debate.ui.kit.widgets import refusals
from debate.ui.shell.visitor import API_KEY

BILLED_TO_HER = "Rounds are then billed to you. The key is never stored: reloading this tab forgets it."
_LONGEST_KEY = 500
_START_REFUSED = "the cap refused a start"


def show_key_form(name: str = "own-key") -> None:
    form = st.form(name, border=False, clear_on_submit=True)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        key = st.text_input("Your Anthropic API key", type="password", autocomplete="off").strip()
        sent = st.form_submit_button("Use this key")
    if sent:
        with refusals():
            if not key or len(key) > _LONGEST_KEY or not is_key(key):
                raise Refused("That is not an API key. Paste the whole key, with no spaces in it.")
            st.session_state[API_KEY] = key
            box = inbox()
            box.withdrawn = [op_id for op_id, refusal in box.done.items() if refusal.startswith(CAP_SPENT)]
            st.rerun()


@contextmanager
def noting_the_cap() -> Iterator[None]:
    """Remember a refusal for the host's cap, so that `offer_key_to_start` outlasts this run."""
    try:
        yield
    except Refused as refusal:
        st.session_state[_START_REFUSED] = str(refusal).startswith(CAP_SPENT)
        raise


def offer_key_to_start(viewer: Viewer) -> None:
    if not st.session_state.get(_START_REFUSED):
        return
    if viewer.api_key:
        del st.session_state[_START_REFUSED]
        _say_that_her_key_pays()
    else:
        with st.expander("Go on with your own key", expanded=True):
            look.note(BILLED_TO_HER)
            show_key_form("own-key-to-start")


def _say_that_her_key_pays() -> None:
    st.success("Your own key pays from here on. Try again where you left off.", icon=":material/key:")


def ask_for_key(viewer: Viewer, round_: Round) -> None:
    """When the round needs her key, or when that may be the reason why it failed."""
    if not round_.source.judges or viewer.share or (round_.own_key and round_.status == "running"):
        return
    outcomes = list(inbox().done.values())
    recent = outcomes[-1:] if viewer.api_key else outcomes
    cap_spent = any(refusal.startswith(CAP_SPENT) for refusal in (round_.problem, *recent))
    if viewer.api_key:
        if cap_spent and not round_.own_key:
            _say_that_her_key_pays()
        if cap_spent or round_.status == "failed":
            with st.expander("Use a different key"):
                show_key_form()
    elif round_.own_key:
        with st.expander("Enter your key again to go on with this round", expanded=round_.resumable):
            look.note("This round runs on your own key, which is never stored. Reading and deciding need no key.")
            show_key_form()
    elif cap_spent:
        with st.expander("Go on with your own key", expanded=True):
            look.note("What you then ask of the AI in this tab is billed to you. The key is never stored.")
            show_key_form()
