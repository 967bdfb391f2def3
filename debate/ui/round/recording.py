"""A round that can only be watched: a shared one, an example, or the replay of her own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from markupsafe import Markup

from debate.core.events import Entry, TextAdded
from debate.core.fold import fold
from debate.core.round import Round
from debate.service import examples, read, share
from debate.service.app import Viewer
from debate.service.read import State
from debate.ui.kit.leftovers import hide_leftovers
from debate.ui.kit.widgets import go_to_round, refusals
from debate.ui.round import replay
from debate.ui.round.lanes import Since, logged_words, pause
from debate.ui.round.page import View, if_found, show_round, watch
from debate.ui.round.playback import Playback
from debate.ui.start.page import JOB


@dataclass(frozen=True)
class _Source:
    since: Since
    label: str
    show_way_on: Callable[[], None]
    plays_at_once: bool = True
    now: State | None = None
    """Of a shared round, which may go on changing."""
    whole_spec: bool = False


@if_found()
def show_shared(viewer: Viewer, token: str) -> None:
    def show_branch() -> None:
        told = "Copies this round to your history, where you can decide and run the next one."
        if (copy := share.copy_of(viewer, token)) and st.button(
            "Open your copy", help="You branched this spec before."
        ):
            go_to_round(copy)
        if st.button("Branch again" if copy else "Branch my own", icon=":material/fork_right:", help=told):
            with refusals():
                go_to_round(share.branch(viewer, token))

    target, holder = share.shared(viewer, token), replace(viewer, share=token)
    now, since = read.state(holder, target.round_id), partial(share.shared_log, viewer, token)
    _show(holder, _Source(since, "Shared with you, read-only.", show_branch, False, now, target.whole_spec))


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

    label = f"{examples.SOURCE}. It plays at an even pace."
    source = _Source(lambda after: examples.log_of(job)[after:], label, show_try)
    _show(replace(viewer, share="example"), source)


@if_found()
def _show(viewer: Viewer, source: _Source) -> None:
    entries = source.since(0)
    whole, playback = _folded(entries), Playback(entries)
    live = whole.status == "running"
    clock = replay.clock_for(whole.id, source.plays_at_once and not live)
    moment = replay.END if live else clock.now()
    over = moment >= playback.seconds
    with st.container(key="recording", horizontal=True, vertical_alignment="center"):
        kind = "<b>Live.</b>" if live else "" if over and source.now else "<b>Recording.</b> No AI is running."
        st.html(Markup('<p class="sd-steering">{} {}</p>').format(Markup(kind), source.label))
        with st.container(horizontal=True, width="content", vertical_alignment="center"):
            if not live:
                clock = replay.show_controls(clock, over)
    words = partial(logged_words, source.since if live else lambda after: playback.until(clock.now(), after))
    round_ = whole if over else _folded(playback.until(moment))
    now = State(round_, frozenset(), source.now.spec_rounds if source.now else [round_.id])
    show_round(viewer, View(now, words, source.show_way_on, source.whole_spec and over))
    if not over:
        hide_leftovers()
        due = playback.next_change(moment)
        while clock.now() < due:
            pause()
        st.rerun()
    elif source.now and source.now.under_way:
        watch(viewer, source.now)
    elif live and not source.now:  # Her own round has gone on since she opened its replay.
        go_to_round(whole.id)


def _folded(entries: Sequence[Entry]) -> Round:
    """The lanes read streamed text for themselves."""
    return fold(entry for entry in entries if not isinstance(entry.event, TextAdded))
