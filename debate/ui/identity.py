"""Who is looking: her account, or else a random secret that her browser keeps."""

import secrets
import time

import streamlit as st
from streamlit.navigation.page import Page
from streamlit_extras.local_storage_manager import local_storage_manager

from debate.service import entering
from debate.service.wiring import Viewer
from debate.ui import gate
from debate.ui.server import hosted_app

API_KEY = "api key"
"""Where session state holds her own key."""


def identify(page: Page, home: Page) -> bool:
    """False until the browser has answered and she has been let in."""
    state, app = st.session_state, hosted_app()
    if "browser" not in state and not _ask_browser(page, home):
        return False
    if not (gate.pass_access_code(app, browser()) and gate.pass_sign_in(page, browser())):
        return False
    if gate.is_signed_in():
        state["owner"] = entering.account_owner(str(st.user.get("iss")), str(st.user["sub"]))
    else:  # Asked on every run, since another device may have ended the recovery code.
        state["owner"] = entering.browser_owner(app, browser())
    return True


def browser() -> str:
    return str(st.session_state["browser"])


def current_viewer() -> Viewer:
    if "owner" not in st.session_state:
        st.stop()
    return Viewer(hosted_app(), st.session_state["owner"], st.session_state.get(API_KEY, ""))


def _ask_browser(page: Page, home: Page) -> bool:
    state = st.session_state
    if page.url_path != home.url_path:  # The storage is kept apart by path, so it is always read from the home page.
        state["bound for"] = (page, st.query_params.to_dict())
        st.switch_page(home)
    storage = local_storage_manager(key="storage")
    if not storage.ready():
        return False
    held = [storage.get(name) for name in sorted(storage) if name.startswith("visitor")]
    if not (held := [each for each in held if isinstance(each, str) and len(each) >= 32]):
        if "new visitor" not in state:
            # Under a name of its own, so that a second tab which is doing the same cannot overwrite it.
            storage[f"visitor-{time.time_ns()}"] = state["new visitor"] = secrets.token_urlsafe(32)
            st.rerun()
        if not state["storage"].get("last_processed_operation_id"):
            return False
        held, state["forgetful"] = [state["new visitor"]], True  # The browser would not store it.
    state["browser"] = entering.settle_browser(hosted_app(), held)
    if bound_for := state.pop("bound for", None):
        st.switch_page(bound_for[0], query_params=bound_for[1])
    return True
