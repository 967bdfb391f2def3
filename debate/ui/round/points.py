"""The round's observations as one ranked list, beside the spec."""

from collections.abc import Callable, Sequence

import streamlit as st

from debate.core import progress
from debate.core.observations import SEVERITIES, Observation
from debate.core.round import Round
from debate.service import decide
from debate.service.app import Viewer
from debate.ui.kit import look
from debate.ui.kit.text import plain
from debate.ui.kit.widgets import action
from debate.ui.round.cards import is_in_hand, show_card
from debate.ui.round.spec_pane import show_spec


def show_points(viewer: Viewer, round_: Round) -> None:
    cards, spec = st.columns([6, 5], gap="medium")
    current = progress.current(round_)
    with cards:
        _show_list(viewer, round_, current)
    with spec:
        show_spec(round_.spec, [point for point in current if point.status != "dismissed"])


def _show_list(viewer: Viewer, round_: Round, current: list[Observation]) -> None:
    due = [point for point in current if point.status != "fixed"]
    in_order_raised = _stays_in_order(round_, due)
    with st.container(horizontal=True, vertical_alignment="center"):
        wanted = _show_filters(viewer, round_, due, in_order_raised) if due else _show_nothing(round_)
    shown = [point for point in due if wanted(point)]
    threads = [[point] for point in shown] if in_order_raised else progress.threads(shown)
    lesser = [thread for thread in threads if all(point.lesser for point in thread)]
    with st.container():
        if in_order_raised:
            for point in round_.observations:  # Each keeps its slot, shown or not.
                if point in shown and not point.lesser:
                    show_card(viewer, round_, point)
                else:
                    st.empty()
        else:
            _show_threads(viewer, round_, [thread for thread in threads if thread not in lesser])
        if due and not shown:
            look.note("Nothing matches these filters.")
    folds = {
        "More": lesser,
        "Fixed since the last round": [[point] for point in current if point.status == "fixed"],
        "Set aside: repeats, withdrawn, and settled earlier": [
            [point] for point in round_.observations if point not in current
        ],
    }
    for label, group in folds.items():
        if group:
            key = f"fold-{round_.id}-{label[:3]}"
            fold = st.expander(
                f"{label} ({sum(map(len, group))})", st.session_state.get(key, False), key=key, on_change="rerun"
            )
            if fold.open:
                with fold:
                    _show_threads(viewer, round_, group)


def _stays_in_order(round_: Round, due: list[Observation]) -> bool:
    """A card that moves loses what is being typed on it, so once she has begun they are ranked only when she asks."""
    if round_.status == "running":
        st.session_state[f"unranked-{round_.id}"] = any(is_in_hand(round_, point) for point in due)
    return round_.status == "running" or bool(st.session_state.get(f"unranked-{round_.id}"))


def _show_threads(viewer: Viewer, round_: Round, threads: Sequence[Sequence[Observation]]) -> None:
    for thread in threads:
        for index, point in enumerate(thread):
            show_card(viewer, round_, point, threaded=index > 0)


def _show_nothing(round_: Round) -> Callable[[Observation], bool]:
    if round_.status == "running":
        look.note("Points appear here as each reviewer finishes.")
    elif round_.status == "complete":
        look.note("Nothing is left to decide. That is no proof that the spec is right.")
    return lambda _: True


def _show_filters(
    viewer: Viewer, round_: Round, due: list[Observation], in_order_raised: bool
) -> Callable[[Observation], bool]:
    """Returns the test that the filters set."""
    look.note("In the order raised" if in_order_raised else "Worst first")
    if in_order_raised and round_.status != "running":
        st.button("Put the worst first", on_click=st.session_state.pop, args=(f"unranked-{round_.id}", None))
    with st.popover("Filter", icon=":material/filter_list:", type="tertiary"):
        names = list(dict.fromkeys(name for point in due for name in progress.raised_by(round_, point)))
        reviewers = st.pills("Reviewer", names, selection_mode="multi", format_func=plain, key=f"who-{round_.id}")
        severities, statuses = (
            st.pills(label, choices, selection_mode="multi", format_func=str.capitalize, key=f"{label}-{round_.id}")
            for label, choices in (("Severity", SEVERITIES), ("Status", ("open", "accepted", "waiting", "dismissed")))
        )
    fixes = [point for point in due if point.status == "open" and point.fix and not (point.options or point.question)]
    if len(fixes) > 1 and not viewer.share and not round_.by_checklist:
        st.button(
            f"Accept {len(fixes)} wording fixes",
            help=plain(", ".join(point.id for point in fixes)),
            type="tertiary",
            icon=":material/done_all:",
            on_click=action(
                lambda: [decide.decide(viewer, round_.id, point.id, "accept", only_if_open=True) for point in fixes]
            ),
        )
    return lambda point: (
        (not reviewers or any(name in reviewers for name in progress.raised_by(round_, point)))
        and (not severities or point.severity in severities)
        and (not statuses or point.status in statuses)
    )
