"""Who is looking: her account, or else a random secret that her browser keeps."""

import secrets
import time
from collections.abc import Iterable

import streamlit as st
from streamlit.navigation.page import Page
from streamlit_extras.local_storage_manager import local_storage_manager

from debate.service import identity
from debate.service.app import Viewer
from debate.ui.shell import gate
from debate.ui.shell.server import hosted_app

API_KEY = "api key"
"""Where session state holds her own key."""

_HOME_STORAGE = """
export default function ({ data, setStateValue }) {
  const home = location.pathname.replace(/[^/]+[/]?$/, "")
  const prefix = `st_extras_${home.replace(/[^a-zA-Z0-9]/g, "_")}_visitor`
  const names = () => Object.keys(localStorage).filter((name) => name.startsWith(prefix)).sort()
  try {
    if (!names().length) localStorage.setItem(`${prefix}-${Date.now()}000000`, JSON.stringify(data))
    setStateValue("held", names().map((name) => JSON.parse(localStorage.getItem(name))))
  } catch {
    setStateValue("held", [])
  }
}
"""


def identify(page: Page, home: Page) -> bool:
    """False until the browser has answered and she has been let in."""
    state, app = st.session_state, hosted_app()
    if "browser" not in state and not _ask_browser(page, home):
        return False
    if not (gate.pass_access_code(app, browser()) and gate.pass_sign_in(page, browser())):
        return False
    if gate.is_signed_in():
        state["owner"] = identity.account_owner(str(st.user.get("iss")), str(st.user["sub"]))
    else:  # Asked on every run, since another device may have ended the recovery code.
        state["owner"] = identity.browser_owner(app, browser())
    return True


def browser() -> str:
    return str(st.session_state["browser"])


def current_viewer() -> Viewer:
    if "owner" not in st.session_state:
        st.stop()
    return Viewer(hosted_app(), st.session_state["owner"], st.session_state.get(API_KEY, ""))


def _ask_browser(page: Page, home: Page) -> bool:
    held = _read_at_home() if page.url_path == home.url_path else _read_elsewhere()
    if held:
        st.session_state["browser"] = identity.settle_browser(hosted_app(), held)
    return bool(held)


def _secrets_among(values: Iterable[object]) -> list[str]:
    return [value for value in values if isinstance(value, str) and len(value) >= 32]


def _read_at_home() -> list[str]:
    state, storage = st.session_state, local_storage_manager(key="storage")
    if not storage.ready():
        return []
    if held := _secrets_among(storage.get(name) for name in sorted(storage) if name.startswith("visitor")):
        return held
    if "new visitor" not in state:
        # Under a name of its own, so that a second tab which is doing the same cannot overwrite it.
        storage[f"visitor-{time.time_ns()}"] = state["new visitor"] = secrets.token_urlsafe(32)
        st.rerun()
    if not state["storage"].get("last_processed_operation_id"):
        return []
    state["forgetful"] = True  # The browser would not store it.
    return [state["new visitor"]]


def _read_elsewhere() -> list[str]:
    """`local_storage_manager` keeps each path's values apart, so other pages read the home page's directly."""
    fresh = st.session_state.setdefault("new visitor", secrets.token_urlsafe(32))
    peek = st.components.v2.component("home_storage", js=_HOME_STORAGE)
    answer = peek(key="home-storage", data=fresh, on_held_change=lambda: None, height=0).get("held")
    if not isinstance(answer, list):
        return []
    st.session_state["forgetful"] = not answer
    return _secrets_among(answer) or [fresh]
