"""Small pieces that History's tabs share."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial
from math import ceil
from typing import TypeVar

import streamlit as st
from markupsafe import Markup

from debate.core.summary import Point
from debate.exports.csv import Rows, cell_rows, csv_pieces
from debate.history.specs import Row, day
from debate.service import history
from debate.service.app import Viewer
from debate.text.words import shortened
from debate.ui.desk import view
from debate.ui.kit.text import visitor_zone
from debate.ui.round.operations import open_round

Item = TypeVar("Item")
_PAGE = 15


def when(moment: datetime) -> str:
    return f"{moment.astimezone(visitor_zone()):%d %b %Y, %H:%M}".lstrip("0")


def render_list(name: str, /, **values: object) -> Markup:
    """A template of this folder, with what the macros of `parts.html` need."""
    return view.render(
        f"ui/history/{name}", open_round=open_round, outcome=_outcome, day=partial(day, zone=visitor_zone()), **values
    )


def _outcome(point: Point) -> str:
    """Return her decision and colleagues' other answers, a line each."""
    answers = (f"{name}: {text}" for name, text in point.answers if text != point.decided)
    return "\n".join(shortened(line, 300) for line in (point.decided, *answers) if line)


def show_heading(text: str) -> None:
    st.html(Markup('<h3 class="sd-spec-title">{}</h3>').format(text))


def show_paged(name: str, items: Sequence[Item], draw: Callable[[Sequence[Item]], Markup]) -> None:
    place, pages, page = st.container(), ceil(len(items) / _PAGE), 1
    if pages > 1:
        page = st.pagination(pages, key=f"page-{name}", max_visible_pages=5, persist_state="session")
    with place:
        view.show(name, draw(items[(page - 1) * _PAGE : page * _PAGE]))


def point_rows(viewer: Viewer, rows: Iterable[Row]) -> Rows:
    return cell_rows(history.in_full(viewer, rows), visitor_zone())


def csv_button(label: str, name: str, tip: str, rows: Callable[[], Rows]) -> None:
    """The rows are made only once she clicks."""
    button = view.with_tip(view.download(label, name), tip)
    view.show(f"csv-{name}", button, {name: lambda: view.File(name, csv_pieces(rows()))}, width="content")
