"""The search box and the filters, which every tab and the CSV follow."""

from dataclasses import replace

import streamlit as st

from debate.history.search import Filters, History
from debate.history.specs import STATES
from debate.service.app import Viewer
from debate.service.history import job_labels, words_in_text
from debate.ui.history.parts import csv_button, point_rows
from debate.ui.kit.text import visitor_zone

_SEARCH, _CLEARED = "filter-search", "times filters were cleared"
_CHOICES = ("dates", "jobs", "reviewers", "states")


def show_filters(viewer: Viewer, whole: History) -> History:
    hidden = sum(bool(st.session_state.get(_key(name))) for name in _CHOICES)
    active = hidden or st.session_state.get(_SEARCH)
    with st.container(key="filters", horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            "Search",
            key=_SEARCH,
            type="search",
            placeholder="Search text, points, decisions and people",
            max_chars=100,
            label_visibility="collapsed",
            live=True,
            on_change=_to_first_pages,
            persist_state="session",
        )
        with st.popover(f"Filters ({hidden})" if hidden else "Filters", icon=":material/filter_list:", key="filter"):
            filters = _choices(whole)
        if active:
            st.button("Clear filters", type="tertiary", on_click=_clear)
        found = whole.narrowed(replace(filters, words=words_in_text(viewer, search))) if active else whole
        tip = "Every point of the rounds that match, once for each round that holds it"
        csv_button("Download CSV", "spec-debate-points-by-round.csv", tip, lambda: point_rows(viewer, found.rows()))
    return found


def _choices(whole: History) -> Filters:
    states = _several("State", "states", STATES)
    days = st.date_input(
        "Dates", [], key=_key("dates"), format="YYYY-MM-DD", on_change=_to_first_pages, persist_state="session"
    )
    labels = job_labels()
    names = sorted({name for summary in whole.rounds for name in summary.reviewers})
    return Filters(
        first_day=days[0] if days else None,
        last_day=days[-1] if days else None,
        jobs=_several(
            "Job", "jobs", {summary.format: labels.get(summary.format, summary.format) for summary in whole.rounds}
        ),
        reviewers=_several("Reviewer", "reviewers", {name: name for name in names}),
        states=states,
        zone=visitor_zone(),
    )


def _several(label: str, name: str, options: dict[str, str]) -> list[str]:
    return st.multiselect(
        label,
        list(options),
        format_func=lambda value: options.get(value, value),
        key=_key(name),
        placeholder="Any",
        select_all=False,
        on_change=_to_first_pages,
        persist_state="session",
    )


def _key(name: str) -> str:
    """Clearing makes new widgets. One in a closed popover misses a new value, and would send its old one back."""
    return f"filter-{name}-{st.session_state.get(_CLEARED, 0)}"


def _clear() -> None:
    st.session_state.update({_SEARCH: "", _CLEARED: st.session_state.get(_CLEARED, 0) + 1})
    _to_first_pages()


def _to_first_pages() -> None:
    st.session_state.update({f"page-{name}": 1 for name in ("specs", "waiting", "points")})
