"""The real app, for viewers that are only a socket: each names itself in the address, and is given a round."""

from pathlib import Path

import streamlit as st

from benchmarks.paced import SPEC
from debate.jobs.request import Request
from debate.service import run
from debate.store.tokens import hashed
from debate.ui.shell.site import show_site
from debate.ui.shell.visitor import current_viewer


def main():
    if "visitor" in st.query_params and "browser" not in st.session_state:
        st.session_state["browser"] = st.query_params["visitor"]
        st.session_state["owner"] = hashed(st.query_params["visitor"])
        st.query_params["round"] = run.start(current_viewer(), Request(f"{SPEC}\nSTAMPED"))
    show_site(Path(__file__).parents[2] / "pages")


app = st.App(main)
