"""The frame around every page."""

import time
from pathlib import Path
from typing import Any

import streamlit as st

from debate.core.errors import Refused, Unavailable
from debate.engine.runner import log_fault
from debate.ui import look
from debate.ui.identity import identify
from debate.ui.text import plain
from debate.ui.widgets import show_refusal, write_through


def show_site(folder: Path) -> None:
    st.set_page_config("Spec Debate", page_icon=look.ICON, layout="wide")
    look.apply()
    options: dict[str, dict[str, Any]] = {
        "review": {"title": "Review", "default": True},
        "history": {"title": "History"},
        "reviewers": {"title": "Reviewers"},
        "privacy": {"title": "Privacy"},
        "shared": {"title": "Shared round", "url_path": "shared", "visibility": "hidden"},
    }
    pages = {
        name: st.Page(folder / f"{name}.py", **each)
        for name, each in options.items()
        if (folder / f"{name}.py").exists()
    }
    st.session_state["pages"] = pages
    page = st.navigation(list(pages.values()), position="top")
    try:
        if identify(page, home=pages["review"]):
            write_through()
            show_refusal()
            page.run()
    except Unavailable as outage:
        st.warning(plain(str(outage)))
        time.sleep(3)
        st.rerun()
    except Refused as refusal:
        st.error(plain(str(refusal)))
    except Exception as error:
        log_fault(error)
        st.error("Something went wrong on our side. Your work is saved: reload the page to go on.")
