"""The search box and the filters, which every tab and the CSV follow."""

from dataclasses import replace

import streamlit as st

from debate.core.progress import STATUS_WORDS
from debate.history.search import Filters, History
from debate.service.app import Viewer
from debate.service.history import job_labels
from debate.ui.history.parts import csv_button
from debate.ui.kit.text import visitor_zone

_EMPTY: dict[str, object] = {"search": "", "dates": (), "jobs": [], "reviewers": [], "statuses": []}


def show_filters(viewer: Viewer, whole: History) -> History:
    active = [name for name in _EMPTY if st.session_state.get(f"filter-{name}")]
    hidden = len(set(active) - {"search"})
    with st.container(key="filters", horizontal=True, vertical_alignment="center"):
        search = st.text_input(
            "Search",
            key="filter-search",
            type="search",
            placeholder="Search titles of specs and observations",
            label_visibility="collapsed",
            live=True,
            on_change=_to_first_pages,
            persist_state="session",
        )
        with st.popover(f"Filters ({hidden})" if hidden else "Filters", icon=":material/filter_list:", key="filter"):
            filters = _choices(whole, search)
        if active:
            st.button("Clear filters", type="tertiary", on_click=_clear)
        found = replace(whole, filters=filters) if active else whole
        tip = "The rounds that match, with a row for each observation in each round"
        csv_button(viewer, found.rows, "Download CSV", "spec-debate-rounds.csv", tip)
    return found


def _choices(whole: History, search: str) -> Filters:
    days = st.date_input(
        "Dates", [], key="filter-dates", format="YYYY-MM-DD", on_change=_to_first_pages, persist_state="session"
    )
    labels = job_labels()
    names = sorted({name for summary in whole.everything for name in summary.reviewers})
    return Filters(
        search=search,
        first_day=days[0] if days else None,
        last_day=days[-1] if days else None,
        jobs=_several(
            "Job", "jobs", {summary.format: labels.get(summary.format, summary.format) for summary in whole.everything}
        ),
        reviewers=_several("Reviewer", "reviewers", {name: name for name in names}),
        statuses=_several("Status of the round", "statuses", STATUS_WORDS),
        zone=visitor_zone(),
    )


def _several(label: str, name: str, options: dict[str, str]) -> list[str]:
    return st.multiselect(
        label,
        list(options),
        format_func=lambda value: options.get(value, value),
        key=f"filter-{name}",
        placeholder="Any",
        select_all=False,
        on_change=_to_first_pages,
        persist_state="session",
    )


def _clear() -> None:
    st.session_state.update({f"filter-{name}": empty for name, empty in _EMPTY.items()})
    _to_first_pages()


def _to_first_pages() -> None:
    st.session_state.update({"page-rounds": 1, "page-observations": 1})
