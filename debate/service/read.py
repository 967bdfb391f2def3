"""Looking at rounds."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from debate.core.events import Entry
from debate.core.round import Round
from debate.core.spec import overlap
from debate.core.summary import Summary
from debate.engine.live import Speech
from debate.jobs import all_jobs
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import links, log, specs
from debate.store.rounds import summaries

_POLL_SECONDS = 0.02
_OWN_LOOK_SECONDS, _OTHERS_LOOK_SECONDS = 2, 0.25
"""How often the database is asked for changes when this process runs the round, and when another does."""
_SAME_SPEC = 0.5
_RECENT_SPECS = 20


class State(NamedTuple):
    round: Round
    """Without the text of turns that are still speaking."""
    under_way: frozenset[str]
    """The keys of the asides that are running, and an empty key if the round itself is."""
    spec_rounds: list[str]
    """The ids of all its spec's rounds, oldest first."""
    version: int = 0
    """Of this process's copy, just before it was read."""

    @property
    def is_last(self) -> bool:
        return self.spec_rounds[-1] == self.round.id


def state(viewer: Viewer, round_id: str) -> State:
    """One query, unless another process has changed the round."""
    database = viewer.app.database
    version, heads = database.folded.version(round_id), check(viewer, round_id, shared=True)
    if viewer.app.runner.interrupt_lapsed_of(heads[round_id].leases):
        heads = check(viewer, round_id, shared=True)
    head = heads[round_id]
    round_ = database.folded.get(round_id, head.created)
    if not round_ or round_.sequence != head.last_change:
        with database.reading() as connection:
            round_ = log.load(connection, round_id, round_, head.last_change)
        database.folded.put(head.created, round_)
    if head.spec.name not in ("", round_.title):
        round_ = round_.but(title=head.spec.name)
    return State(round_, frozenset(lease.aside for lease in head.leases), list(heads), version)


def open_round(viewer: Viewer, round_id: str) -> Round:
    round_ = state(viewer, round_id).round
    with viewer.app.database.reading() as connection:
        return log.with_live_text(connection, round_)


def entries_since(viewer: Viewer, round_id: str, sequence: int) -> list[Entry]:
    check(viewer, round_id, shared=True)
    with viewer.app.database.reading() as connection:
        return log.since(connection, round_id, sequence)


def speeches(viewer: Viewer, round_: Round) -> dict[str, Speech]:
    """By key, those of an open round's turns that are speaking in this process. Reading one needs no query."""
    return viewer.app.runner.live.speeches(round_.id)


def follow(viewer: Viewer, now: State) -> Iterator[State]:
    """The round as it stands at each step, for ever. It never waits, and a step is cheap: the caller sets the pace."""
    app, round_id = viewer.app, now.round.id
    while True:
        elsewhere = now.under_way and not app.runner.runs(round_id)
        due = time.monotonic() + (_OTHERS_LOOK_SECONDS if elsewhere else _OWN_LOOK_SECONDS)
        yield now
        while time.monotonic() < due and app.database.folded.version(round_id) == now.version:
            yield now
        now = state(viewer, round_id)


def finished(viewer: Viewer, round_id: str, show: Callable[[Round], None] = lambda _: None) -> Round:
    """Wait until nothing is running. `show` gets the round whenever it may have changed."""
    for now in follow(viewer, state(viewer, round_id)):
        show(now.round)
        if not now.under_way:
            break
        time.sleep(_POLL_SECONDS)
    return now.round


def history(viewer: Viewer, spec_id: str | None = None) -> list[Summary]:
    """Her rounds, newest first."""
    viewer.app.runner.interrupt_lapsed(owner=viewer.owner)
    with viewer.app.database.reading() as connection:
        return summaries(connection, viewer.owner, spec_id)


def spec_rounds(viewer: Viewer, round_id: str) -> list[Round]:
    """All the rounds of this round's spec that still exist, oldest first."""
    return [state(viewer, name).round for name in check(viewer, round_id, shared=True)]


def files(viewer: Viewer, round_id: str) -> dict[str, bytes]:
    check(viewer, round_id)
    round_ = state(viewer, round_id).round
    with viewer.app.database.reading() as connection:
        return specs.files_of(connection, round_)


def latest(viewer: Viewer, round_id: str) -> Round:
    """Return the last round of this round's spec, which holds its current text and every decision."""
    return state(viewer, [*check(viewer, round_id, shared=True)][-1]).round


def first_draft(viewer: Viewer, round_id: str) -> str:
    """A link to one round shows no draft but that round's own."""
    heads = check(viewer, round_id, shared=True)
    spec = heads[round_id].spec
    with viewer.app.database.reading() as connection:
        if spec.owner == viewer.owner or links.find(connection, token=viewer.share, spec_id=spec.id):
            return specs.first_draft(connection, spec.id)
    return state(viewer, round_id).round.spec


def drafts(viewer: Viewer, round_id: str) -> list[str]:
    """Return every text that this round's spec has been reviewed in."""
    return [*(state(viewer, name).round.spec for name in check(viewer, round_id)), first_draft(viewer, round_id)]


def earlier_draft(viewer: Viewer, spec: str) -> Round | None:
    """The latest round of the recent spec that this text is most like, if it is plainly a draft of one."""
    newest: dict[str, str] = {}
    with viewer.app.database.reading() as connection:
        for summary in summaries(connection, viewer.owner, limit=5 * _RECENT_SPECS):
            if all_jobs()[summary.format].reviews and not summary.source.is_recording:
                newest.setdefault(summary.spec_id, summary.id)
    rounds = [state(viewer, round_id).round for round_id in list(newest.values())[:_RECENT_SPECS]]
    scored = [(overlap(spec, round_.current_text), round_) for round_ in rounds]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if score >= _SAME_SPEC else None
