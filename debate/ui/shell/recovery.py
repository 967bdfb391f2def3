"""The recovery link: handing it to her, and opening her history with it."""

import streamlit as st

from debate.core.round import Round
from debate.errors import Refused
from debate.service import identity, read
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.kit.widgets import refusals
from debate.ui.shell import gate
from debate.ui.shell.visitor import browser

_CODE = "recovery code"


def make_code(viewer: Viewer) -> str:
    code = identity.new_recovery_code(viewer, browser())
    st.session_state[_CODE] = (identity.browser_owner(viewer.app, browser()), code)
    return code


def code_made_here(viewer: Viewer) -> str:
    """Only its hash is stored, so a code can be shown only during the visit in which it was made."""
    owner, code = st.session_state.get(_CODE, ("", ""))
    return str(code) if owner == viewer.owner else ""


def hand_over_link(viewer: Viewer, round_: Round) -> None:
    """With her first finished round, since a browser may forget her after a week away."""
    if round_.status != "complete" or gate.is_signed_in():
        return
    if (key := f"first round {round_.id}") not in st.session_state:
        finished = [
            past.id for past in read.history(viewer) if past.status == "complete" and not past.source.is_recording
        ]
        st.session_state[key] = finished[-1:] == [round_.id] and not identity.has_recovery_code(viewer)
    if st.session_state[key]:
        told = view.note("Browsers can forget you. Keep this link to get back to your specs, on any device.")
        copy = view.copy("Copy my recovery link", "link", "sd-quiet")
        view.show("recovery", view.actions(told, copy), {"link": lambda: _link(viewer)})


def _link(viewer: Viewer) -> view.Clip:
    if not code_made_here(viewer) and identity.has_recovery_code(viewer):
        raise Refused("You have made a recovery code since. You can replace it under Privacy.")
    link = f"{(st.context.url or '').rstrip('/')}/privacy?recover={code_made_here(viewer) or make_code(viewer)}"
    return view.Clip(link, note=f"{link}\nAnyone who has it can read your specs, so keep it to yourself.")


def offer_to_recover(viewer: Viewer) -> None:
    """It takes a click, or a link from a stranger could have her paste her specs into his history."""
    if not (code := st.query_params.get("recover")):
        return
    with st.container(border=True):
        look.note("This is a recovery link. Go on only if it is your own: whoever made it can read what you add.")
        if st.button("Open my specs", type="primary"):
            with refusals():
                identity.recover(viewer.app, browser(), code)
                st.switch_page(st.session_state["pages"]["history"])
