"""Getting a document into the paste box."""

from dataclasses import replace
from typing import Any

import streamlit as st

from debate.core.spec import overlap
from debate.documents import Document, read_document
from debate.documents.document import MOST_PICTURES
from debate.documents.pictures import cleaned
from debate.errors import Refused
from debate.jobs import all_jobs
from debate.jobs.request import Request
from debate.service.attached import with_document
from debate.service.uploads import NamedPicture, Upload
from debate.text.words import count_words, counted, shortened, storable
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.start.chosen import choose, chosen

_SAME_SPEC = 0.3

# The plain text is pasted as usual, so nothing is lost if the server never answers. Its Markdown then takes its place.
_RICH_PASTE = """
export default function ({ data, setTriggerValue }) {
  const selector = `.st-key-${data.box} textarea`
  const pending = window.specDebatePaste
  const box = document.querySelector(selector)
  if (box && pending && data.answer?.id === pending.id) {
    window.specDebatePaste = null
    if (box.value.startsWith(pending.text, pending.at)) {
      const focused = document.activeElement
      box.focus()
      box.setSelectionRange(pending.at, pending.at + pending.text.length)
      // Only the command can be undone, but it takes seconds over a long text.
      if (data.answer.text.length > 5000 || !document.execCommand("insertText", false, data.answer.text)) {
        box.setRangeText(data.answer.text, box.selectionStart, box.selectionEnd, "end")
        box.dispatchEvent(new Event("input", { bubbles: true }))
      }
      if (focused !== box) { box.blur(); focused?.focus() }
    }
  }
  const pasted = (event) => {
    if (!event.target.matches?.(selector)) return
    const html = event.clipboardData.getData("text/html").replace(/"data:[^"]*"/g, '""')
    const text = event.clipboardData.getData("text/plain").replace(/\\r\\n?/g, "\\n")
    const structured = /<(h[1-6]|li|table)[\\s>]|mso-list:/i.test(html)
    const markdownAlready = /^#{1,6} \\S/m.test(text)
    const severalLines = text.trim().includes("\\n")
    if (!severalLines || !structured || markdownAlready || html.length > 10_000_000) return
    window.specDebatePaste = { id: Date.now(), at: event.target.selectionStart, text }
    setTriggerValue("pasted", { id: window.specDebatePaste.id, html })
  }
  document.addEventListener("paste", pasted)
  return () => document.removeEventListener("paste", pasted)
}
"""


def show_upload(box_key: str, request: Request) -> Request:
    """Returns the request with what came with its text: the file, its pictures and comments, and her own pictures."""
    state = st.session_state
    with st.container(key="upload"):
        st.file_uploader(
            "a Word, PDF, HTML or text file, a Notion or Confluence export, or a mock-up",
            key=_uploader_key(),
            on_change=_read_upload,
            args=(box_key,),
        )
        if refusal := state.get("upload refused"):
            st.error(plain(refusal), icon=":material/error:")
        upload = chosen().upload
        if upload and request.spec != upload.document.text and overlap(request.spec, upload.document.text) < _SAME_SPEC:
            upload = None  # Another spec must not be stored with this one's file.
        if upload:
            _show_what_was_read(upload, box_key)
            request = replace(request, files={"original": upload.original} if upload.original else {})
        request = _with_pictures(request, upload.document if upload else None)
        _keep_pasted_structure(box_key)
    return request


def _with_pictures(request: Request, document: Document | None) -> Request:
    if not all_jobs()[request.job].reviews:
        return request
    attached = chosen().pictures
    in_file = len(document.pictures) if document else 0
    if document and in_file and not st.checkbox(f"Show the reviewers its {counted(in_file, 'picture')}", True):
        document, in_file = replace(document, pictures=(), pictures_left_out=document.pictures_left_out + in_file), 0
    for number, picture in enumerate(attached, in_file + 1):
        with st.container(horizontal=True, vertical_alignment="center"):
            look.note(f"Picture {number}: {picture.name}", width="content")
            rest = {"pictures": tuple(other for other in attached if other is not picture)}
            st.button("Remove", key=f"remove-{number}", type="tertiary", on_click=choose, kwargs=rest)
    return with_document(request, document, [picture.data for picture in attached])


def _uploader_key() -> str:
    return f"file-{st.session_state.get('files chosen', 0)}"


def _read_upload(box_key: str) -> None:
    state = st.session_state
    if (file := state.get(_uploader_key())) is None:
        return
    # A new key empties the uploader, whose own button for removing a file would not empty the box.
    state["files chosen"] = state.get("files chosen", 0) + 1
    name, data = shortened(storable(file.name), 60), file.getvalue()
    state.pop("upload refused", None)
    try:
        if file.type.startswith("image/"):
            _attach(name, data)
            return
        document = read_document(data)
    except Refused as refusal:
        state["upload refused"] = f"{name}: {refusal}"
        return
    state.pop("paste read", None)
    original = data if document.kind == "word" else None
    choose(upload=Upload(name=name, document=document, original=original, replaced=storable(state.get(box_key, ""))))
    state[box_key] = document.text


def _attach(name: str, data: bytes) -> None:
    picture = NamedPicture(name=name, data=cleaned(data))
    others = [other for other in chosen().pictures if other.data != picture.data]
    if len(others) >= MOST_PICTURES:
        raise Refused(f"You can attach up to {MOST_PICTURES} pictures.")
    choose(pictures=(*others, picture))


def _bring_back(box_key: str, text: str) -> None:
    choose(upload=None)
    st.session_state[box_key] = text


def _show_what_was_read(upload: Upload, box_key: str) -> None:
    document = upload.document
    read = f"Read {counted(count_words(document.text), 'word')} from {upload.name}. Check the text before you start."
    notes = [*document.left_out]
    if document.comments:
        notes.append(f"{counted(len(document.comments), 'open comment')} in it will be among the points to decide.")
    st.info("\n".join([plain(read), *(f"- {plain(note)}" for note in notes)]), icon=":material/description:")
    if upload.replaced.strip() and upload.replaced != document.text:
        st.button(
            "Bring back the text that was in the box",
            type="tertiary",
            icon=":material/undo:",
            on_click=_bring_back,
            args=(box_key, upload.replaced),
        )


def _keep_pasted_structure(box_key: str) -> None:
    listener = st.components.v2.component("rich_paste", js=_RICH_PASTE)
    answer = st.session_state.get("paste read")
    listener(key="rich-paste", data={"box": box_key, "answer": answer}, on_pasted_change=_read_paste)
    if answer and answer["left_out"] and st.session_state.get(box_key):
        st.info(plain(" ".join(["From what you pasted:", *answer["left_out"]])), icon=":material/content_paste:")


def _read_paste() -> None:
    state = st.session_state
    pasted: Any = state["rich-paste"].get("pasted")
    if not isinstance(pasted, dict):
        return
    state.pop("upload refused", None)
    try:
        document = read_document(f"\ufeff<!doctype html>{pasted.get('html')}".encode(errors="replace"))
    except Refused:
        state["paste read"] = {"id": None, "left_out": ["its headings and tables could not be kept, only its text."]}
    else:
        state["paste read"] = {"id": pasted.get("id"), "text": document.text, "left_out": document.left_out}
