import streamlit as st

from debate.service.history import history
from debate.ui.history.filters import show_filters
from debate.ui.history.tabs import show_tabs
from debate.ui.history.waiting import show_waiting
from debate.ui.kit import look
from debate.ui.kit.widgets import go_to_round
from debate.ui.shell.visitor import current_viewer

viewer = current_viewer()
whole = st.session_state["known history"] = history(viewer, st.session_state.get("known history"))
with st.container(key="history"):
    st.header("History", anchor=False)
    if not whole.everything:
        look.note("No rounds yet. Review a spec, and it will be kept here for you alone.")
        if st.button("Review a spec", type="primary"):
            go_to_round(None)
    else:
        show_waiting(whole)
        show_tabs(viewer, show_filters(viewer, whole))
