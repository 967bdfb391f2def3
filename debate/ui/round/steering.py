"""Her notes to the reviewers during a round, and what became of each."""

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.ui.desk import view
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
    if shown := [said for said in fates if only in ("", said[1])]:
        st.html(view.render("ui/round/notes.html", notes=shown))


def show_note_box(round_: Round) -> None:
    if not round_.source.calls_a_model:
        return
    hint = "Steer those still to speak, such as “Focus on privacy”"
    box = view.line("A note for the reviewers still to speak", "", view.attrs(name="text"), hint, unseen_label=True)
    inner = Markup('<div class="sd-inline">{}{}</div>').format(box, view.submit("Send note", ""))
    # It stays when the round ends, and the style sheet hides it once she has left it empty.
    look_ = "sd-steer" if round_.status == "running" else "sd-steer sd-over"
    form = view.form(inner, operations.send_note, round_id=round_.id)
    view.show(f"steer {round_.id}", Markup('<div class="{}">{}</div>').format(look_, form))
