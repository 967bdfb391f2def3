"""The independent panel."""

from dataclasses import replace

import streamlit as st

from debate.core.round import Round
from debate.jobs.panel.disputes import Dispute, account_of
from debate.jobs.panel.meeting import Terms
from debate.jobs.panel.verdict import OUTCOME_WORDS, Minutes, blockers_of, minutes_of
from debate.jobs.request import Request
from debate.service import decide, read, reviewers, run
from debate.service.app import Viewer
from debate.text.words import counted
from debate.ui.desk.courier import operation
from debate.ui.jobs import Screens
from debate.ui.kit import look
from debate.ui.kit.text import html
from debate.ui.kit.verdict import show_rulings, show_verdict
from debate.ui.round.question import question_form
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
    if not round_.verdict or round_.status == "running":
        return
    minutes, terms = minutes_of(round_), Terms.model_validate(round_.inputs)
    # Her decisions since the verdict take blockers off it, and a question that waits is already on screen.
    verdict = round_.verdict.but(blockers=blockers_of(round_))
    show_verdict(verdict.but(open_decision="") if round_.question else verdict, _standing(round_, minutes))
    if minutes.answer:
        st.html(f'<p class="sd-said" dir="auto"><b>You asked: {html(terms.question)}</b><br>{html(minutes.answer)}</p>')
    if terms.left_out:
        look.note(f"The panel had no seat for {', '.join(terms.left_out)}.")
    if minutes.disputes:
        changed = len({said.agent_id for dispute in minutes.disputes for said in dispute.changed_minds})
        minds = f"; {counted(changed, 'reviewer')} changed their mind" if changed else ""
        with st.expander(f"Where they disagreed ({counted(len(minutes.disputes), 'conflict')}{minds})"):
            st.html("".join(_dispute(round_, dispute) for dispute in minutes.disputes))
    if minutes.points:
        _show_list(round_, minutes)


def _standing(round_: Round, minutes: Minutes) -> str:
    if round_.by_checklist or not round_.verdict:
        return ""
    chip = look.chip("Converged", "#22c55e") if round_.verdict.converged else look.chip("Not converged", "#f59e0b")
    argued = counted(minutes.rebuttals, "rebuttal") if minutes.rebuttals else "no rebuttal"
    facts = [f"{counted(len(round_.agents), 'reviewer')}, {argued}"]
    facts += [f"as the panel left it: {'; '.join(minutes.unsettled)}"] if minutes.unsettled else []
    return f'<div class="sd-chips">{chip}<span class="sd-note">{html(" · ".join(facts))}</span></div>'


def _dispute(round_: Round, dispute: Dispute) -> str:
    chips = look.chip(dispute.severity.capitalize(), kind=f"sd-{dispute.severity}")
    chips += look.chip("Settled" if dispute.settled else "Still disputed", kind="sd-outline")
    lines = []
    for at, line in enumerate(account_of(dispute, {agent.id: agent.name for agent in round_.agents})):
        who, _, what = line.partition(": ")
        lines.append(f'<p class="{"sd-said" * (at >= len(dispute.positions))}"><b>{html(who)}:</b> {html(what)}</p>')
    head = f'<div class="sd-chips">{chips}</div><h3>{html(dispute.topic)}</h3>'
    return f'<div class="sd-card sd-dispute" dir="auto">{head}{"".join(lines)}</div>'


def _show_list(round_: Round, minutes: Minutes) -> None:
    listed = [ruled for ruled in minutes.points if ruled.outcome != "duplicate"]
    aside = [ruled.outcome for ruled in listed if ruled.outcome in ("rejected", "postponed")]
    tally = [counted(len(listed), "point"), *(f"{aside.count(name)} {name}" for name in dict.fromkeys(aside))]
    if merged := len(minutes.points) - len(listed):
        tally.append(f"{counted(merged, 'duplicate')} merged")
    with st.expander(f"How the moderator ruled ({', '.join(tally)})"):
        rows = (
            [
                f"<b>{html(round_.observation(ruled.point).title)}</b>"
                f'<p class="sd-note">{html(f"{ruled.point} · {ruled.support}: " + ", ".join(ruled.raised_by))}</p>',
                look.chip(OUTCOME_WORDS[ruled.outcome], kind="sd-outline"),
                html(ruled.reason),
            ]
            for ruled in listed
        )
        show_rulings(["Point", "Ruling", "Why"], rows)


@operation
def answer_panel(viewer: Viewer, round_id: str, choice: str = "", text: str = "") -> None:
    """Her answer also decides its card, so that she is not asked twice."""
    asked, answer = (
        minutes_of(read.state(viewer, round_id).round).choice,
        "\n".join(filter(None, [choice, text.strip()])),
    )
    if asked and answer:
        decide.decide(
            replace(viewer, receipt=""), round_id, asked.point, "answer" if text.strip() else "accept", answer
        )
    run.resume(viewer, round_id, answer)


SCREENS = Screens(
    compose=compose,
    takes_spec=True,
    may_argue_on=lambda viewer, _: viewer.app.settings.rebuttals > 0,
    result=show_result,
    question=lambda round_: question_form(round_, answer_panel),
)
