"""The points of all her specs as they now stand, and those that wait on each person."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import streamlit as st
from markupsafe import Markup

from debate.core.observations import SEVERITIES
from debate.history.search import History
from debate.history.specs import Person, Row, asked, by_person
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.history.parts import csv_button, point_rows, render_list, show_paged
from debate.ui.kit import look

_STATUSES = ("To decide", "Waiting", "Accepted", "Dismissed", "Fixed")


def show_waiting(found: History) -> None:
    if not (people := by_person(row for row in found.points if row.waits)):
        look.note("Nothing here waits on anybody. A point shows here once you choose “Ask someone” on its card.")
    show_paged("waiting", [(person, row) for person in people for row in person.rows], _people)


def _people(questions: Sequence[tuple[Person, Row]]) -> Markup:
    people = [(person, [row for _, row in group]) for person, group in groupby(questions, key=itemgetter(0))]
    return render_list("waiting.html", people=people, spec_of=_spec_of, asked=asked)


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
        csv_button("Download these", "spec-debate-points.csv", tip, lambda: point_rows(viewer, rows))
    show_paged("points", rows, lambda page: render_list("points.html", rows=page, spec_of=_spec_of))


def _spec_of(row: Row) -> str:
    return f"{row.round.title} · {row.round.source.label}" if row.round.source.is_recording else row.round.title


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
