import streamlit as st

from debate.service import reviewers
from debate.ui.kit import look
from debate.ui.reviewers.cards import show_bench, show_panel
from debate.ui.reviewers.editor import show_writer
from debate.ui.reviewers.files import show_panel_actions
from debate.ui.reviewers.memory import show_memory
from debate.ui.shell.visitor import current_viewer

viewer = current_viewer()
roster = reviewers.roster(viewer)
look.palette(agent.color for agent in roster.everyone.values())
with st.container(key="reviewers"):
    st.header("Reviewers", anchor=False)
    look.note("They speak in this order. Your changes are yours alone, and past rounds keep the reviewers they had.")
    with st.container():
        show_panel(viewer, roster)
    show_panel_actions(viewer, roster)
    show_writer(viewer, roster)
    show_memory(viewer)
    show_bench(viewer, roster)
