"""The scores, her weights and her own decision, with the argument one click away."""

from contextlib import suppress
from functools import partial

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
from debate.ui.jobs.options import actions
from debate.ui.kit import look
from debate.ui.kit.text import file_name, html, plain
from debate.ui.kit.verdict import show_verdict
from debate.ui.kit.widgets import bound, go_to_round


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
        _show_way_back(viewer, round_)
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

    def save(name: str, weight: int) -> None:
        actions.weigh(viewer, round_.id, {name: weight})

    st.html('<p class="sd-subhead"><b>How much does each count?</b> The totals follow at once, with no AI call.</p>')
    for column, name in zip(st.columns(len(CRITERIA), gap="medium"), CRITERIA, strict=True):
        weight = table.weights[name]
        # The last criterion that counts cannot be switched off.
        least = int(weight == sum(table.weights.values()))
        key = bound(f"weight-{round_.id}-{name}", weight, partial(save, name))
        column.slider(name.capitalize(), least, HEAVIEST, weight, key=key)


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
    with st.container(border=True):
        if viewer.share:
            told = (
                f"<p><b>{html(decision.choice)}</b></p><p>{html(decision.reason)}</p>" if decision else "Not made yet."
            )
            st.html(f'<div class="sd-card"><h3>The author’s decision</h3>{told}</div>')
        else:
            _ask_decision(viewer, round_, decision)
    name = file_name(round_.title, ".zip")
    st.download_button(
        "Download all as a zip",
        lambda: as_zip(round_),
        name,
        "application/zip",
        on_click="ignore",
        icon=":material/download:",
    )


def _ask_decision(viewer: Viewer, round_: Round, decision: FinalDecision | None) -> None:
    choice = choice_of(round_)
    chosen, reason = (decision.choice, decision.reason) if decision else (None, "")

    def save(**change: str) -> None:
        now = final_decision(read.open_round(viewer, round_.id)) or FinalDecision(choice="")
        actions.settle(viewer, round_.id, **now.but(**change).model_dump())

    def pick(text: str | None) -> None:
        if text and text.strip():
            save(choice=text)

    card = f" It is also accepted on the card {choice.origin.observation}." if choice.origin else ""
    st.html(
        '<div class="sd-card"><h3>Your decision</h3>'
        f'<p class="sd-note">The verdict is advice. Your choice is saved apart from it.{html(card)}</p></div>'
    )
    listed = chosen if chosen in choice.options else None
    st.radio(
        "Your decision",
        choice.options,
        choice.options.index(listed) if listed else None,
        plain,
        key=bound(f"final-{round_.id}", listed, pick),
        label_visibility="collapsed",
        width="stretch",
    )
    own = "" if listed else chosen or ""
    key = bound(f"final-own-{round_.id}", own, pick)
    st.text_input("Or something else", own, key=key)
    if decision:
        key = bound(f"final-reason-{round_.id}", reason, lambda text: save(reason=text))
        st.text_area("Why (optional)", reason, key=key, height="content")
        look.note("Saved.")
    _show_way_back(viewer, round_)


def _show_way_back(viewer: Viewer, round_: Round) -> None:
    if not viewer.share and (origin := choice_of(round_).origin):
        with suppress(NotFound):
            read.open_round(viewer, origin.round)
            if st.button("Back to your spec", icon=":material/arrow_back:"):
                go_to_round(origin.round)


def _show_cases(round_: Round) -> None:
    for column, agent in zip(st.columns(len(round_.agents)), round_.agents, strict=True):
        parts = []
        for turn in speeches(round_, agent.id):
            heading = "" if turn.phase == "opening" else '<p class="sd-note sd-after">After hearing the others</p>'
            parts.append(heading + to_html(speech(round_, turn)))
        with column, look.tinted("case", agent.id, agent.color):
            said = "".join(parts) or '<p class="sd-note">Not heard yet.</p>'
            st.html(f'<div class="sd-prose" dir="auto"><h3>{html(agent.description)}</h3>{said}</div>')
