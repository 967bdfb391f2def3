"""Who is looking: a random id that the browser keeps."""

import hashlib
import os
import secrets
from contextlib import suppress
from functools import cache

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError
from streamlit.navigation.page import Page
from streamlit_extras.local_storage_manager import local_storage_manager

from debate.service.wiring import App, Viewer, app_for
from debate.settings import Settings


@cache
def hosted_app() -> App:
    values: dict[str, object] = dict(os.environ)
    with suppress(StreamlitSecretNotFoundError):
        values |= st.secrets.to_dict()
    return app_for(Settings.read(values))


def identify(page: Page, home: Page) -> bool:
    """False until the browser has answered."""
    state = st.session_state
    if "owner" in state:
        return True
    if page.url_path != home.url_path:  # The storage is kept apart by path, so it is always read from the home page.
        state["bound for"] = (page, st.query_params.to_dict())
        st.switch_page(home)
    storage = local_storage_manager(key="browser")
    if not storage.ready():
        return False
    secret = storage.get("visitor")
    if not isinstance(secret, str) or len(secret) < 32:
        if "new visitor" not in state:
            state["new visitor"] = secrets.token_urlsafe(32)
            storage["visitor"] = state["new visitor"]
            st.rerun()
        return False
    state["owner"] = hashlib.sha256(secret.encode()).hexdigest()
    if bound_for := state.pop("bound for", None):
        st.switch_page(bound_for[0], query_params=bound_for[1])
    return True


def current_viewer() -> Viewer:
    if "owner" not in st.session_state:
        st.stop()
    return Viewer(hosted_app(), st.session_state["owner"], st.session_state.get("api key", ""))
