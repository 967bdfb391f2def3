"""The box that a spec is pasted into. Every job that takes a spec shares it, and so shares its text."""

import streamlit as st

from debate.jobs.request import Request
from debate.ui.start.upload import show_upload

SPEC = "spec"
"""The key of the box."""


def spec_box(format_name: str) -> Request:
    text = st.text_area(
        "Your spec",
        key=SPEC,
        height=240,
        placeholder="Paste your feature spec here",
        label_visibility="collapsed",
        persist_state="session",
    )
    return show_upload(SPEC, Request(text, format_name))
