"""Cutting scope."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

import streamlit as st

from debate.core.round import Round
from debate.errors import Refused
from debate.exports.csv import csv_bytes
from debate.jobs.prune.candidates import Candidate, Candidates, as_answer, corrected
from debate.jobs.prune.exports import ledger_frame
from debate.jobs.prune.ledger import Row, ledger_of, verdict_of
from debate.jobs.prune.listing import listed_in
from debate.service import read, run
from debate.service.app import Viewer
from debate.text.words import as_shown, counted, shortened, without_markdown
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html
from debate.ui.kit.verdict import show_verdict
from debate.ui.round import operations
from debate.ui.start.spec_box import spec_box

_COLORS = {"keep": "#22c55e", "simplify": "#3b82f6", "merge": "#3b82f6", "defer": "#f59e0b", "cut": "#ef4444"}
_LONGEST_REQUIREMENT = 1000


def candidate_list(round_: Round) -> str:
    """Each correction is saved as she makes it."""
    if not (listed := listed_in(round_)):
        return ""
    rows = "".join(_row(round_, candidate) for candidate in _with_blank(round_, listed))
    go_on = view.button("Test each requirement", confirm_candidates, "sd-primary", round_id=round_.id)
    return (
        f'<div class="sd-panel sd-card"><h3>Check these {counted(len(listed.items), "requirement")} before the panel '
        "argues</h3><p>Correct any wording. Tick <b>Confirmed</b> for what you have committed to: the panel can never "
        f"cut or defer it. Tick <b>Leave out</b> for what is not a requirement.</p>{rows}{view.actions(go_on)}</div>"
    )


def _with_blank(round_: Round, listed: Candidates) -> Iterator[Candidate]:
    """The listed ones, those that she added, and an empty one to add."""
    yield from listed.items
    for number in count(len(listed.items) + 1):
        yield Candidate(number=number, text="")
        if f"candidate {number} text" not in round_.marks:
            return


def _row(round_: Round, candidate: Candidate) -> str:
    name = f"candidate {candidate.number}"

    def saved(part: str) -> str:
        return view.saved(operations.set_mark, "value", round_id=round_.id, name=f"{name} {part}")

    text = str(round_.marks.get(f"{name} text", candidate.text))
    hint = candidate.text or "Add one that is missing"
    box = view.box(
        f"Requirement {candidate.number}", text, f'{saved("text")} maxlength="{_LONGEST_REQUIREMENT}"', hint, True
    )
    quote = f'<p class="sd-note">“{html(shortened(without_markdown(candidate.quote), 240))}”</p>' * bool(
        candidate.quote
    )
    ticks = (
        view.tick(label, bool(round_.marks.get(f"{name} {label.lower()}")), saved(label.lower()))
        for label in ("Confirmed", "Leave out")
    )
    return (
        f'<div class="sd-candidate" data-id="{name}"><b>{candidate.number}</b><div>{box}{quote}</div>'
        f"<div>{''.join(ticks) * bool(text or candidate.text)}</div></div>"
    )


@operation
def confirm_candidates(viewer: Viewer, round_id: str) -> None:
    round_ = read.state(viewer, round_id).round
    if not (round_.question and (listed := listed_in(round_))):
        return
    wanted = [
        candidate.but(
            text=str(round_.marks.get(f"candidate {candidate.number} text", candidate.text)),
            confirmed=bool(round_.marks.get(f"candidate {candidate.number} confirmed")),
        )
        for candidate in _with_blank(round_, listed)
        if not round_.marks.get(f"candidate {candidate.number} leave out")
    ]
    try:
        corrected(listed, answer := as_answer(listed, wanted))
    except ValueError as error:
        raise Refused(str(error)) from None
    run.resume(viewer, round_id, answer)


def show_ledger(viewer: Viewer, round_: Round) -> None:
    verdict, ledger = verdict_of(round_), ledger_of(round_)
    if not (verdict and ledger):
        look.note("What to keep, defer and cut appears here once every requirement has been tested.")
        if viewer.share and round_.question and (listed := listed_in(round_)):
            rows = ([html(candidate.line), view.note(f"“{as_shown(candidate.quote)}”")] for candidate in listed.items)
            st.html(_table(["Requirement, for the author to check", "Where the spec says so"], rows))
        return
    lead = f'<dl><dt>Core problem</dt><dd class="sd-decision" dir="auto">{html(ledger.core_problem)}</dd></dl>'
    show_verdict(verdict.but(decision="", open_decision=""), lead)
    table = _table(["Requirement", "Outcome", "Why", "Status"], (_cells(round_, row) for row in ledger.rows))
    summary = f"The ledger of all {counted(len(ledger.rows), 'requirement')}"
    parts = [view.fold(summary, table + view.actions(view.download("Ledger as CSV", "ledger")), "sd-ledger")]
    if round_.observations and not viewer.share:
        parts.append(view.note("This is advice. Only what you accept below changes your spec."))
    offers = {"ledger": lambda: view.File(file_name(round_.title, "-ledger.csv"), csv_bytes(ledger_frame(round_)))}
    view.show(f"ledger {round_.id}", "".join(parts), offers)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join("<tr>" + "".join(f'<td dir="auto">{cell}</td>' for cell in row) + "</tr>" for row in rows)
    return f'<table class="sd-rulings"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def _cells(round_: Round, row: Row) -> list[str]:
    confirmed, result = " " + look.chip("Confirmed", kind="sd-outline") if row.confirmed else "", row.result(round_)
    advised = f"<b>The panel advised: {row.in_words(row.outcome).lower()}.</b> " * (
        row.outcome not in (result, "decide")
    )
    return [
        f"<b>{row.number}.</b> {html(row.text)}{confirmed}",
        look.chip(row.in_words(result), _COLORS.get(result, "#8b5cf6")),
        advised + html(row.reason) + view.note(f"Dissent from {row.dissent}") * bool(row.dissent),
        f'<span class="sd-note sd-unbroken">{row.standing(round_)}</span>',
    ]


SCREENS = Screens(
    compose=lambda _: spec_box("prune"),
    takes_spec=True,
    button="List the requirements",
    result=show_ledger,
    question=candidate_list,
)
