"""Editing the spec by hand, and starting another round on it."""

import hashlib

import streamlit as st

from debate.core.round import Round
from debate.core.spec import LONGEST_SPEC, checked_note
from debate.jobs.request import Request
from debate.service import decide
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.kit import look
from debate.ui.kit.widgets import action, bound
from debate.ui.start.button import show_destination, start_button

_DRAFT = "next draft"


def _base(round_: Round) -> str:
    return hashlib.sha256(round_.revised_spec.replace("\r\n", "\n").encode()).hexdigest()[:12]


def spec_for_new_round(round_: Round) -> str:
    """For a New round button on another tab, where her edits by hand are out of sight: says what becomes of them."""
    draft = round_.marks.get(_DRAFT)
    if not isinstance(draft, dict) or str(draft["text"]).split() == round_.revised_spec.split():
        return round_.revised_spec
    if draft["base"] == _base(round_):
        st.info("You also edited the spec by hand under **Next round**. New round reviews that text.")
        return str(draft["text"])
    st.warning(
        "You edited the spec by hand under **Next round** before these changes were made. "
        "A new round started here leaves those edits out. To keep them, start it there.",
        icon=":material/warning:",
    )
    return round_.revised_spec


def show_next_round(viewer: Viewer, round_: Round) -> None:
    """What she types is saved with the round, so a reload does not lose it."""
    revised = round_.revised_spec.replace("\r\n", "\n")
    base = _base(round_)
    draft = round_.marks.get(_DRAFT)
    text = str(draft["text"]) if isinstance(draft, dict) else revised

    def save(text: str) -> None:
        since = draft["base"] if isinstance(draft, dict) else base
        decide.mark(viewer, round_.id, _DRAFT, {"base": since, "text": checked_note(text, 2 * LONGEST_SPEC)})

    with st.container(key="narrow"):
        with st.container():
            if isinstance(draft, dict) and draft["base"] != base:
                st.warning("You edited this text before the spec was last updated, so it lacks those changes.")
                st.button("Use the updated spec instead", on_click=action(decide.mark, viewer, round_.id, _DRAFT, None))
            if round_.unwritten:
                st.info(
                    f"{counted(len(round_.unwritten), 'decision')} not in this text yet. **Update spec** adds them."
                )
        key = bound(f"draft-{round_.id}", text, save)
        text = st.text_area("Edit the spec, or paste a newer version over it", text, key=key, height=380)
        background = st.text_area(
            "Background (optional)",
            round_.background,
            key=f"background-{round_.id}",
            placeholder="Glossary, team, constraints. Later rounds keep it.",
            persist_state="session",
            height=80,
        )
        request = show_new_round_button(viewer, round_, text, "edit", background)
        look.note("The next round remembers your decisions, checks what is fixed, and looks at what changed.")
        show_destination(viewer, request)


def show_new_round_button(
    viewer: Viewer, round_: Round, spec: str, place: str, background: str | None = None
) -> Request:
    """A spec that she kept to the checklist stays there."""
    request = Request(
        spec,
        job=round_.format,
        inputs={name: value for name, value in round_.inputs.items() if name == "question"},
        after=round_.id,
        background=background,
        checklist=round_.by_checklist,
    )
    start_button(viewer, "New round", request, f"{place}-{round_.id}")
    return request
