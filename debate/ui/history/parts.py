"""Small pieces that History's tabs share."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from math import ceil
from typing import TYPE_CHECKING, TypeVar

import streamlit as st

from debate.exports.csv import csv_bytes, observations_frame
from debate.history.specs import Row
from debate.service import history
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.kit.text import html, visitor_zone
from debate.ui.round.operations import open_round

if TYPE_CHECKING:
    import pandas as pd

Item = TypeVar("Item")
_PAGE = 15


def when(moment: datetime) -> str:
    return f"{moment.astimezone(visitor_zone()):%d %b %Y, %H:%M}".lstrip("0")


def cell(main: str, small: str = "") -> str:
    """`main` is HTML, and `small` is text."""
    return f"<div><bdi>{main}</bdi>{f'<small><bdi>{html(small)}</bdi></small>' if small else ''}</div>"


def listed(items: Iterable[str]) -> str:
    return f'<ul class="sd-entries">{"".join(items)}</ul>'


def open_button(subject: str, round_id: str, point_id: str = "") -> str:
    button = view.button("Open", open_round, round_id=round_id, point_id=point_id)
    return button.replace("<button", f'<button aria-label="Open {html(subject)}"', 1)


def point_line(row: Row, about: str = "", stands: str = "") -> str:
    point = row.point
    severity = look.chip(point.severity.capitalize(), kind=f"sd-{point.severity}")
    cells = cell(severity) + cell(html(point.title), about) + cell(html(stands or row.stands))
    return f'<li class="sd-entry sd-of-point">{cells}{open_button(point.title, row.round.id, point.id)}</li>'


def show_paged(name: str, items: Sequence[Item], draw: Callable[[Sequence[Item]], str]) -> None:
    place, pages, page = st.container(), ceil(len(items) / _PAGE), 1
    if pages > 1:
        page = st.pagination(pages, key=f"page-{name}", max_visible_pages=5, persist_state="session")
    with place:
        view.show(name, draw(items[(page - 1) * _PAGE : page * _PAGE]))


def points_frame(viewer: Viewer, rows: Iterable[Row]) -> "pd.DataFrame":
    return observations_frame(history.in_full(viewer, rows), visitor_zone())


def csv_button(label: str, name: str, tip: str, frame: Callable[[], "pd.DataFrame"]) -> None:
    """The frame is made only once she clicks."""
    button = f'<span title="{html(tip)}">{view.download(label, name)}</span>'
    view.show(f"csv-{name}", button, {name: lambda: view.File(name, csv_bytes(frame()))}, width="content")
