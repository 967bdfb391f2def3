import streamlit as st

from debate.ui.identity import current_viewer
from debate.ui.recording import show_example, show_replay, show_shared

viewer = current_viewer()
if job := st.query_params.get("example"):
    show_example(viewer, job)
elif round_id := st.query_params.get("replay"):
    show_replay(viewer, round_id)
else:
    show_shared(viewer, st.query_params.get("token", ""))
