"""What stands before every page: the access code and sign-in, where the host has set them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import streamlit as st
from streamlit.errors import StreamlitAuthError
from streamlit.navigation.page import Page

from debate.errors import Refused
from debate.service import identity
from debate.service.app import App
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import refusals
from debate.ui.shell.server import hosts_secrets


def is_open(app: App) -> bool:
    return not (app.settings.access_code or _providers())


def pass_access_code(app: App, browser: str) -> bool:
    code = app.settings.access_code
    if st.session_state.get("admitted by") == code or identity.is_admitted(app, browser):
        st.session_state["admitted by"] = code
        return True
    with _door("Enter the access code that came with your link. This browser will remember it."):
        with st.form("access", border=False):
            code = st.text_input("Access code", type="password")
            sent = st.form_submit_button("Enter", type="primary")
        if sent:
            with refusals():
                identity.admit(app, browser, code, str(st.context.ip_address))
                st.rerun()
    return False


def is_signed_in() -> bool:
    return bool(_providers() and st.user.get("is_logged_in"))


def pass_sign_in(page: Page, browser: str) -> bool:
    if not (providers := _providers()):
        return True
    if is_signed_in():
        if link := _followed(browser).pop("link", None):
            pages = st.session_state["pages"].values()
            st.switch_page(next(other for other in pages if other.url_path == link[0]), query_params=link[1])
        return True
    with _door("Sign in, and your history follows you to any device."):
        for name in providers:
            if st.button(plain(f"Sign in with {name.title()}" if name else "Sign in"), type="primary"):
                _followed(browser)["link"] = (page.url_path, st.query_params.to_dict())
                try:
                    st.login(name)
                except StreamlitAuthError as error:
                    raise Refused(f"Sign-in is not set up properly. Tell the host: {error}") from None
    return False


def _providers() -> list[str | None]:
    """Their names in Streamlit's secrets. None is the one that is set directly under `[auth]`."""
    if not isinstance(auth := hosts_secrets().get("auth"), Mapping):
        return []
    named = [name for name, section in auth.items() if isinstance(section, Mapping) and "client_id" in section]
    return [None, *named] if "client_id" in auth or not named else named


@st.cache_resource(ttl=900, max_entries=1000, show_spinner=False)
def _followed(browser: str) -> dict[str, tuple[str, dict[str, str]]]:
    """Signing in ends the session and returns to the home page, so the link that she followed is kept here."""
    return {}


@contextmanager
def _door(invitation: str) -> Iterator[None]:
    with st.container(key="door"):
        st.title("Spec Debate", anchor=False)
        st.html(look.lead(invitation))
        yield
