"""The independent panel."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.jobs.panel.disputes import Dispute, account_of
from debate.jobs.panel.exports import questions
from debate.jobs.panel.meeting import terms_of
from debate.jobs.panel.verdict import minutes_of, verdict_of
from debate.jobs.request import Request
from debate.service import reviewers
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.text import html
from debate.ui.kit.verdict import show_verdict
from debate.ui.start.spec_box import spec_box


def compose(viewer: Viewer) -> Request:
    request, question = spec_box("panel"), ""
    if viewer.has_model:
        question = st.text_input(
            "A question for the panel (optional)",
            key="panel-question",
            placeholder="Is this too heavy for a first release?",
            persist_state="session",
        )
    seats = viewer.app.settings.panel_size
    if left_out := [agent.name for agent in reviewers.panel(viewer)[seats:]]:
        look.note(f"The panel seats {seats}, so {', '.join(left_out)} will sit out. Choose who under Reviewers.")
    return replace(request, inputs={"question": question})


def show_result(_: Viewer, round_: Round) -> None:
    if round_.status == "running" or not (verdict := verdict_of(round_)):
        return
    if "ready" not in verdict.details:  # A chair's is at the top of the page.
        show_verdict(verdict.but(open_decision=""))
    for heading, (question, answer) in questions(round_).items():
        st.html(f'<p class="sd-said" dir="auto"><b>{heading}: {html(question)}</b><br>{html(answer)}</p>')
    if left_out := terms_of(round_).left_out:
        look.note(f"The panel had no seat for {', '.join(left_out)}.")
    if disputes := minutes_of(round_).disputes:
        changed = len({said.agent_id for dispute in disputes for said in dispute.changed_minds})
        minds = f"; {counted(changed, 'reviewer')} changed their mind" if changed else ""
        settled = sum(dispute.settled for dispute in disputes)
        with st.expander(f"Where they disagreed ({settled} of {len(disputes)} settled{minds})"):
            st.html("".join(_dispute(round_, dispute) for dispute in disputes))


def _dispute(round_: Round, dispute: Dispute) -> str:
    chips = look.chip("Settled" if dispute.settled else "Still disputed", kind="sd-outline")
    lines = []
    for at, line in enumerate(account_of(dispute, round_.agents)):
        who, _, what = line.partition(": ")
        lines.append(f'<p class="{"sd-said" * (at >= len(dispute.positions))}"><b>{html(who)}:</b> {html(what)}</p>')
    head = f'<div class="sd-chips">{chips}</div><h3>{html(dispute.topic)}</h3>'
    return f'<div class="sd-card sd-dispute" dir="auto">{head}{"".join(lines)}</div>'


SCREENS = Screens(compose=compose, takes_spec=True, result=show_result)
