"""History's screen. Only the open tab is worked out."""

from collections.abc import Callable

import streamlit as st

from debate.history.search import History
from debate.history.trends import without_demo
from debate.service.app import Viewer
from debate.service.history import history
from debate.ui.desk.looking import look_now_and_then
from debate.ui.history.agreement import show_agreement
from debate.ui.history.charts import show_charts
from debate.ui.history.filters import show_filters
from debate.ui.history.points import show_points, show_waiting
from debate.ui.history.rounds import show_rounds
from debate.ui.history.specs import show_specs
from debate.ui.kit import look
from debate.ui.kit.widgets import go_to_round

_KNOWN, _TABS = "known history", "history-tab"


def show_history(viewer: Viewer) -> None:
    whole = st.session_state[_KNOWN] = history(viewer, st.session_state.get(_KNOWN))
    st.header("History", anchor=False)
    if whole.specs:
        _show_tabs(viewer, show_filters(viewer, whole))
    else:
        look.note("No specs yet. Review one, and it will be kept here for you alone.")
        if st.button("Review a spec", type="primary"):
            go_to_round(None)
    look_now_and_then(lambda: history(viewer, whole) is whole, _TABS)


def _show_tabs(viewer: Viewer, found: History) -> None:
    views: dict[str, Callable[[], None]] = {
        "Specs": lambda: show_specs(found),
        "Waiting on others": lambda: show_waiting(found),
        "Points": lambda: show_points(viewer, found),
        "Rounds": lambda: show_rounds(found),
        "Trends": lambda: _show_trends(viewer, found),
    }
    for tab, show in zip(st.tabs(list(views), key=_TABS, on_change="rerun"), views.values(), strict=True):
        with tab:
            if tab.open and found.specs:
                show()
            elif tab.open:
                look.note("No specs match. Try fewer words, or clear the filters.")


def _show_trends(viewer: Viewer, found: History) -> None:
    counted = without_demo(found)
    show_charts(counted)
    show_agreement(viewer, counted)
    if len(counted.rounds) < len(found.rounds):
        look.note("The demo is not counted.")
