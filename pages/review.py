import streamlit as st

from debate.ui.composer import show_composer
from debate.ui.identity import current_viewer
from debate.ui.round_page import show_round

viewer = current_viewer()
if round_id := st.query_params.get("round"):
    show_round(viewer, round_id)
else:
    show_composer(viewer)
