"""What is not finished, across all her specs. The filters never hide it."""

from collections.abc import Sequence

import streamlit as st

from debate.core.summary import Summary
from debate.history import trends
from debate.history.search import History
from debate.text.words import shortened
from debate.ui.history.parts import open_button, paged
from debate.ui.kit import look
from debate.ui.kit.text import html

_PAGE = 3


def show_waiting(whole: History) -> None:
    hers, theirs = st.columns(2, border=True)
    with hers:
        waits = [(round_, round_.title, shortened(what, 160)) for round_, what in trends.waiting_on_her(whole)]
        _show_list("Waiting on you", waits, "hers", "Nothing for now. Observations to decide will show here.")
    with theirs:
        waits = [
            (round_, f"{point.who}: {point.title}", round_.title) for round_, point in trends.waiting_on_others(whole)
        ]
        _show_list("Waiting on others", waits, "theirs", "Nobody. Choose “Ask someone” on an observation to track it.")


def _show_list(heading: str, waits: Sequence[tuple[Summary, str, str]], name: str, if_empty: str) -> None:
    st.html(f'<h3 class="sd-spec-title">{heading} {look.chip(f"{len(waits):,}") if waits else ""}</h3>')
    if not waits:
        look.note(if_empty)
    page, place = paged(waits, _PAGE, name)
    for number, (round_, title, detail) in enumerate(page):
        with place.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.html(f'<div class="sd-item" dir="auto">{html(title)}<small>{html(detail)}</small></div>')
            open_button(round_, f"{name}-{number}-{round_.id}")
