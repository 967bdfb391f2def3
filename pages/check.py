import streamlit as st

from debate.ui.shell.check import show_check
from debate.ui.shell.visitor import current_viewer

with st.container(key="narrow"):
    show_check(current_viewer())
