"""The frame around every page."""

import time
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.navigation.page import Page

from debate.engine.runner import log_fault
from debate.errors import Refused, Unavailable
from debate.ui.desk import courier
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import go_to_round
from debate.ui.shell import gate, release, server
from debate.ui.shell.visitor import ask_browser, current_viewer, identify, keep_new_visitor

_PAGES: dict[str, dict[str, Any]] = {
    "review": {"title": "Review", "default": True},
    "history": {"title": "History"},
    "reviewers": {"title": "Reviewers"},
    "privacy": {"title": "Privacy"},
    "shared": {"title": "Shared spec", "url_path": "shared", "visibility": "hidden"},
    "answer": {"title": "Questions", "url_path": "answer", "visibility": "hidden"},
    "check": {"title": "Check the set-up", "url_path": "check", "visibility": "hidden"},
}


def show_site(folder: Path) -> None:
    server.start_up()
    st.set_page_config("Spec Debate", page_icon=look.ICON, layout="wide")
    if release.has_changed():
        st.warning(release.NEEDS_REBOOT, icon=":material/restart_alt:")
        return
    pages = {name: st.Page(folder / f"{name}.py", **options) for name, options in _PAGES.items()}
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    unseen = st.container(key="unseen")
    # A running round's script never ends, so Streamlit would never clear a warning that had no place of its own.
    notice = st.empty()
    try:
        # Storing a new visitor's secret takes a second and one more run, in which a click could be lost.
        at_once = page.url_path == "" and "round" not in st.query_params and gate.is_open(server.hosted_app())
        if not _let_in(page, unseen, notice, at_once):
            return
        _follow_operations()
        _show_cautions()
        page.run()
        if at_once:
            server.let_first_screen_load()
            with unseen:
                keep_new_visitor()
    except Unavailable as outage:
        notice.warning(plain(str(outage)), icon=":material/cloud_off:")
        time.sleep(3)
        st.rerun()
    except Refused as refusal:
        show_fault(refusal)
    except Exception as error:
        log_fault(error)
        show_fault(error)


def _let_in(page: Page, unseen: DeltaGenerator, notice: DeltaGenerator, at_once: bool) -> bool:
    """Also carries out what waits in her outbox, so that all that is drawn afterwards has it."""
    with unseen:
        look.apply()
        courier.load_library()
        _stay_in_touch()
        post = st.container()
    try:
        with unseen:
            ask_browser()
            if not at_once:
                keep_new_visitor()
        if admitted := identify(page):
            try:
                courier.carry_out(current_viewer())
            except Unavailable as outage:  # Her browser keeps it and tries again. Reading may still work.
                notice.warning(plain(str(outage)), icon=":material/cloud_off:")
    finally:
        with post:
            courier.answer()
    return admitted


@st.fragment(run_every=600)
def _stay_in_touch() -> None:
    """A page that has a timed fragment runs again as soon as it has reconnected. Others wait for a click."""


def _follow_operations() -> None:
    waiting = courier.inbox().then
    while waiting:
        st.session_state.update(waiting[0].state or {})
        if (then := waiting.pop(0)).round_id:
            go_to_round(then.round_id, then.point_id)


def show_fault(error: Exception) -> bool:
    """Also Streamlit's handler for errors in callbacks and fragments, where True hides its own display."""
    ours = "Something went wrong on our side. Your work is saved: reload the page to go on."
    if not isinstance(error, Unavailable):  # The page's own run says so, and takes it back afterwards.
        st.error(plain(str(error)) if isinstance(error, Refused) else ours)
    return True


def _show_cautions() -> None:
    viewer = current_viewer()
    if viewer.on_community_cloud and viewer.app.database.is_sqlite and not viewer.demo_only:
        st.warning(
            "History here is temporary: it can vanish whenever this app restarts or sleeps. Download what you want "
            "to keep. The host can make it last by adding a PostgreSQL database.",
            icon=":material/warning:",
        )
    if st.session_state.get("forgetful") and not st.user.get("is_logged_in"):
        st.warning(
            "This browser will not remember you, so your history closes with this tab. To open it again, make a "
            "recovery code under Privacy.",
            icon=":material/warning:",
        )
