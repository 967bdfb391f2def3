"""A round that can only be watched: a shared one, an example, or the replay of her own."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from debate.core.events import Entry, TextAdded
from debate.core.fold import fold
from debate.core.round import Round
from debate.errors import NotFound
from debate.service import examples
from debate.service import read
from debate.jobs import results
from debate.service import share
from debate.service.app import Viewer
from debate.ui.kit import look
from debate.ui.kit.leftovers import hide_leftovers
from debate.ui.kit.text import html
from debate.ui.kit.widgets import go_to_round, refusals
from debate.ui.round import replay, stage
from debate.ui.round.hand_off import show_csv_button
from debate.ui.round.head import show_headline, show_notices
from debate.ui.round.lanes import Since, pause
from debate.ui.round.page import DEBATE, RESULT, show_palette, show_result
from debate.ui.round.playback import Playback
from debate.ui.start.page import JOB

_POLLS_BETWEEN_LOOKS = 200
"""A server that has died writes nothing, so now and then the round is read afresh."""


@dataclass(frozen=True)
class _Source:
    since: Since
    label: str
    show_way_on: Callable[[], None]
    plays_at_once: bool = True
    facts: str | None = None
    """Replaces the time, model and cost."""


def show_shared(viewer: Viewer, token: str) -> None:
    def show_branch() -> None:
        told = "Copies this round to your history, where you can decide and run the next one."
        if st.button("Branch my own", icon=":material/fork_right:", help=told):
            with refusals():
                go_to_round(share.branch(viewer, token))

    source = _Source(partial(share.shared_log, viewer, token), "Shared with you, read-only.", show_branch, False)
    _show(replace(viewer, share=token or "none"), source)


def show_replay(viewer: Viewer, round_id: str) -> None:
    def show_back() -> None:
        if st.button("Back to your round", icon=":material/arrow_back:"):
            go_to_round(round_id)

    _show(replace(viewer, share="replay"), _Source(partial(read.entries_since, viewer, round_id), "", show_back))


def show_example(viewer: Viewer, job: str) -> None:
    def show_try() -> None:
        if st.button("Try your own", type="primary"):
            st.session_state[JOB] = job
            go_to_round(None)

    label = "It plays at an even pace."
    source = _Source(lambda after: examples.log_of(job)[after:], label, show_try, facts=examples.SOURCE)
    _show(replace(viewer, share="example"), source)


def _show(viewer: Viewer, source: _Source) -> None:
    try:
        entries = source.since(0)
    except NotFound as missing:
        st.info(str(missing))
        if st.button("Review a spec"):
            go_to_round(None)
        return
    whole, playback = _folded(entries), Playback(entries)
    live = whole.status == "running"
    clock = replay.clock_for(whole.id, source.plays_at_once and not live)
    moment = replay.END if live else clock.now()
    over = moment >= playback.seconds
    round_ = whole if over else _folded(playback.until(moment))
    show_palette(whole)
    with st.container(key="recording", horizontal=True, vertical_alignment="center"):
        kind = "<b>Live.</b>" if live else "<b>Recording.</b> No AI is running."
        st.html(f'<p class="sd-steering">{kind} {html(source.label)}</p>')
        with st.container(horizontal=True, width="content", vertical_alignment="center"):
            if not live:
                clock = replay.show_controls(clock, over)
    _show_head(round_, source, over and not live)
    with st.container():
        show_notices(viewer, round_)
        if round_.question:
            look.note(f"The round waits for its author: {round_.question.text}")
    with st.container():
        if round_.status == "running":
            stage.show_stage(round_, source.since if live else lambda after: playback.until(clock.now(), after))
    _show_tabs(viewer, round_)
    hide_leftovers()
    if over and (live or whole.speaking):
        _await_change(source.since, entries[-1].sequence)
    elif not over:
        due = playback.next_change(moment)
        while clock.now() < due:
            pause()
        st.rerun()


def _folded(entries: Sequence[Entry]) -> Round:
    """The lanes read streamed text for themselves."""
    return fold(entry for entry in entries if not isinstance(entry.event, TextAdded))


def _show_head(round_: Round, source: _Source, ended: bool) -> None:
    heading, buttons = st.columns([7, 4], vertical_alignment="center")
    with heading:
        show_headline(round_, source.facts)
    with buttons, st.container(key="round-buttons", horizontal=True, horizontal_alignment="right"):
        source.show_way_on()
        if ended and round_.observations:
            show_csv_button(round_)


def _show_tabs(viewer: Viewer, round_: Round) -> None:
    screens = {"Points" if results.reviews(round_) else RESULT: show_result, DEBATE: stage.show_debate}
    tabs = st.tabs(list(screens), key=f"recording-tab-{round_.id}", on_change="rerun")
    for tab, show in zip(tabs, screens.values(), strict=True):
        if tab.open:
            with tab:
                show(viewer, round_)


def _await_change(since: Since, sequence: int) -> None:
    with suppress(NotFound):  # The next run says that the link is gone.
        for _ in range(_POLLS_BETWEEN_LOOKS):
            pause()
            entries = since(sequence)
            if not all(isinstance(entry.event, TextAdded) for entry in entries):
                break
            sequence = entries[-1].sequence if entries else sequence
    st.rerun()
