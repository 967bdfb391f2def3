"""Refusals beside their cause, and moving between screens."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import streamlit as st

from debate.errors import Refused
from debate.ui.kit.text import plain


def act_button(label: str, act: Callable[[], object], **options: Any) -> None:
    """Draws the page again once `act` is done, or shows its refusal here."""
    if st.button(label, **options):
        with refusals():
            act()
            st.rerun()


@contextmanager
def refusals() -> Iterator[None]:
    """Show a refusal here, and go on drawing."""
    try:
        yield
    except Refused as refusal:
        st.error(plain(str(refusal)), icon=":material/error:")


def go_to_round(round_id: str | None, point_id: str = "") -> NoReturn:
    """With None, the first screen."""
    query = {name: value for name, value in (("round", round_id), ("point", point_id)) if value}
    st.switch_page(st.session_state["pages"]["review"], query_params=query)
