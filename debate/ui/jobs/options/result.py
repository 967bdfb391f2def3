"""The scores, her weights and her own decision, with the argument one click away."""

from contextlib import suppress

import streamlit as st

from debate.core.round import Round
from debate.errors import NotFound
from debate.jobs.options.exports import HEADINGS, ORDERS, as_zip, reasons, speech, speeches
from debate.jobs.options.scores import (
    CRITERIA,
    HEAVIEST,
    FinalDecision,
    Row,
    Table,
    choice_of,
    final_decision,
    table_of,
)
from debate.service import read
from debate.service.app import Viewer
from debate.text.markdown import to_html
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.jobs.options import actions
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html
from debate.ui.kit.verdict import show_verdict
from debate.ui.round.operations import decide_point, open_round


def show_result(viewer: Viewer, round_: Round) -> None:
    table = table_of(round_)
    if round_.verdict and table:
        show_verdict(round_.verdict.but(decision=""))
        scores, hers = st.columns([7, 4], gap="medium")
        with scores:
            _show_scores(viewer, round_, table)
        with hers:
            _show_decision(viewer, round_)
        with st.expander("The judge's reasons"):
            st.html(f'<div class="sd-prose" dir="auto">{to_html(reasons(table))}</div>')
    else:
        look.note("The judge scores the options once every advocate has been heard.")
        view.show(f"back {round_.id}", _way_back(viewer, round_))
    if any(turn.done for turn in round_.turns):
        with st.expander("The case for each option", expanded=not table):
            _show_cases(round_)


def _show_scores(viewer: Viewer, round_: Round, table: Table) -> None:
    legend = "".join(f'<span class="sd-key sd-{name}">{HEADINGS[name]}</span>' for name in CRITERIA)
    bars = "".join(_bar(table, row) for row in table.ranked)
    st.html(f'<figure class="sd-chart" aria-label="Totals out of 10">{bars}<figcaption>{legend}</figcaption></figure>')
    head = "".join(
        f"<th>{heading}</th>" for heading in ("Option", *HEADINGS.values(), *(f"Total {o.lower()}" for o in ORDERS))
    )
    body = "".join(_cells(table, row) for row in table.ranked)
    st.html(
        f'<div class="sd-scores" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'
    )
    look.note("The judge scored from 1 to 10 twice, reading the options in opposite orders. Each score is the mean.")
    if viewer.share:
        look.note("Weights: " + ", ".join(f"{name} {table.weights[name]}" for name in CRITERIA) + ".")
        return

    sliders = "".join(
        f'<label class="sd-field">{name.capitalize()}: {table.weights[name]}'
        f'<input type="range" min="0" max="{HEAVIEST}" value="{table.weights[name]}" '
        f"{view.saved(weigh_criterion, 'weight', round_id=round_.id, name=name)}></label>"
        for name in CRITERIA
    )
    lead = '<p class="sd-subhead"><b>How much does each count?</b> The totals follow at once, with no AI call.</p>'
    view.show(f"weights {round_.id}", f'{lead}<div class="sd-weights">{sliders}</div>')


@operation
def weigh_criterion(viewer: Viewer, round_id: str, name: str, weight: int) -> None:
    actions.weigh(viewer, round_id, {name: weight})


@operation
def settle_choice(viewer: Viewer, round_id: str, choice: str | None = None, reason: str | None = None) -> None:
    """What is not given stays as it is."""
    now = final_decision(read.state(viewer, round_id).round) or FinalDecision(choice="")
    actions.settle(viewer, round_id, now.choice if choice is None else choice, now.reason if reason is None else reason)


def _bar(table: Table, row: Row) -> str:
    whole = sum(table.weights.values())
    pieces = "".join(
        f'<span class="sd-{name}" style="width:{row.mean(name) * weight / whole * 10:.1f}%" '
        f'title="{name.capitalize()}: {row.mean(name):g}"></span>'
        for name in CRITERIA
        if (weight := table.weights[name])
    )
    standing = look.chip(table.standing(row), "#22c55e" if len(table.best) == 1 else "#f59e0b") * (row in table.best)
    return (
        f'<p><span dir="auto">{html(row.option)} {standing}</span><b>{row.total(table.weights):.2f}</b></p>'
        f'<div class="sd-bar">{pieces}</div>'
    )


def _cells(table: Table, row: Row) -> str:
    figures = [f"{row.mean(name):g}" for name in CRITERIA] + [
        f"{scores.total(table.weights):.2f}" for scores in row.passes
    ]
    return f'<tr><th dir="auto">{html(row.option)}</th>{"".join(f"<td>{figure}</td>" for figure in figures)}</tr>'


def _show_decision(viewer: Viewer, round_: Round) -> None:
    decision = final_decision(round_)
    if viewer.share:
        told = f"<p><b>{html(decision.choice)}</b></p><p>{html(decision.reason)}</p>" if decision else "Not made yet."
        inner = f"<h3>The author’s decision</h3>{told}"
    else:
        inner = _decision_form(viewer, round_, decision)
    buttons = view.actions(_way_back(viewer, round_), view.download("Download all as a zip", "zip"))
    offers = {"zip": lambda: view.File(file_name(round_.title, ".zip"), as_zip(round_))}
    view.show(f"decision {round_.id}", f'<div class="sd-panel sd-card">{inner}</div>{buttons}', offers)


def _decision_form(viewer: Viewer, round_: Round, decision: FinalDecision | None) -> str:
    options, chosen = choice_of(round_).options, decision.choice if decision else ""
    picked = f'name="final" {view.saved(settle_choice, "choice", round_id=round_.id)}'
    parts = [
        f'<h3>Your decision</h3><p class="sd-note">The verdict is advice. {_card_says(viewer, round_, chosen)}</p>'
    ]
    parts += [view.tick(option, option == chosen, picked, "radio", option) for option in options]
    own = view.saved(settle_choice, "choice", round_id=round_.id, reason=None)
    parts.append(view.line("Or something else", "" if chosen in options else chosen, own))
    if decision:
        parts.append(
            view.box("Why (optional)", decision.reason, view.saved(settle_choice, "reason", round_id=round_.id))
        )
        parts.append(
            view.actions(view.button("Withdraw my choice", settle_choice, "sd-quiet", round_id=round_.id, choice=""))
        )
    return "".join(parts)


def _card_says(viewer: Viewer, round_: Round, chosen: str) -> str:
    with suppress(NotFound):
        if round_.origin and not chosen:
            return "Your choice will also be accepted on the card that this came from."
        if round_.origin and actions.is_on_card(viewer, round_.origin, chosen):
            return "Your choice is also accepted on the card that this came from."
        if round_.origin:
            card = {"round_id": round_.origin.round, "point_id": round_.origin.observation}
            again = view.button("Accept it there again", decide_point, "sd-quiet", **card, kind="accept", text=chosen)
            return f"The card that this came from has been changed since, and no longer has this choice. {again}"
    return "Your choice is saved apart from it."


def _way_back(viewer: Viewer, round_: Round) -> str:
    with suppress(NotFound):
        if not viewer.share and (origin := round_.origin):
            latest = actions.holder_of(viewer, origin)
            return view.button("Back to your spec", open_round, round_id=latest, point_id=origin.observation)
    return ""


def _show_cases(round_: Round) -> None:
    for column, agent in zip(st.columns(len(round_.agents)), round_.agents, strict=True):
        parts = []
        for turn in speeches(round_, agent.id):
            heading = "" if turn.phase == "opening" else '<p class="sd-note sd-after">After hearing the others</p>'
            parts.append(heading + to_html(speech(round_, turn)))
        with column, look.tinted("case", agent.id, agent.color):
            said = "".join(parts) or '<p class="sd-note">Not heard yet.</p>'
            st.html(f'<div class="sd-prose" dir="auto"><h3>{html(agent.description)}</h3>{said}</div>')
