"""Making and revoking a round's read-only links."""

from typing import NoReturn

import streamlit as st

from debate.core.round import Round
from debate.service import share
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.kit import look
from debate.ui.kit.widgets import action

PAGE = "shared"


def go_to_recording(**query: str) -> NoReturn:
    st.session_state.pop("playback", None)
    st.switch_page(st.session_state["pages"][PAGE], query_params=query)


def show_share_button(viewer: Viewer, round_: Round, place: str = "head") -> None:
    """`place` tells apart two of these on one screen."""
    if viewer.share:
        return
    made, key = f"link-{round_.id}", f"share-{place}-{round_.id}"

    def create() -> None:
        st.session_state[made] = share.create_link(viewer, round_.id)

    links = share.count_links(viewer, round_.id)
    with st.popover("Shared" if links else "Share", icon=":material/link:", key=key), st.container(width=380):
        code = " and the access code" if viewer.app.settings.access_code else ""
        st.markdown(
            f"Anyone with the link{code} can read **your whole spec** and its background, the debate, and your "
            "decisions, replies and notes, including later ones and those carried over from earlier rounds. They can "
            "keep a copy, but cannot change your round."
        )
        look.note("It leaves out your uploaded files, your unsent next draft and the rest of your history.")
        token = st.session_state.get(made, "")
        if share.is_live(viewer, token):
            st.code(f"{(st.context.url or '').rstrip('/')}/{PAGE}?token={token}", language=None, wrap_lines=True)
            look.note("Copy it now: it is not shown again after you leave.")
        else:
            if links:
                look.note(f"This round has {counted(links, 'live link')}. A link is shown only when it is made.")
            label = "Create another link" if links else "Create link"
            st.button(label, type="primary", key=f"{key}-create", on_click=action(create))
        if links:
            label = "Revoke link" if links == 1 else f"Revoke all {links} links"
            st.button(label, key=f"{key}-revoke", on_click=action(share.revoke_links, viewer, round_.id))
