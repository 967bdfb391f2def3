"""The edits that her decisions led to, each with its before and after."""

from functools import partial
from html import escape

import streamlit as st

from debate.core.edits import Edit
from debate.core.round import Round
from debate.service import update
from debate.service.app import Viewer
from debate.text.diff import word_diff
from debate.text.words import counted
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html, plain
from debate.ui.kit.widgets import action, bound
from debate.ui.round.next_round import show_new_round_button, spec_for_new_round
from debate.ui.round.spec_pane import show_spec
from debate.ui.start.button import show_destination

_CONTEXT = 140
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


def diff_html(before: str, after: str) -> str:
    return "".join(f"<{_TAGS[kind]}>{escape(text)}</{_TAGS[kind]}>" for kind, text in word_diff(before, after))


def show_changes(viewer: Viewer, round_: Round, writing: bool) -> None:
    if writing:
        st.html('<p class="sd-thinking">Writing your decisions into the spec…</p>')
        return
    _show_what_is_unwritten(viewer, round_)
    if not round_.edits:
        return
    edits, spec = st.columns([6, 5], gap="medium")
    with edits:
        with st.container():
            next_spec = spec_for_new_round(round_)
        with st.container(horizontal=True, vertical_alignment="center"):
            request = show_new_round_button(viewer, round_, next_spec, "changes")
            name = file_name(round_.title, ".md")
            st.download_button(
                "Download spec", round_.revised_spec, name, on_click="ignore", icon=":material/download:"
            )
            with st.popover("Copy spec", icon=":material/content_copy:"):
                st.code(round_.revised_spec, language=None, wrap_lines=True, height=320)
        look.note(f"{counted(len(round_.applied_edits), 'change')}. Everything else is exactly as you wrote it.")
        if round_.own_key and not viewer.api_key:  # A new round would not go the way that this one did.
            show_destination(viewer, request)
        for conflict in round_.conflicts:
            names = " and ".join(conflict.observations)
            st.warning(plain(f"Your decisions on {names} conflict. {conflict.reason}"), icon=":material/warning:")
        for edit in sorted(round_.edits, key=lambda edit: (not edit.problem, edit.start)):
            _show_edit(viewer, round_, edit)
    with spec:
        show_spec(round_.revised_spec)


def _show_what_is_unwritten(viewer: Viewer, round_: Round) -> None:
    attempts = [turn for turn in round_.asides if turn.key.startswith(update.REVISE)]
    if not round_.unwritten:
        if not round_.edits:
            look.note("Accept or answer some points, then choose Update spec. You will see each change here first.")
    elif attempts and not attempts[-1].done:
        reason = attempts[-1].problem or "it was stopped."
        st.error(
            plain(f"The spec was not updated: {reason} Your decisions are saved. Choose Update spec to try again.")
        )
        st.button("Use only my own wording, without AI", on_click=action(update.update_spec, viewer, round_.id, True))
    else:
        st.info(f"{counted(len(round_.unwritten), 'decision')} not in the spec yet. Choose **Update spec**.")


def _show_edit(viewer: Viewer, round_: Round, edit: Edit) -> None:
    points = [round_.observation(name) for name in edit.observations]
    change = partial(update.change_edit, viewer, round_.id, edit.id)
    name = f"{round_.id}-{edit.id}"
    with look.tinted("card", edit.id, points[0].color):
        reasons = "<br>".join(f"<b>{html(point.id)}</b> {html(point.title)}" for point in points)
        shown = diff_html(edit.before, edit.after) if edit.problem else _in_context(round_.spec, edit)
        st.html(
            f'<div class="sd-card {"sd-dim" * edit.rejected}"><p class="sd-note">{reasons}</p>'
            f'<div class="sd-diff" dir="auto">{shown}</div></div>'
        )
        if edit.problem:
            st.warning(plain(f"Not applied. {edit.problem}"), icon=":material/block:")
            return
        if flagged := [number for number in edit.unsourced if number in edit.after]:
            st.warning(plain(f"Check {', '.join(flagged)}: it is in neither your spec nor your decisions."))
        if "[TBD" in edit.after:
            look.note("This has a blank, because nobody has decided that yet. Reword it to fill it in.")
        with st.container(horizontal=True, vertical_alignment="center"):
            key = bound(f"keep-{name}", not edit.rejected, lambda keep: change(rejected=not keep))
            st.toggle("Keep this change", not edit.rejected, key=key)
            rewording = st.toggle("Reword", key=f"rewording-{name}", disabled=edit.rejected)
        if rewording and not edit.rejected:
            wording = edit.after.strip().replace("\r\n", "\n")
            key = bound(f"reword-{name}", wording, lambda text: change(wording=text))
            st.text_area("New wording", wording, key=key, height="content")


def _in_context(spec: str, edit: Edit) -> str:
    lead = spec[spec.rfind("\n", 0, edit.start) + 1 : edit.start]
    tail = spec[edit.end : edit.end + _CONTEXT + 1].partition("\n")[0]
    lead = "…" + lead[-_CONTEXT:] if len(lead) > _CONTEXT else lead
    tail = tail[:_CONTEXT] + "…" if len(tail) > _CONTEXT else tail
    return escape(lead) + diff_html(edit.before, edit.after) + escape(tail)
