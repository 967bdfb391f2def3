"""Four questions, each answered in a sentence and a chart."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from debate.history import trends
from debate.history.trends import Counted
from debate.text.words import counted, shortened
from debate.ui.desk import view
from debate.ui.history.parts import render_list, show_heading, when
from debate.ui.kit import look
from debate.ui.kit.text import dollars, visitor_zone

_BARS = 8
_INDIGO, _AMBER, _GREY = "#6461ee", "#f59e0b", "#9ca3af"


def show_charts(found: Counted) -> None:
    rows = [
        {"Which topics do my specs keep missing?": _show_gaps},
        {
            "How many situations do my specs answer?": _show_situations,
            "Are this spec’s blockers falling?": _show_blockers,
        },
        {"What has it cost?": _show_costs},
    ]
    for questions in rows:
        for place, (question, show) in zip(st.columns(len(questions), border=True), questions.items(), strict=True):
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
        look.note("Review a few specs with AI to see which topics come back. The checklist gives no topics.")
        return
    names = [gap.topic.replace("_", " ").capitalize() for gap in gaps]
    if found.specs > 1:
        answer = f"“{names[0]}” came up in {gaps[0].specs:,} of {found.specs:,} specs."
        series = {"Specs": ([gap.specs for gap in gaps], _INDIGO)}
    else:
        answer = f"“{names[0]}” came up {counted(gaps[0].points, 'time')} in this spec."
        series = {"Points": ([gap.points for gap in gaps], _INDIGO)}
    chart, examples = st.columns(2)
    with chart:
        answer += " What you dismissed is not counted."
        _show_chart(answer, names, series, sideways=True, height=40 + 46 * len(names))
    with examples:
        view.show("examples", render_list("examples.html", gaps=zip(names, gaps, strict=True)))


def _show_situations(found: Counted) -> None:
    if not (rounds := trends.tested(found.rounds)[:_BARS]):
        look.note("Test-drive a spec to see how many situations it answered at first, and how many it answers now.")
        return
    first, now, tried = zip(*(round_.situations for round_ in rounds), strict=True)
    specs = "this spec" if len(rounds) == 1 else f"your last {len(rounds)} tested specs"
    answer = f"Of {counted(sum(tried), 'situation')} in {specs}, {sum(first):,} had an answer at the first test drive, "
    answer += f"and {sum(now):,} now."
    series = {
        "At first": (first, _GREY),
        "Now": (now, _INDIGO),
        "Still unanswered": ([total - answered for total, answered in zip(tried, now, strict=True)], _AMBER),
    }
    _show_chart(answer, [round_.title for round_ in rounds], series, sideways=True, height=max(260, 60 * len(rounds)))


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
    money: bool = False,
    height: int = 260,
) -> None:
    """Names go in as data, never into a template, so labels and tooltips show them as text."""
    categories = {"type": "category", "data": [shortened(name, 26) for name in names], "inverse": sideways}
    values: dict[str, Any] = {"type": "value", "splitNumber": 3}
    values |= {"axisLabel": {"formatter": "dollar"}} if money else {"minInterval": 1}
    label = {"show": not money and len(names) <= _BARS, "position": "right" if sideways else "top"}
    bar = {"type": "bar", "barMaxWidth": 36, "label": label}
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
