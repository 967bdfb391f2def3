"""The observations of all her rounds, each once."""

import streamlit as st

from debate.core.observations import SEVERITIES
from debate.history.search import History
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.history.parts import csv_button, open_button, paged, when
from debate.ui.kit import look
from debate.ui.kit.text import html

_PAGE = 15
_STATUSES = ("open", "waiting", "accepted", "dismissed", "fixed")


def show_observations(viewer: Viewer, found: History) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        statuses, severities = _pills("Status", _STATUSES), _pills("Severity", SEVERITIES)
    rows = [row for row in found.observations if row.point.status in statuses and row.point.severity in severities]
    if not rows:
        look.note("No observations match. Loosen the filters, or review a spec.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        look.note(f"{counted(len(rows), 'observation')}, each shown once, as it last stood")
        csv_button(viewer, lambda: rows, "Download these", "spec-debate-observations.csv", "This table as CSV, in full")
    page, place = paged(rows, _PAGE, "observations")
    with place.container(gap="xsmall"):
        for round_, point in page:
            key = f"{round_.id}-{point.id}"
            status = f"Waiting on {point.who}" if point.status == "waiting" else _word(point.status)
            severity = look.chip(point.severity.capitalize(), kind=f"sd-{point.severity}")
            with st.container(key=f"row-{key}", horizontal=True, vertical_alignment="center"):
                st.html(
                    f'<div class="sd-row sd-point"><div>{severity}</div>'
                    f'<div dir="auto">{html(point.title)}<small>{html(f"{point.reviewer} · {point.tag}")}</small></div>'
                    f"<div>{html(status)}</div><div>{html(round_.title)}"
                    f"<small>Round {round_.number} · {when(round_.created)}</small></div></div>"
                )
                open_button(round_, key)


def _word(value: str) -> str:
    """Beside a button called Open, a status cannot be called that too."""
    return "Undecided" if value == "open" else value.capitalize()


def _pills(label: str, options: tuple[str, ...]) -> tuple[str, ...]:
    """None chosen means any."""
    chosen = st.pills(
        label,
        options,
        selection_mode="multi",
        format_func=_word,
        key=f"observations-{label}",
        on_change=lambda: st.session_state.update({"page-observations": 1}),
        persist_state="session",
    )
    return tuple(chosen) or options
