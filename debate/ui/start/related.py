"""Choosing the documents that a spec must agree with."""

from dataclasses import replace

import streamlit as st

from debate.core.related import MOST_WORDS
from debate.documents import read_document
from debate.errors import Refused
from debate.jobs.request import Request
from debate.service import read, related
from debate.service.app import Viewer
from debate.text.words import counted, shortened, storable
from debate.ui.kit import look
from debate.ui.kit.text import plain

TICKED, NOTES = "related documents", "notes on related documents"
"""In session state: the ids that she has ticked, and what to tell her about the files that she last attached."""
_ATTACHED, _EARLIER = "related files attached", "related-spec"


def with_related(viewer: Viewer, request: Request) -> Request:
    state, kept = st.session_state, related.kept(viewer)
    ticked = [name for name in state.get(TICKED, []) if name in {document.id for document in kept}]
    with st.popover("Related documents", key="related", type="tertiary"):
        look.note("The reviewers check that your spec agrees with these. They are private, and kept for next time.")
        key = f"related-files-{state.get(_ATTACHED, 0)}"
        st.file_uploader(
            "Attach Word, PDF, HTML or text files, or a Notion or Confluence export",
            key=key,
            accept_multiple_files=True,
            on_change=_attach,
            args=(viewer, key),
        )
        for note in state.get(NOTES, []):
            st.warning(plain(note))
        for document in kept:
            box = f"related-{document.id}"
            state[box] = document.id in ticked
            with st.container(horizontal=True, vertical_alignment="center", key=f"document-{document.id}"):
                label = plain(f"{document.name} ({counted(document.words, 'word')})")
                st.checkbox(label, key=box, width="stretch", on_change=_toggle, args=(document.id, box))
                st.button("Delete", key=f"delete-{box}", type="tertiary", on_click=_delete, args=(viewer, document.id))
        _offer_earlier_specs(viewer)
    return replace(request, related=tuple(ticked) or None)


def what_is_sent(viewer: Viewer, request: Request) -> str:
    """Return the sentences that name the documents which go with this request, and those which do not."""
    if not request.related:
        return ""
    if request.checklist:
        return "The checklist does not read related documents."
    fitting, left_out = related.chosen(viewer, request.related)
    sent = "Sent with it" if viewer.has_model else "Used only with your own chatbot or key"
    names = ", ".join(document.name for document in fitting) or "none"
    too_long = f" Left out, as over that limit: {', '.join(left_out)}." if left_out else ""
    return f"{sent}: {names}. Related documents may have {MOST_WORDS:,} words in all.{too_long}"


def _offer_earlier_specs(viewer: Viewer) -> None:
    latest = {past.spec_id: past for past in reversed(read.history(viewer))}
    titles = {past.id: past.title for past in reversed(latest.values())}
    if titles:
        st.selectbox(
            "Add one of your earlier specs",
            list(titles),
            index=None,
            format_func=lambda round_id: titles.get(round_id, ""),
            placeholder="Choose a spec",
            key=_EARLIER,
            on_change=_add_spec,
            args=(viewer,),
        )


def _tick(document_id: str, wanted: bool = True) -> None:
    others = [name for name in st.session_state.get(TICKED, []) if name != document_id]
    st.session_state[TICKED] = [*others, document_id] if wanted else others


def _toggle(document_id: str, box: str) -> None:
    _tick(document_id, st.session_state[box])


def _attach(viewer: Viewer, key: str) -> None:
    state, notes = st.session_state, list[str]()
    for file in state.get(key) or ():
        name = shortened(storable(file.name), 80)
        try:
            document = read_document(file.getvalue())
            _tick(related.keep(viewer, name, document.text))
        except Refused as refusal:
            notes.append(f"{name} was not attached. {refusal}")
            continue
        notes += [f"{name}: {note}" for note in document.left_out]
        if document.pictures or document.comments:
            notes.append(f"{name}: only its text is sent, without pictures or comments.")
    state[NOTES], state[_ATTACHED] = notes, state.get(_ATTACHED, 0) + 1  # A new key empties the uploader.


def _add_spec(viewer: Viewer) -> None:
    state = st.session_state
    round_id, state[_EARLIER], state[NOTES] = state[_EARLIER], None, []
    try:
        if round_id:
            _tick(related.keep_spec(viewer, round_id))
    except Refused as refusal:
        state[NOTES] = [str(refusal)]


def _delete(viewer: Viewer, document_id: str) -> None:
    st.session_state[NOTES] = []
    try:
        related.forget(viewer, document_id)
    except Refused as refusal:
        st.session_state[NOTES] = [str(refusal)]
