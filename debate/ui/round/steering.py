"""Her notes to the reviewers during a round, and what became of each."""

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.text.templates import with_breaks as html
from debate.ui.desk import view
from debate.ui.kit import look
from debate.ui.round import operations
from debate.ui.round.lanes import phase_name


def fate(round_: Round, index: int) -> tuple[str, str]:
    """A word and its reason. A turn that failed before saying anything may never have been sent."""
    received = [turn for turn in round_.debate if turn.notes > index and (turn.text or turn.status != "failed")]
    if received:
        first = min(received, key=lambda turn: turn.sequence)
        phase = f" ({phase_name(first).lower()})" if first.phase != round_.turns[0].phase else ""
        return "Applied", f"from {first.agent.name}{phase} on"
    if round_.status in ("running", "waiting"):
        left = round_.unspoken or round_.status == "waiting"
        return ("Queued", "for the next to speak") if left else ("Too late", "unless somebody speaks again")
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


def show_note_box(round_: Round) -> None:
    if not round_.source.calls_a_model:
        return
    hint = "Steer those still to speak, such as “Focus on privacy”"
    box = view.line("A note for the reviewers still to speak", "", view.attrs(name="text"), hint, unseen_label=True)
    inner = Markup(f'<div class="sd-inline">{box}{view.submit("Send note", "")}</div>')
    view.show(f"steer {round_.id}", view.form(inner, operations.send_note, round_id=round_.id))
