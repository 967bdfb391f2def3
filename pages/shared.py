import streamlit as st

from debate.ui.round.recording import show_example, show_replay
from debate.ui.round.shared import show_link
from debate.ui.shell.visitor import current_viewer

viewer = current_viewer()
if job := st.query_params.get("example"):
    show_example(viewer, job)
elif round_id := st.query_params.get("replay"):
    show_replay(viewer, round_id)
else:
    show_link(viewer, st.query_params.get("token", ""))
