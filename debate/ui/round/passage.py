"""A related document in the place of the spec, with a quoted passage marked."""

import streamlit as st

from debate.core.round import Round
from debate.errors import NotFound
from debate.service import related
from debate.service.app import Viewer
from debate.text.markdown import Mark, to_html
from debate.text.quotes import locate
from debate.ui.desk import view
from debate.ui.desk.courier import Then, operation
from debate.ui.round.operations import DECIDE, tab_key

PASSAGE = "passage of a document"
"""In session state: the round, the document and the quote that the pane shows in place of the spec."""


@operation
def show_passage(viewer: Viewer, round_id: str, document: str = "", quote: str = "") -> Then:
    """With no document, go back to the spec."""
    return Then({PASSAGE: (round_id, document, quote), tab_key(round_id): DECIDE} if document else {PASSAGE: None})


def show_document(viewer: Viewer, round_: Round) -> bool:
    """Draw the document that she has opened, and return whether there is one. A link never opens any."""
    round_id, name, quote = st.session_state.get(PASSAGE) or ("", "", "")
    if viewer.share or round_id != round_.id:
        return False
    text = _text_of(viewer, round_, name)
    span = locate(text, quote) if text else None
    page = view.render(
        "ui/round/passage.html",
        name=name,
        document=to_html(text, [Mark(*span, "", "#f59e0b")] if span else []),
        found=bool(span),
        back=view.button("Back to your spec", show_passage, round_id=round_id),
    )
    view.show_data("pane of a document", "passage", {"html": page, "quote": quote})
    return True


def _text_of(viewer: Viewer, round_: Round, name: str) -> str:
    for document in round_.related:
        if document.name == name:
            try:
                return related.text_of(viewer, document.id)
            except NotFound:
                return ""
    return round_.background if name == "Background" else ""
