"""The current text, and the edits that led to it, each with its before and after."""

from collections.abc import Sequence

from markupsafe import Markup, escape

from debate.core.edits import Edit
from debate.core.round import Round
from debate.core.typed import edits_between
from debate.exports.changes import Change, change_list, formatted
from debate.jobs import results
from debate.service import read
from debate.service.app import Viewer
from debate.service.read import State
from debate.service.update import REVISE
from debate.text.diff import word_diff
from debate.text.markdown import to_html
from debate.text.templates import with_breaks as html
from debate.text.words import counted, without_markdown
from debate.ui.desk import view
from debate.ui.kit.text import file_name
from debate.ui.round import chatbot, operations
from debate.ui.start.button import destination

_CONTEXT = 140
_TAGS = {"same": "span", "removed": "del", "added": "ins"}


def diff_html(before: str, after: str) -> Markup:
    return Markup().join(Markup("<{0}>{1}</{0}>").format(_TAGS[kind], text) for kind, text in word_diff(before, after))


def changes_between(before: str, after: str) -> list[Change]:
    return change_list(before, edits_between(before, after))


def change_html(change: Change, instruction: str = "", controls: str = "") -> Markup:
    where = view.note(" · ".join(filter(None, [change.section or "Opening", instruction])), "sd-note sd-about")
    shown = _diff(diff_html(without_markdown(change.before), without_markdown(change.after)))
    return Markup(f'<div class="sd-edit">{where}{shown}{controls}</div>')


def _diff(inner: str, off: bool = False) -> Markup:
    return Markup(f'<div class="sd-diff {"sd-off" * off}" dir="auto">{inner}</div>')


def text_offers(round_: Round) -> view.Offers:
    return {
        "spec": lambda: view.File(file_name(round_.title, ".md"), round_.current_text),
        "copy": lambda: view.Clip(round_.current_text, formatted(round_.current_text)),
    }


def show_shared_changes(viewer: Viewer, now: State) -> None:
    """For the holder of a link to the spec."""
    round_ = now.round
    changes = changes_between(read.first_draft(viewer, round_.id), round_.current_text)
    parts = [
        view.actions(view.download("Download spec", "spec"), view.copy("Copy spec", "copy")),
        view.note(f"{counted(len(changes), 'change')} since the first draft.", "sd-count"),
        *map(change_html, changes),
    ]
    view.show(f"changes {round_.id}", _beside(parts, round_), text_offers(round_))


def show_changes(viewer: Viewer, now: State) -> None:
    round_, writing = now.round, any(key.startswith(REVISE) for key in now.under_way)
    parts = [_ways_on(viewer, round_, writing), _standing(round_, writing)]
    for conflict in round_.conflicts:
        titles = " and ".join(f"“{round_.observation(name).title}”" for name in conflict.observations)
        parts.append(view.caution(f"Your decisions on {titles} conflict. {conflict.reason}"))
    by_decision: dict[tuple[str, ...], list[Edit]] = {}
    for edit in sorted(round_.edits, key=lambda edit: (not edit.problem, edit.start)):
        by_decision.setdefault(edit.observations, []).append(edit)
    parts += [_decision_html(round_, names, edits) for names, edits in by_decision.items() if names]
    typed = change_list(round_.spec, [edit for edit in round_.applied_edits if not edit.observations])
    parts += [change_html(change, "Your own edit") for change in typed]
    if earlier := changes_between(read.first_draft(viewer, round_.id), round_.spec):
        summary = f"{counted(len(earlier), 'earlier change')} since the first draft"
        parts.append(view.fold(summary, Markup().join(map(change_html, earlier)), "sd-earlier"))
    saved = view.saved(operations.type_in, "text", round_id=round_.id)
    box = view.box("Edit the spec, or paste a newer version over it", round_.current_text, saved + " data-based")
    by_hand = view.fold("Edit by hand", box, "sd-by-hand")
    view.show(
        f"changes {round_.id}",
        _beside(parts, round_, by_hand),
        {**text_offers(round_), **chatbot.offers(viewer, round_)},
    )


def current_html(round_: Round) -> str:
    text = to_html(round_.current_text)
    return f'<div class="sd-spec" dir="auto" tabindex="0" role="region" aria-label="Spec">{text}</div>'


def _beside(parts: Sequence[str], round_: Round, by_hand: str = "") -> Markup:
    current = f'<div class="sd-current">{by_hand}{current_html(round_)}</div>'
    return Markup(f'<div class="sd-board"><div class="sd-list">{"".join(parts)}</div>{current}</div>')


def _ways_on(viewer: Viewer, round_: Round, writing: bool) -> str:
    due, label = bool(round_.unwritten), "New round" if results.reviews(round_) else "Review the smaller spec"
    buttons = view.actions(
        view.button("Update spec", operations.update_spec, "sd-primary", round_id=round_.id)
        * (due and not writing and not round_.source.needs_paste),
        view.button(label, operations.new_round, "" if due else "sd-primary", round_id=round_.id),
        view.download("Download spec", "spec"),
        view.copy("Copy spec", "copy"),
    )
    background = str(round_.marks.get(operations.NEXT_BACKGROUND, round_.background))
    saved = view.saved(operations.set_mark, "value", round_id=round_.id, name=operations.NEXT_BACKGROUND)
    box = view.box("Background (optional)", background, saved, "Glossary, team, constraints. Later rounds keep it.")
    goes = destination(viewer, operations.next_request(round_, round_.backend), priced=False)
    return buttons + view.fold(f"A new round checks what is fixed. {goes}", box, "sd-next sd-note")


def _standing(round_: Round, writing: bool) -> str:
    attempt = next((turn for turn in reversed(round_.asides) if turn.key.startswith(REVISE)), None)
    if writing:
        return '<p class="sd-thinking" role="status">Writing your decisions into the spec…</p>'
    if round_.unwritten and round_.source.needs_paste:
        return chatbot.edit_form(round_)
    if round_.unwritten and attempt and not attempt.done:
        fully = "fully " * (attempt.key in round_.concluded)
        reason = f"The spec was not {fully}updated: {attempt.problem or 'it was stopped.'}"
        label = "Use only my own wording, without AI"
        without = view.button(label, operations.update_spec, "sd-quiet", round_id=round_.id, own_words_only=True)
        return view.note(f"{reason} Your decisions and earlier changes are saved.", "sd-error") + view.actions(without)
    if round_.unwritten:
        return view.caution(f"{counted(len(round_.unwritten), 'decision is', 'decisions are')} not in the spec yet.")
    if not round_.edits:
        return view.note("Accept or answer some points, then choose Update spec to see each change here.", "sd-count")
    count = counted(len(changes_between(round_.spec, round_.current_text)), "passage")
    return view.note(f"{count} changed in this round. Everything else is exactly as you wrote it.", "sd-count")


def _decision_html(round_: Round, names: tuple[str, ...], edits: list[Edit]) -> str:
    points = [round_.observation(name) for name in names]
    inner = "".join(view.note(point.title, "sd-note sd-about") for point in points)
    inner += "".join(_edit_html(round_, edit) for edit in edits)
    return f'<div class="sd-edit" data-id="{html(" ".join(names))}" style="--who:{points[0].color}">{inner}</div>'


def _edit_html(round_: Round, edit: Edit) -> Markup:
    if edit.placed_by_hand:
        back = view.button("It is not in", operations.update_spec, "sd-quiet", round_id=round_.id, again=edit.id)
        inner = view.actions(view.note("You placed this yourself."), back)
    elif edit.problem:
        wording = diff_html(edit.before, edit.after) or escape(round_.observation(edit.observations[0]).resolution)
        inner = _diff(wording) + view.caution(f"Not applied. {edit.problem}") + _ways_to_place(round_, edit)
    else:
        inner = _diff(_in_context(round_.spec, edit), edit.rejected) + _cautions(edit) + _ways_to_change(round_, edit)
    return Markup(f'<div class="sd-placed" data-id="{html(edit.id)}">{inner}</div>')


def _ways_to_place(round_: Round, edit: Edit) -> Markup:
    again = view.button("Write it again", operations.update_spec, round_id=round_.id, again=edit.id)
    placed = view.button("It is in now", operations.placed_by_hand, "sd-primary", round_id=round_.id, edit_id=edit.id)
    how = view.note("Type or paste it where it belongs in the text of the spec.") + view.actions(placed)
    return view.actions(again) * round_.source.writes_edits + view.fold("Place it myself", how, "sd-placing")


def _cautions(edit: Edit) -> Markup:
    flagged = ", ".join(number for number in edit.unsourced if number in edit.after)
    invented = view.caution(f"Check {flagged}: it is in neither your spec nor your decisions.")
    blank = view.note("This has a blank, because nobody has decided that yet. Reword it to fill it in.")
    return invented * bool(flagged) + blank * edit.has_blank


def _ways_to_change(round_: Round, edit: Edit) -> Markup:
    here = {"round_id": round_.id, "edit_id": edit.id}
    keep = view.tick("Keep this change", not edit.rejected, view.saved(operations.keep_edit, "keep", **here))
    box = view.box("New wording", edit.after.strip(), view.saved(operations.reword_edit, "text", **here))
    return Markup(f'<div class="sd-keep">{keep}{view.fold("Reword", box, "sd-reword") * (not edit.rejected)}</div>')


def _in_context(spec: str, edit: Edit) -> Markup:
    lead = spec[spec.rfind("\n", 0, edit.start) + 1 : edit.start]
    tail = spec[edit.end : edit.end + _CONTEXT + 1].partition("\n")[0]
    lead = "…" + lead[-_CONTEXT:] if len(lead) > _CONTEXT else lead
    tail = tail[:_CONTEXT] + "…" if len(tail) > _CONTEXT else tail
    return escape(lead) + diff_html(edit.before, edit.after) + escape(tail)
