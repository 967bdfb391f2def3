"""The frame around every page."""

import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st

from debate.engine.runner import log_fault
from debate.errors import Refused, Unavailable
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import show_refusal, write_through
from debate.ui.shell import server
from debate.ui.shell.visitor import identify

_COMMUNITY_CLOUD_FOLDER = Path("/mount/src")
_PAGES: dict[str, dict[str, Any]] = {
    "review": {"title": "Review", "default": True},
    "history": {"title": "History"},
    "reviewers": {"title": "Reviewers"},
    "privacy": {"title": "Privacy"},
    "shared": {"title": "Shared round", "url_path": "shared", "visibility": "hidden"},
}


def show_site(folder: Path) -> None:
    server.start_up()
    st.set_page_config("Spec Debate", page_icon=look.ICON, layout="wide")
    look.apply()
    pages = {name: st.Page(folder / f"{name}.py", **options) for name, options in _PAGES.items()}
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    # A running round's script never ends, so Streamlit would never clear a warning that had no place of its own.
    notice = st.empty()
    try:
        if identify(page, home=pages["review"]):
            write_through()
            show_refusal()
            _show_cautions(folder)
            page.run()
            server.screen_drawn.set()
    except Unavailable as outage:
        notice.warning(plain(str(outage)), icon=":material/cloud_off:")
        time.sleep(3)
        st.rerun()
    except Refused as refusal:
        show_fault(refusal)
    except Exception as error:
        log_fault(error)
        show_fault(error)


def show_fault(error: Exception) -> bool:
    """Also Streamlit's handler for errors in callbacks and fragments, where True hides its own display."""
    ours = "Something went wrong on our side. Your work is saved: reload the page to go on."
    if not isinstance(error, Unavailable):  # The page's own run says so, and takes it back afterwards.
        st.error(plain(str(error)) if isinstance(error, Refused) else ours)
    return True


def _show_cautions(folder: Path) -> None:
    address = urlsplit(st.context.url or "").hostname or ""
    on_community_cloud = folder.is_relative_to(_COMMUNITY_CLOUD_FOLDER) or address.endswith(".streamlit.app")
    if on_community_cloud and server.hosted_app().database.is_sqlite:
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
