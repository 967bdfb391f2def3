"""Cutting scope."""

from functools import partial
from itertools import count

import streamlit as st

from debate.core.round import Round
from debate.core.spec import checked_note
from debate.errors import Refused
from debate.exports.csv import csv_bytes
from debate.jobs.prune.candidates import Candidate, as_answer, corrected
from debate.jobs.prune.exports import ledger_frame
from debate.jobs.prune.ledger import Row, ledger_of, listed_in
from debate.service import decide, run
from debate.service.app import Viewer
from debate.text.words import counted, shortened, without_markdown
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html
from debate.ui.kit.verdict import show_rulings, show_verdict
from debate.ui.kit.widgets import bound, refusals
from debate.ui.start.spec_box import spec_box

_COLORS = {"keep": "#22c55e", "simplify": "#3b82f6", "merge": "#3b82f6", "defer": "#f59e0b", "cut": "#ef4444"}
_LONGEST_REQUIREMENT = 1000


def show_list(viewer: Viewer, round_: Round) -> None:
    """Each correction is saved as she makes it, so a reload loses none."""
    if not (listed := listed_in(round_)):
        return
    with st.container(border=True, key="candidates", gap="xsmall"):
        st.html(
            f'<div class="sd-card"><h3>Check these {counted(len(listed.items), "requirement")} before the panel argues'
            "</h3><p>Correct any wording. Tick <b>Confirmed</b> for what you have committed to: the panel can never "
            "cut or defer it. Tick <b>Leave out</b> for what is not a requirement.</p></div>"
        )
        wanted = [_show_candidate(viewer, round_, candidate) for candidate in listed.items]
        for number in count(len(listed.items) + 1):
            wanted.append(_show_candidate(viewer, round_, Candidate(number=number, text="")))
            if f"candidate {number} text" not in round_.marks:
                break
        if st.button("Test each requirement", type="primary"):
            answer = as_answer(listed, list(filter(None, wanted)))
            with refusals():
                try:
                    corrected(listed, answer)
                except ValueError as error:
                    raise Refused(str(error)) from None
                run.resume(viewer, round_.id, answer)
                st.rerun()


def _show_candidate(viewer: Viewer, round_: Round, candidate: Candidate) -> Candidate | None:
    """As she now has it, or None if she leaves it out."""
    name = f"candidate {candidate.number}"

    def tick(label: str) -> bool:
        mark = f"{name} {label.lower()}"
        ticked = bool(round_.marks.get(mark))
        key = bound(f"{round_.id} {mark}", ticked, partial(decide.mark, viewer, round_.id, mark))
        return st.checkbox(label, ticked, key=key)

    def save(text: str) -> None:
        decide.mark(viewer, round_.id, f"{name} text", checked_note(text, _LONGEST_REQUIREMENT))

    stored = str(round_.marks.get(f"{name} text", candidate.text))
    with st.container(key=f"candidate-{candidate.number}"):
        words, ticks = st.columns([3, 1])
    with words, st.container(horizontal=True, wrap=False):
        st.html(f'<p class="sd-number">{candidate.number}</p>', width=22)
        with st.container(gap="xxsmall"):
            text = st.text_area(
                f"Requirement {candidate.number}",
                stored,
                key=bound(f"{round_.id} {name} text", stored, save),
                placeholder=candidate.text or "Add one that is missing",
                label_visibility="collapsed",
                height="content",
            )
            if candidate.quote:
                look.note(f"“{shortened(without_markdown(candidate.quote), 240)}”")
    if not (text or candidate.text):
        return None
    with ticks, st.container(horizontal=True):
        confirmed, left_out = tick("Confirmed"), tick("Leave out")
    return None if left_out else candidate.but(text=text, confirmed=confirmed)


def show_ledger(_: Viewer, round_: Round) -> None:
    if not (round_.verdict and (ledger := ledger_of(round_))):
        look.note("What to keep, defer and cut appears here once every requirement has been tested.")
        return
    lead = f'<dl><dt>Core problem</dt><dd class="sd-decision" dir="auto">{html(ledger.core_problem)}</dd></dl>'
    show_verdict(round_.verdict.but(decision=""), lead)
    with st.expander(f"The ledger (list version {ledger.version})", expanded=True):
        show_rulings(["Requirement", "Outcome", "Why", "Status"], (_cells(round_, row) for row in ledger.rows))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Ledger as CSV",
            lambda: csv_bytes(ledger_frame(round_)),
            file_name(round_.title, "-ledger.csv"),
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
        )
        if round_.observations:
            look.note("The ledger is advice. Only the changes that you accept below go into your spec.")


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
    question=show_list,
)
