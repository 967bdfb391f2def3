"""Small pieces that History's tabs share."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from math import ceil
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from debate.core.summary import Summary
from debate.exports.csv import csv_bytes, observations_frame
from debate.history.search import Row
from debate.service import history
from debate.service.app import Viewer
from debate.ui.desk import view
from debate.ui.kit.text import html, plain, visitor_zone
from debate.ui.kit.widgets import go_to_round

Item = TypeVar("Item")


def when(moment: datetime) -> str:
    return f"{moment.astimezone(visitor_zone()):%d %b %Y, %H:%M}".lstrip("0")


def about(verb: str, subject: str) -> str:
    """A button's label. The style sheet shows the subject to screen readers alone."""
    return f"{verb} *{plain(subject.strip())}*"


def open_button(round_: Summary, key: str) -> None:
    if st.button(about("Open", f"round {round_.number} of {round_.title}"), key=f"terse-open-{key}"):
        go_to_round(round_.id)


def paged(items: Sequence[Item], size: int, name: str) -> tuple[Sequence[Item], DeltaGenerator]:
    """This page's items, and the place to draw them, above the page numbers."""
    place, pages = st.container(), ceil(len(items) / size)
    if pages < 2:
        return items, place
    page = st.pagination(pages, key=f"page-{name}", max_visible_pages=5, persist_state="session")
    return items[(page - 1) * size : page * size], place


def csv_button(viewer: Viewer, rows: Callable[[], Iterable[Row]], label: str, name: str, tip: str) -> None:
    """The logs are read only once she clicks."""

    def file() -> view.File:
        return view.File(name, csv_bytes(observations_frame(history.in_full(viewer, rows()), visitor_zone())))

    view.show(
        f"csv-{name}", f'<span title="{html(tip)}">{view.download(label, name)}</span>', {name: file}, width="content"
    )
