import streamlit as st

from debate.ui.history.page import show_history
from debate.ui.shell.visitor import current_viewer

with st.container(key="history"):
    show_history(current_viewer())
