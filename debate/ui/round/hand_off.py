"""What she takes away: the current text, and everything that has changed since the first draft."""

from collections.abc import Sequence
from functools import partial

import streamlit as st
from markupsafe import Markup

from debate.core import progress
from debate.core.round import Round
from debate.errors import Refused
from debate.exports import report
from debate.exports.changes import Change, formatted_page
from debate.exports.tickets import TRACKERS, tickets_csv
from debate.jobs import results
from debate.service import hand_off, read
from debate.service.app import Viewer
from debate.service.read import State
from debate.text.templates import with_breaks as html
from debate.text.words import counted, shortened
from debate.ui.desk import view
from debate.ui.kit.text import file_name, visitor_zone
from debate.ui.round import operations
from debate.ui.round.changes import change_html, changes_between, text_offers
from debate.ui.round.head import csv_file
from debate.ui.round.links import invitation


def show_hand_off(viewer: Viewer, now: State) -> None:
    round_, rounds = now.round, read.spec_rounds(viewer, now.round.id)
    since = next((other for other in rounds[1:] if other.id == st.session_state.get("since")), rounds[0])
    base = read.first_draft(viewer, round_.id) if since is rounds[0] else since.spec
    changes = changes_between(base, round_.current_text)

    def word() -> view.File:
        file = hand_off.word_file(viewer, round_.id, "" if since is rounds[0] else since.id)
        return view.File(file_name(round_.title, "-reviewed.docx"), file.data, "\n".join(file.notes))

    def paper(label: str, text: str) -> view.File:
        return view.File(file_name(f"{round_.title[:35]} {label}", ".md"), text)

    offers: view.Offers = {
        **text_offers(round_),
        "word": word,
        "page": lambda: view.File(file_name(round_.title, ".html"), formatted_page(round_.current_text)),
        "change": partial(_new_text, changes),
        "link": partial(invitation, viewer, round_),
        "report": lambda: paper("report", results.as_markdown(round_)),
        "log": lambda: paper("decision log", report.decision_log(round_, visitor_zone())),
        "csv": lambda: csv_file(round_, ";"),
        "tickets": partial(_tickets_file, round_),
    }
    team = [view.download("Report", "report"), view.download("Decision log", "log") * bool(round_.observations)]
    team += [view.download("CSV with semicolons", "csv")] * bool(round_.observations)
    parts = (
        [_final_spec(round_), _change_list(rounds, since, changes)]
        if results.reviews(round_) or round_.observations
        else []
    )
    parts += [_waiting(round_), f'<h3 class="sd-section">For your team</h3>{view.actions(*team)}', _tickets(round_)]
    view.show(f"hand-off {round_.id}", Markup(f'<div class="sd-narrow">{"".join(parts)}</div>'), offers)


def _final_spec(round_: Round) -> str:
    parts = []
    if unwritten := len(round_.unwritten):
        parts.append(view.caution(f"{counted(unwritten, 'decision is', 'decisions are')} not in the spec yet."))
        parts.append(view.actions(view.button("Update spec", operations.update_spec, round_id=round_.id)))
    if failed := sum(bool(edit.problem) for edit in round_.edits):
        parts.append(view.caution(f"{counted(failed, 'edit')} could not be applied. See the Decide tab."))
    buttons = view.actions(
        view.copy("Copy final spec", "copy", "sd-primary"),
        view.download("Download spec", "spec"),
        view.download("Word with tracked changes", "word"),
        view.download("Web page", "page"),
    )
    word = "The Word file is your own, if you uploaded one, with every change tracked and the open points as comments."
    return "".join([*parts, buttons, view.note(word)])


def _change_list(rounds: Sequence[Round], since: Round, changes: Sequence[Change]) -> str:
    names = {other.id: f"round {other.number} began" for other in rounds} | {rounds[0].id: "the first draft"}
    parts = [f'<h3 class="sd-section">{counted(len(changes), "change")} since {names[since.id]}</h3>']
    if len(rounds) > 1:
        options = (f'<option value="{name}"{" selected" * (name == since.id)}>{names[name]}</option>' for name in names)
        picker = f"<select {view.saved(operations.look_since, 'round_id')}>{''.join(options)}</select>"
        parts.append(f'<label class="sd-filter">Show changes since {picker}</label>')
    listed = [view.note("Pasting over a whole page detaches your colleagues’ comments. Paste only these instead.")]
    for change in changes:
        copy = view.actions(view.copy("Copy new text", "change", text=change.after))
        listed.append(change_html(change, _instruction(change), copy * bool(change.after)))
    return "".join(
        [*parts, view.fold("Copy them one at a time", Markup().join(listed), "sd-one-by-one") * bool(changes)]
    )


def _instruction(change: Change) -> str:
    if not change.before:
        return f"Add after “{shortened(change.follows, 70)}”" if change.follows else "Add at the top"
    return "Replace this passage" if change.after else "Delete this passage"


def _new_text(changes: Sequence[Change], text: str) -> view.Clip:
    for change in changes:
        if change.after == text:
            return view.Clip(change.after, change.html)
    raise Refused("That passage has changed since. Copy it again.")


def _waiting(round_: Round) -> str:
    rows = "".join(
        view.actions(
            Markup(f"<span><b>{html(who)}</b>, {counted(count, 'question')}</span>"),
            view.copy("Copy link", "link", person=who),
        )
        for who, count in progress.waited_on(round_).items()
    )
    told = view.note("Each link opens only that person’s questions. The answer appears on your card.")
    return f'<h3 class="sd-section">Waiting on others</h3>{told}{rows}' * bool(rows)


def _tickets(round_: Round) -> str:
    points = [point for point in progress.ranked(round_.observations) if point.unresolved]
    ticks = Markup().join(view.tick(point.title, False, view.attrs(name="points"), value=point.id) for point in points)
    trackers = (view.tick(name, at == 0, view.attrs(name="tracker"), "radio", name) for at, name in enumerate(TRACKERS))
    inner = ticks + view.actions(*trackers, view.download("Download tickets", "tickets"))
    form = view.form(inner, f"tickets {round_.id}")
    return view.fold("Turn points into tickets", form, "sd-tickets") * bool(points)


def _tickets_file(round_: Round, points: list[str], tracker: str) -> view.File:
    if not points or tracker not in TRACKERS:
        raise Refused("Tick the points to turn into tickets first.")
    data = tickets_csv(tracker, [round_.as_it_stands(round_.observation(name)) for name in points], round_.title)
    return view.File(file_name(f"{round_.title[:35]} {tracker}", ".csv"), data)
