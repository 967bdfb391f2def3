"""Who is looking: her account, or else a random secret that her browser keeps."""

import time

import streamlit as st
from streamlit.navigation.page import Page

from debate.service import identity
from debate.service.app import Viewer
from debate.ui.shell import gate, network
from debate.ui.shell.server import hosted_app

API_KEY = "api key"
"""Where session state holds her own key."""
ALL_DELETED = "all deleted"
"""Set in session state, it empties this tab and then the browser's others."""

# Secrets are stored under names that end in "visitor" and perhaps a time, by this script and by
# `local_storage_manager`. That one sees only what the current path stored, and needs several runs to answer.
_READER = """
export default function report({ data, setStateValue }) {
  window.onstorage = ({ key }) => key === "spec-debate-deleted" && report({ data, setStateValue })
  const random = () => [...crypto.getRandomValues(new Uint32Array(8))].map((n) => n.toString(16).padStart(8, "0"))
  const fresh = window.specDebateSecret ??= new TextDecoder().decode(data).trim() || random().join("")
  const found = { held: [], stores: false, fresh }
  try {
    const names = Object.keys(localStorage).filter((name) => /visitor(-\\d+)?$/.test(name)).sort()
    found.held = names.map((name) => localStorage.getItem(name).match(/^"([\\w-]{32,})"$/)?.[1]).filter(Boolean)
    if (!names.some((name) => name.startsWith("spec-debate-")))
      localStorage.setItem(`spec-debate-visitor-${Date.now()}${random()[0].replace(/\\D/g, "")}`,
        JSON.stringify(found.held[0] ?? fresh))
    found.stores = true
    const deleted = localStorage.getItem("spec-debate-deleted") ?? ""
    found.outdated = deleted !== (sessionStorage["spec-debate-deleted"] ??= deleted)
  } catch {}
  const secret = found.held[0] ?? fresh, news = JSON.stringify([secret, found.outdated])
  if (window.specDebateVisitor === (window.specDebateVisitor = news)) return
  setStateValue("found", found)
  fetch(location.pathname, { method: "HEAD", cache: "no-store", headers: { "X-Spec-Debate-Visitor": secret } })
    .catch(() => {})
}
"""
# The page stores what is typed as it is left, so the wiping comes after that. A browser may refuse to store.
_START_AFRESH = """<script>
for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, () => {
  sessionStorage.clear()
  for (const name of Object.keys(localStorage))
    if (name.startsWith("spec-debate-outbox-")) localStorage.removeItem(name)
})
try { if (%d) localStorage.setItem("spec-debate-deleted", Date.now()) } finally { location.reload() }
</script>"""


def ask_browser() -> None:
    """On every run, so that a browser which reconnects to a new server says who it is with its first click."""
    reader = st.components.v2.component("visitor", js=_READER)
    in_cookie = st.context.cookies.get(network.COOKIE, "")
    found = reader(key="visitor", data=f"{in_cookie} ".encode(), on_found_change=lambda: None, height=0).get("found")
    state = st.session_state
    if (here := ALL_DELETED in state) or (isinstance(found, dict) and found.get("outdated")):
        state.clear()
        state.update({ALL_DELETED: True} if here else {})
        st.html(_START_AFRESH % here, unsafe_allow_javascript=True)
        return
    if "browser" in state or not isinstance(found, dict):
        return
    if held := [secret for secret in found.get("held", ()) if isinstance(secret, str) and len(secret) >= 32]:
        state["browser"] = identity.settle_browser(hosted_app(), held)
    elif isinstance(fresh := found.get("fresh"), str) and len(fresh) >= 32:
        state["browser"], state["forgetful"] = fresh, not found.get("stores")
        state["new visitor"] = "to keep" if found.get("stores") else ""


def keep_new_visitor() -> None:
    """Has `local_storage_manager` keep a copy of her secret. It imports pandas, so the first screen is drawn first."""
    state = st.session_state
    if not state.get("new visitor"):
        return
    from streamlit_extras.local_storage_manager import local_storage_manager

    storage = local_storage_manager(key="storage")
    if browser() in storage.values():
        state["new visitor"] = ""
    elif state["new visitor"] != "asked":
        # Under a name of its own, so that a second tab which is doing the same cannot overwrite it.
        storage[f"visitor-{time.time_ns()}"], state["new visitor"] = browser(), "asked"
        st.rerun()


def identify(page: Page) -> bool:
    """False until the browser has answered and she has been let in."""
    state, app = st.session_state, hosted_app()
    if not ("browser" in state and gate.pass_access_code(app, browser()) and gate.pass_sign_in(page, browser())):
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
    app, state = hosted_app(), st.session_state
    stranger = gate.is_open(app) and network.others_can_reach(st.context.headers)
    in_cloud = network.on_community_cloud()
    return Viewer(app, state["owner"], state.get(API_KEY, ""), stranger=stranger, on_community_cloud=in_cloud)
