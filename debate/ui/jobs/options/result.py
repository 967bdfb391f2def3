"""The scores, her weights and her own decision, with the argument one click away."""

import streamlit as st
from markupsafe import Markup

from debate.core.round import Round
from debate.jobs.options.exports import HEADINGS, as_zip, reasons, scores_section, speech, speeches, weights_in_words
from debate.jobs.options.scores import (
    CRITERIA,
    HEAVIEST,
    Table,
    choice_of,
    final_decision,
    table_of,
)
from debate.service import choices
from debate.service.app import Viewer
from debate.text.markdown import to_html
from debate.ui.desk import view
from debate.ui.desk.courier import operation
from debate.ui.kit import look
from debate.ui.kit.result import sections_html, show_verdict
from debate.ui.kit.text import file_name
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
            st.html(Markup('<div class="sd-prose" dir="auto">{}</div>').format(to_html(reasons(table))))
    else:
        look.note("The judge scores the options once every advocate has been heard.")
        view.show(f"back {round_.id}", _way_back(viewer, round_))
    if any(turn.done for turn in round_.turns):
        with st.expander("The case for each option", expanded=not table):
            _show_cases(round_)


def _show_scores(viewer: Viewer, round_: Round, table: Table) -> None:
    st.html(view.render("ui/jobs/options/chart.html", table=table, headings=HEADINGS))
    st.html(sections_html([scores_section(table)]))
    look.note("The judge scored from 1 to 10 twice, reading the options in opposite orders. Each score is the mean.")
    if viewer.share:
        look.note(weights_in_words(table))
        return
    sliders = view.render(
        "ui/jobs/options/weights.html",
        round=round_,
        weights={name: table.weights[name] for name in CRITERIA},
        heaviest=HEAVIEST,
        weigh=weigh_criterion,
    )
    view.show(f"weights {round_.id}", sliders)


@operation
def weigh_criterion(viewer: Viewer, round_id: str, name: str, weight: int) -> None:
    choices.weigh(viewer, round_id, {name: weight})


@operation
def settle_choice(viewer: Viewer, round_id: str, choice: str | None = None, reason: str | None = None) -> None:
    choices.settle(viewer, round_id, choice, reason)


def _show_decision(viewer: Viewer, round_: Round) -> None:
    decision = final_decision(round_)
    html = view.render(
        "ui/jobs/options/decision.html",
        round=round_,
        read_only=bool(viewer.share),
        decision=decision,
        options=choice_of(round_).options,
        card_says="" if viewer.share else _card_says(viewer, round_, decision.choice if decision else ""),
        way_back=_way_back(viewer, round_),
        settle=settle_choice,
    )
    offers = {"zip": lambda: view.File(file_name(round_.title, ".zip"), as_zip(round_))}
    view.show(f"decision {round_.id}", html, offers)


def _card_says(viewer: Viewer, round_: Round, chosen: str) -> str:
    if not (card := choices.card_of(viewer, round_.id)):
        return "Your choice is saved apart from it."
    home, point = card
    if not chosen:
        return "Your choice will also be accepted on the card that this came from."
    if point.status in ("accepted", "fixed") and point.resolution == chosen:
        return "Your choice is also accepted on the card that this came from."
    here = {"round_id": home.id, "point_id": point.id}
    again = view.button("Accept it there again", decide_point, "sd-quiet", **here, kind="accept", text=chosen)
    return "The card that this came from has been changed since, and no longer has this choice. " + again


def _way_back(viewer: Viewer, round_: Round) -> Markup:
    if viewer.share or not (card := choices.card_of(viewer, round_.id)):
        return Markup()
    return view.button("Back to your spec", open_round, round_id=card[0].id, point_id=card[1].id)


def _show_cases(round_: Round) -> None:
    for column, agent in zip(st.columns(len(round_.agents)), round_.agents, strict=True):
        said = [(turn.phase, to_html(speech(round_, turn))) for turn in speeches(round_, agent.id)]
        with column, look.tinted("case", agent.id, agent.color):
            st.html(view.render("ui/jobs/options/case.html", agent=agent, speeches=said))
