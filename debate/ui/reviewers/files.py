"""The panel as a whole: out to a file, in from one, or back to the start."""

import streamlit as st

from debate.reviewers.define import write_panel
from debate.service import reviewers
from debate.service.app import Viewer
from debate.service.reviewers import Roster
from debate.ui.desk import view
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import refusals
from debate.ui.reviewers.editor import confirm


def show_panel_actions(viewer: Viewer, roster: Roster) -> None:
    with st.container(horizontal=True):
        offers = {"panel": lambda: view.File("reviewers.toml", write_panel(roster.panel))}
        view.show("export-panel", view.download("Export panel", "panel"), offers, width="content")
        if st.button("Import panel", icon=":material/upload:"):
            _show_import(viewer, roster)
        if st.button("Reset panel", type="tertiary"):
            _show_reset(viewer)


@st.dialog("Import a panel")
def _show_import(viewer: Viewer, roster: Roster) -> None:
    if not (file := st.file_uploader("A panel exported from Spec Debate", type=["toml", "txt"], max_upload_size=1)):
        return
    with refusals():
        agents = reviewers.read_panel(viewer, file.getvalue())
        st.text(f"Your panel will be: {', '.join(agent.name for agent in agents)}. The others are kept, switched off.")
        replaced = [old for new in agents if (old := roster.everyone.get(new.id)) and old != new]
        if names := [agent.name for agent in replaced if roster.is_hers(agent)]:
            st.warning(plain(f"The file replaces your own version of: {', '.join(names)}."))
        confirm("Use this panel", lambda: reviewers.import_panel(viewer, file.getvalue()))


@st.dialog("Reset your panel?")
def _show_reset(viewer: Viewer) -> None:
    st.text(
        "The panel goes back to how it started, and your edits to ready-made reviewers are lost. "
        "Reviewers that you added are kept, switched off."
    )
    confirm("Reset", lambda: reviewers.reset(viewer))
