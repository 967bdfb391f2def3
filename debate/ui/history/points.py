"""The points of all her specs as they now stand, and those that wait on each person."""

from collections.abc import Sequence
from itertools import groupby

import streamlit as st

from debate.core.observations import SEVERITIES
from debate.core.turns import SOURCES
from debate.history.search import History
from debate.history.specs import DEMO, Person, Row, asked, by_person, day
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.history.parts import csv_button, listed, point_line, points_frame, show_paged
from debate.ui.kit import look
from debate.ui.kit.text import html, visitor_zone

_STATUSES = ("To decide", "Waiting", "Accepted", "Dismissed", "Fixed")


def show_waiting(found: History) -> None:
    if not (people := by_person(row for row in found.points if row.waits)):
        look.note("Nothing here waits on anybody. A point shows here once you choose “Ask someone” on its card.")
    show_paged("waiting", [(person, row) for person in people for row in person.rows], _people)


def _people(questions: Sequence[tuple[Person, Row]]) -> str:
    parts = []
    for person, group in groupby(questions, key=lambda question: question[0]):
        lines = (point_line(row, _spec_of(row), f"Asked {day(asked(row), visitor_zone())}") for _, row in group)
        heading = f"<bdi>{html(person.name)}</bdi> {look.chip(counted(len(person.rows), 'question'))}"
        parts.append(f'<h3 class="sd-section">{heading}</h3>{listed(lines)}')
    return "".join(parts)


def show_points(viewer: Viewer, found: History) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        statuses, severities = _pills("Status", _STATUSES), _pills("Severity", SEVERITIES)
    rows = [
        row
        for row in found.points
        if (not statuses or _status(row) in statuses) and (not severities or row.point.severity in severities)
    ]
    if not rows:
        look.note("No points match.")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        look.note(f"{counted(len(rows), 'point')}, each as it now stands")
        tip = "These points as CSV, in full"
        csv_button("Download these", "spec-debate-points.csv", tip, lambda: points_frame(viewer, rows))
    show_paged("points", rows, _points)


def _points(rows: Sequence[Row]) -> str:
    return listed(point_line(row, f"{row.point.reviewer} · {_spec_of(row)}") for row in rows)


def _spec_of(row: Row) -> str:
    return row.round.title + f" · {SOURCES[DEMO]}" * (row.round.backend == DEMO)


def _status(row: Row) -> str:
    """A colleague's answer is hers to decide on."""
    if row.point.answered_by and not row.left_behind:
        return "To decide"
    return "Waiting" if row.waits else row.stands


def _pills(label: str, options: tuple[str, ...]) -> list[str]:
    return st.pills(
        label,
        options,
        selection_mode="multi",
        format_func=str.capitalize,
        key=f"points-{label}",
        label_visibility="collapsed",
        on_change=lambda: st.session_state.update({"page-points": 1}),
        persist_state="session",
    )
