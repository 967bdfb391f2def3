"""Her notes to the reviewers during a round, and what became of each."""

import streamlit as st

from debate.core.round import Round
from debate.service import run
from debate.service.app import Viewer
from debate.ui.kit import look
from debate.ui.kit.text import html
from debate.ui.kit.widgets import action
from debate.ui.round.lanes import phase_name


def fate(round_: Round, index: int) -> tuple[str, str]:
    """A word and its reason. A turn that failed before saying anything may never have been sent."""
    received = [turn for turn in round_.turns if turn.notes > index and (turn.text or turn.status != "failed")]
    if received:
        first = min(received, key=lambda turn: turn.sequence)
        phase = f" ({phase_name(first).lower()})" if first.phase != round_.turns[0].phase else ""
        return "Applied", f"from {first.agent.name}{phase} on"
    if round_.status in ("running", "waiting"):
        return "Queued", "for the next to speak"
    return "Unused", "unless the round goes on" if round_.resumable else "nobody was left to speak"


def show_notes(round_: Round, only: str = "") -> None:
    fates = [(note, *fate(round_, index)) for index, note in enumerate(round_.notes)]
    told = "".join(
        f'<p class="sd-steering">{look.chip(word, kind="sd-outline")} “{html(note)}” '
        f'<span class="sd-note">{html(reason)}</span></p>'
        for note, word, reason in fates
        if only in ("", word)
    )
    if told:
        st.html(f'<div aria-live="polite">{told}</div>')


def show_note_box(viewer: Viewer, round_: Round) -> None:
    if round_.by_checklist:
        return
    key = f"note-{round_.id}"

    def send() -> None:
        run.steer(viewer, round_.id, st.session_state.get(key, ""))
        st.session_state[key] = ""  # A refused note stays in its box.

    with st.form(f"steer-{round_.id}", border=False), st.container(horizontal=True):
        st.text_input(
            "A note for the reviewers still to speak",
            key=key,
            placeholder="Steer those still to speak, such as “Focus on privacy”",
            label_visibility="collapsed",
        )
        st.form_submit_button("Send note", on_click=action(send))
