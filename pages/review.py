import streamlit as st

from debate.ui.kit.widgets import go_to_round
from debate.ui.round.page import show_own_round
from debate.ui.shell.visitor import current_viewer
from debate.ui.start.page import show_composer

viewer = current_viewer()
if round_id := st.query_params.get("round"):
    # The menu's link to this page does nothing while she is on it.
    if st.button("Start another", key="another", type="tertiary", icon=":material/arrow_back:"):
        go_to_round(None)
    show_own_round(viewer, round_id)
else:
    show_composer(viewer)
