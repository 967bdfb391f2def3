import streamlit as st

from debate.ui.round.answer import show_questions
from debate.ui.shell.visitor import current_viewer

show_questions(current_viewer(), st.query_params.get("token", ""))
