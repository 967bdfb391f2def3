"""Cutting scope."""

from collections.abc import Iterator
from itertools import count

import streamlit as st

from debate.core.round import Round
from debate.errors import Refused
from debate.exports.csv import csv_bytes
from debate.jobs.prune.candidates import Candidate, Candidates, as_answer, corrected
from debate.jobs.prune.exports import ledger_frame
from debate.jobs.prune.ledger import Row, ledger_of, listed_in
from debate.service import read, run
from debate.service.app import Viewer
from debate.text.words import counted, shortened, without_markdown
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html
from debate.ui.kit.verdict import show_rulings, show_verdict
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


def show_ledger(_: Viewer, round_: Round) -> None:
    if not (round_.verdict and (ledger := ledger_of(round_))):
        look.note("What to keep, defer and cut appears here once every requirement has been tested.")
        return
    lead = f'<dl><dt>Core problem</dt><dd class="sd-decision" dir="auto">{html(ledger.core_problem)}</dd></dl>'
    show_verdict(round_.verdict.but(decision=""), lead)
    with st.expander(f"The ledger (list version {ledger.version})", expanded=True):
        show_rulings(["Requirement", "Outcome", "Why", "Status"], (_cells(round_, row) for row in ledger.rows))
    told = (
        '<span class="sd-note">The ledger is advice. Only the changes that you accept below go into your spec.</span>'
    )
    offers = {"ledger": lambda: view.File(file_name(round_.title, "-ledger.csv"), csv_bytes(ledger_frame(round_)))}
    view.show(
        f"ledger {round_.id}",
        view.actions(view.download("Ledger as CSV", "ledger"), told * bool(round_.observations)),
        offers,
    )


def _cells(round_: Round, row: Row) -> list[str]:
    confirmed = " " + look.chip("Confirmed", kind="sd-outline") if row.confirmed else ""
    dissent = f'<p class="sd-note">Dissent from {html(row.dissent)}</p>' if row.dissent else ""
    return [
        f"<b>{row.number}.</b> {html(row.text)}{confirmed}",
        look.chip(row.outcome_words, _COLORS.get(row.outcome, "#8b5cf6")),
        html(row.reason) + dissent,
        f'<span class="sd-note sd-unbroken">{html(row.standing(round_))}</span>',
    ]


SCREENS = Screens(
    compose=lambda _: spec_box("prune"),
    takes_spec=True,
    button="List the requirements",
    result=show_ledger,
    question=candidate_list,
)
