"""Four questions, each answered in a sentence and a chart."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from debate.history import trends
from debate.history.trends import Counted
from debate.text.words import counted, shortened
from debate.ui.history.parts import show_heading, when
from debate.ui.kit import look
from debate.ui.kit.text import dollars, visitor_zone

_BARS = 8
_INDIGO, _AMBER, _GREY = "#6461ee", "#f59e0b", "#9ca3af"


def show_charts(found: Counted) -> None:
    questions = {
        "Are this spec’s blockers falling?": _show_blockers,
        "Which gaps do my specs keep having?": _show_gaps,
        "Which reviewers do I accept?": _show_reviewers,
        "What has it cost?": _show_costs,
    }
    places = [*st.columns(2, border=True), *st.columns(2, border=True)]
    for place, (question, show) in zip(places, questions.items(), strict=True):
        with place:
            show_heading(question)
            show(found)


def _show_blockers(found: Counted) -> None:
    if not (specs := {rounds[0].spec_id: rounds for rounds in found.reviews}):
        look.note("Finish a review to see its blockers here.")
        return
    chain = st.selectbox(
        "Spec",
        sorted(specs, key=lambda chain: len(specs[chain]) < 2),
        format_func=lambda chain: f"{specs[chain][-1].title} ({when(specs[chain][0].created)})",
        label_visibility="collapsed",
    )
    rounds = specs[chain]
    first, last = rounds[0], rounds[-1]
    answer = f"{counted(first.blockers, 'blocker')} in round {first.number}"
    if first is last:
        answer += ". Update the spec and run another round to see a trend."
    else:
        answer += f", and {last.blockers} in round {last.number}, with {last.open_blockers} still open."
    series = {
        "In the spec": ([summary.blockers for summary in rounds], _GREY),
        "Left open": ([summary.open_blockers for summary in rounds], _INDIGO),
    }
    _show_chart(answer, [f"Round {summary.number}" for summary in rounds], series, height=220)


def _show_gaps(found: Counted) -> None:
    if not (gaps := trends.gaps(found.points)[:_BARS]):
        look.note("Review a few specs to see which kinds of gap come back.")
        return
    names = [gap.tag.replace("_", " ").capitalize() for gap in gaps]
    if found.specs > 1:
        answer = f"“{names[0]}” came up in {gaps[0].specs:,} of {found.specs:,} specs."
        series = {"Specs": ([gap.specs for gap in gaps], _INDIGO)}
    else:
        answer = f"“{names[0]}” came up {counted(gaps[0].points, 'time')} in this spec."
        series = {"Points": ([gap.points for gap in gaps], _INDIGO)}
    _show_chart(f"{answer} What you dismissed is not counted.", names, series, sideways=True)


def _show_reviewers(found: Counted) -> None:
    tallies = trends.tallies(found.points)
    if not (decided := [tally for tally in tallies if tally.accepted + tally.dismissed]):
        look.note("Accept or dismiss some points to see whose advice you take.")
        return
    shares = (f"{tally.reviewer} {tally.accepted:,} of {tally.accepted + tally.dismissed:,}" for tally in decided)
    series = {
        "Accepted": ([tally.accepted for tally in tallies], _INDIGO),
        "Dismissed": ([tally.dismissed for tally in tallies], _AMBER),
        "Undecided": ([tally.undecided for tally in tallies], _GREY),
    }
    answer = f"Accepted, of those you decided: {'; '.join(shares)}."
    names = [tally.reviewer for tally in tallies]
    _show_chart(answer, names, series, sideways=True, stack="all", height=max(260, 30 * len(names)))


def _show_costs(found: Counted) -> None:
    if not (paid := [summary.cost_usd for summary in found.rounds if summary.cost_usd]):
        look.note("Nothing so far. The checklist is free, and rounds with an AI model will show here.")
        return
    costs = trends.costs(found.rounds, visitor_zone())
    answer = f"{dollars(sum(paid))} for {counted(len(paid), 'round')} with AI, {dollars(sum(paid) / len(paid))} "
    answer += "on average. Deleted rounds are not counted."
    _show_chart(answer, list(costs), {"Cost": ([round(cost, 4) for cost in costs.values()], _INDIGO)}, money=True)


def _show_chart(
    answer: str,
    names: Sequence[str],
    series: Mapping[str, tuple[Sequence[float], str]],
    sideways: bool = False,
    stack: str | None = None,
    money: bool = False,
    height: int = 260,
) -> None:
    """Names go in as data, never into a template, so labels and tooltips show them as text."""
    categories = {"type": "category", "data": [shortened(name, 26) for name in names], "inverse": sideways}
    values: dict[str, Any] = {"type": "value", "splitNumber": 3}
    values |= {"axisLabel": {"formatter": "dollar"}} if money else {"minInterval": 1}
    label = {"show": not (stack or money) and len(names) <= _BARS, "position": "right" if sideways else "top"}
    bar = {"type": "bar", "stack": stack, "barMaxWidth": 36, "label": label}
    figures = "; ".join(
        f"{name}: {', '.join(f'{kind} {data[at]}' for kind, (data, _) in series.items())}"
        for at, name in enumerate(names)
    )
    look.note(answer)
    st.echarts_chart(
        {
            "animation": False,
            "grid": {"top": 20, "right": 30, "bottom": 50 if len(series) > 1 else 20, "left": 10},
            "legend": {"show": len(series) > 1, "bottom": 0},
            "tooltip": {"trigger": "axis", "confine": True, "valueFormatter": "dollar" if money else "localized"},
            "xAxis": values if sideways else categories,
            "yAxis": categories if sideways else values,
            "series": [{**bar, "name": name, "data": data, "color": color} for name, (data, color) in series.items()],
        },
        height=height,
        renderer="svg",
        alt=f"Bar chart. {figures}",
    )
