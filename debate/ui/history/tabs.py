"""The views of what the filters found. Only the open one is worked out."""

from collections.abc import Callable

import streamlit as st

from debate.history.search import History
from debate.service.app import Viewer
from debate.ui.history.agreement import show_agreement
from debate.ui.history.charts import show_charts
from debate.ui.history.observations import show_observations
from debate.ui.history.rounds import show_rounds
from debate.ui.kit import look


def show_tabs(viewer: Viewer, found: History) -> None:
    views: dict[str, Callable[[], None]] = {
        "Rounds": lambda: show_rounds(viewer, found),
        "Observations": lambda: show_observations(viewer, found),
        "Trends": lambda: show_charts(found),
        "Panel health": lambda: show_agreement(viewer, found),
    }
    for tab, show in zip(st.tabs(list(views), key="history-tab", on_change="rerun"), views.values(), strict=True):
        with tab:
            if tab.open and found.rounds:
                show()
            elif tab.open:
                look.note("No rounds match. Try fewer words, or clear the filters.")
