"""`spec-debate check`, for a host that has no shell."""

import streamlit as st

from debate.errors import Refused
from debate.service import identity
from debate.service.app import Viewer
from debate.service.check import check_up
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import refusals


def show_check(viewer: Viewer) -> None:
    """Whoever has an API token can spend the host's money already."""
    st.header("Check the set-up", anchor=False)
    look.note("For the host. It tries the AI model and the database with short calls, which count toward the caps.")
    form = st.form("check", border=False, clear_on_submit=True)
    with form, st.container(horizontal=True, vertical_alignment="bottom"):
        token = st.text_input("A token from DEBATE\\_API\\_TOKENS", type="password", autocomplete="off").strip()
        sent = st.form_submit_button("Run the check", type="primary")
    if not sent:
        return
    with refusals():
        if not (host := identity.token_owner(viewer.app.settings, [token])):
            raise Refused("That is not one of the tokens in the setting DEBATE_API_TOKENS.")
        with st.spinner("Checking. This can take a minute or two."):
            results = check_up(Viewer(viewer.app, host))  # With the host's key, even if she has entered her own.
        for result in results:
            show, icon = (st.success, ":material/check:") if result.worked else (st.error, ":material/error:")
            show(f"**{result.name}{'' if result.worked else ' failed'}:** {plain(result.detail)}", icon=icon)
