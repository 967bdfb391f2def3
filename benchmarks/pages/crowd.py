"""The real app, for viewers that are only a socket: each names itself in the address, and is given a round."""

from pathlib import Path

import streamlit as st

from benchmarks.paced import SPEC
from debate.service import running
from debate.ui.identity import current_viewer, identify
from debate.ui.site import show_site


def main():
    if "visitor" in st.query_params and "browser" not in st.session_state:
        st.session_state["browser"] = st.query_params["visitor"]
        identify(None, None)
        st.query_params["round"] = running.start(current_viewer(), running.Request(f"{SPEC}\nSTAMPED"))
    show_site(Path(__file__).parents[2] / "pages")


app = st.App(main)
