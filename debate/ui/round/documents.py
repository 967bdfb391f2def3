"""The changes, on their way back into her documents and trackers."""

from typing import TYPE_CHECKING

import streamlit as st

from debate.core.progress import ranked
from debate.core.round import Round
from debate.exports.changes import Change, change_list, formatted, formatted_page
from debate.exports.tickets import TRACKERS, tickets_csv
from debate.service import read
from debate.service.app import Viewer
from debate.text.words import counted, shortened, without_markdown
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html, plain
from debate.ui.round.changes import diff_html

if TYPE_CHECKING:
    from debate.exports.word import WordFile

_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
# The copy event needs no permission, and works on a page that is not served over HTTPS.
_COPY = """
export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button")
  button.textContent = data.label
  button.onclick = () => {
    const fill = (event) => {
      event.clipboardData.setData("text/html", data.html)
      event.clipboardData.setData("text/plain", data.text)
      event.preventDefault()
      event.stopImmediatePropagation()
    }
    window.addEventListener("copy", fill, true)
    button.textContent = document.execCommand("copy") ? "Copied" : "Your browser would not copy"
    window.removeEventListener("copy", fill, true)
    setTimeout(() => { button.textContent = data.label }, 2000)
  }
}
"""


def show_document_exports(viewer: Viewer, round_: Round) -> None:
    """Drawn on the Hand off tab."""
    st.subheader("Back into your document", anchor=False)
    if round_.unwritten:
        st.info(f"{counted(len(round_.unwritten), 'decision')} not in these yet. Choose **Update spec** first.")
    _show_whole_spec(viewer, round_)
    if changes := change_list(round_.spec, round_.applied_edits):
        with st.expander(f"Copy {counted(len(changes), 'change')}, one at a time", key="change-list"):
            look.note("Pasting over a whole page detaches your colleagues' comments. Paste only these instead.")
            for number, change in enumerate(changes):
                _show_change(change, number)
    _show_tickets(round_)


def _show_whole_spec(viewer: Viewer, round_: Round) -> None:
    file, is_hers = _word_file(viewer, round_)
    with st.container(horizontal=True):
        for label, data, ending, kind in (
            ("Word with tracked changes", file.data, "-reviewed.docx", _WORD),
            ("Web page", formatted_page(round_.revised_spec), ".html", "text/html"),
        ):
            name = file_name(round_.title, ending)
            st.download_button(label, data, name, kind, on_click="ignore", icon=":material/download:")
        _copy_button("Copy formatted spec", formatted(round_.revised_spec), round_.revised_spec, "spec")
    source = "your own file" if is_hers else "a new file"
    look.note(f"The Word download is {source}, with your changes tracked and the open points as comments.")
    if file.notes:
        st.warning("\n".join(f"- {plain(note)}" for note in file.notes), icon=":material/comment:")


def _word_file(viewer: Viewer, round_: Round) -> tuple["WordFile", bool]:
    """Made before she clicks, so that she is told what became a comment. Also says whether it is her own file."""
    from debate.exports.word import tracked_word_file

    written = {name for edit in round_.applied_edits for name in edit.observations}
    points = [point for point in round_.observations if point.unresolved and point.id not in written]
    basis = (round_.id, round_.applied_edits, points)
    if st.session_state.get("word file", [None])[0] != basis:
        original = first_draft = None
        for earlier in reversed(read.lineage(viewer, round_.id)):
            data = read.files(viewer, earlier.id).get("original", b"")
            if data.startswith(b"PK") and b"word/document" in data:
                original, first_draft = data, earlier.spec
                break
        file = tracked_word_file(round_.spec, round_.applied_edits, points, original, first_draft=first_draft)
        st.session_state["word file"] = basis, file, original is not None
    _, file, is_hers = st.session_state["word file"]
    return file, is_hers


def _show_change(change: Change, number: int) -> None:
    if not change.before:
        instruction = f"Add after “{shortened(change.follows, 70)}”" if change.follows else "Add at the top"
    else:
        instruction = "Replace this passage" if change.after else "Delete this passage"
    shown = diff_html(without_markdown(change.before), without_markdown(change.after))
    with st.container(border=True):
        st.html(
            f'<div class="sd-card"><p class="sd-note"><b>{html(change.section or "Opening")}</b> · {html(instruction)}'
            f'</p><div class="sd-diff" dir="auto">{shown}</div></div>'
        )
        if change.after:
            _copy_button("Copy new text", change.html, change.after, str(number))


def _copy_button(label: str, rich: str, text: str, name: str) -> None:
    markup = '<button class="sd-copy" type="button" aria-live="polite"></button>'
    button = st.components.v2.component("copy_button", html=markup, js=_COPY, isolate_styles=False)
    button(key=f"copy-{name}", data={"label": label, "html": rich, "text": text}, width="content")


def _show_tickets(round_: Round) -> None:
    points = {point.id: point for point in ranked(round_.observations) if point.unresolved}
    if not points:
        return
    st.subheader("Tickets", anchor=False)
    chosen = st.multiselect(
        "Points to turn into tickets",
        list(points),
        format_func=lambda name: f"{name} {shortened(points[name].title, 70)}",
        key=f"tickets-{round_.id}",
        placeholder="Choose points",
        persist_state="session",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        tracker = st.radio(
            "Tracker",
            list(TRACKERS),
            key="tracker",
            horizontal=True,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.download_button(
            f"Download {counted(len(chosen), 'ticket')}" if chosen else "Download tickets",
            lambda: tickets_csv(tracker, [points[name] for name in chosen], round_.title),
            file_name(f"{round_.title[:35]} {tracker}", ".csv"),
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
            disabled=not chosen,
        )
