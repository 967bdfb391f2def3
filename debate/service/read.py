"""Looking at rounds."""

import math
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from debate.core.events import Entry, Event, TextAdded
from debate.core.round import Round
from debate.core.spec import overlap
from debate.core.summary import Summary
from debate.jobs import all_jobs
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import leases, log
from debate.store.rounds import files_of, summaries

_POLL_SECONDS, _LEASE_CHECK_SECONDS = 0.02, 0.25
_SAME_SPEC = 0.5
_RECENT_SPECS = 20


def open_round(viewer: Viewer, round_id: str) -> Round:
    check(viewer, round_id, shared=True)
    viewer.app.runner.interrupt_lapsed(round_id=round_id)
    with viewer.app.database.reading() as connection:
        return log.with_live_text(connection, log.load(connection, round_id))


def under_way(viewer: Viewer, round_id: str) -> set[str]:
    """The keys of the asides that are running, and an empty key if the round itself is."""
    check(viewer, round_id, shared=True)
    viewer.app.runner.interrupt_lapsed(round_id=round_id)
    with viewer.app.database.reading() as connection:
        return {lease.aside for lease in leases.find(connection, round_id=round_id)}


def entries_since(viewer: Viewer, round_id: str, sequence: int) -> list[Entry]:
    check(viewer, round_id, shared=True)
    with viewer.app.database.reading() as connection:
        return log.since(connection, round_id, sequence)


def listen(viewer: Viewer, round_id: str, key: str) -> Iterator[str] | None:
    """A turn's text with no query at each step, if it is speaking in this process."""
    check(viewer, round_id)
    return viewer.app.runner.live.listen(round_id, key)


class News(NamedTuple):
    entries: list[Entry]
    under_way: set[str]


def follow(viewer: Viewer, round_id: str, sequence: int = 0) -> Iterator[News]:
    """Each step gives the log since the last, until nothing is running. It never waits: the caller sets the pace."""
    running, looked = {""}, -math.inf
    while running:
        if time.monotonic() - looked > _LEASE_CHECK_SECONDS:
            running, looked = under_way(viewer, round_id), time.monotonic()
        entries = entries_since(viewer, round_id, sequence)
        if not all(isinstance(entry.event, TextAdded) for entry in entries):
            looked = -math.inf
        sequence = entries[-1].sequence if entries else sequence
        yield News(entries, running)


def finished(viewer: Viewer, round_id: str, hear: Callable[[Event], None] = lambda _: None, after: int = 0) -> Round:
    """Wait until nothing is running. `hear` gets each event beyond the sequence number `after`."""
    for news in follow(viewer, round_id, after):
        for entry in news.entries:
            hear(entry.event)
        time.sleep(_POLL_SECONDS if news.under_way else 0)
    return open_round(viewer, round_id)


def history(viewer: Viewer, chain: str | None = None) -> list[Summary]:
    """Her rounds, newest first."""
    viewer.app.runner.interrupt_lapsed(owner=viewer.owner)
    with viewer.app.database.reading() as connection:
        return summaries(connection, viewer.owner, chain)


def lineage(viewer: Viewer, round_id: str) -> list[Round]:
    """Her round and those that it follows, oldest first, as far back as they still exist."""
    check(viewer, round_id)
    rounds = [open_round(viewer, round_id)]
    kept = {summary.id for summary in history(viewer, rounds[0].chain)}
    while (parent := rounds[0].parent) and parent in kept:
        rounds.insert(0, open_round(viewer, parent))
    return rounds


def files(viewer: Viewer, round_id: str) -> dict[str, bytes]:
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        return files_of(connection, round_id)


def earlier_draft(viewer: Viewer, spec: str) -> Round | None:
    """The latest round of the recent spec that this text is most like, if it is plainly a draft of one."""
    latest: dict[str, str] = {}
    with viewer.app.database.reading() as connection:
        for summary in summaries(connection, viewer.owner, limit=5 * _RECENT_SPECS):
            if all_jobs()[summary.format].reviews:
                latest.setdefault(summary.chain, summary.id)
        rounds = [log.load(connection, round_id) for round_id in list(latest.values())[:_RECENT_SPECS]]
    scored = [(overlap(spec, round_.revised_spec), round_) for round_ in rounds if round_.observations]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if score >= _SAME_SPEC else None
