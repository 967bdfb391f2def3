"""Looking at rounds."""

import time
from collections.abc import Iterator

from debate.core.events import Entry
from debate.core.round import Round
from debate.core.spec import overlap
from debate.core.summary import Summary
from debate.jobs import all_formats
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import leases, log
from debate.store import rounds as queries

_POLL_SECONDS = 0.02
_SAME_SPEC = 0.5
_RECENT_SPECS = 20


def open_round(viewer: Viewer, round_id: str) -> Round:
    check(viewer, round_id, shared=True)
    viewer.app.runner.interrupt_lapsed(round_id=round_id)
    with viewer.app.database.reading() as connection:
        return log.with_live_text(connection, log.load(connection, round_id))


def latest_change(viewer: Viewer, round_id: str) -> int:
    """Differs from a round's `sequence` once there is more than streamed text to show."""
    return check(viewer, round_id, shared=True).last_change


def under_way(viewer: Viewer, round_id: str) -> set[str]:
    """The keys of the asides that are running, and an empty key if the round itself is."""
    check(viewer, round_id, shared=True)
    viewer.app.runner.interrupt_lapsed(round_id=round_id)
    with viewer.app.database.reading() as connection:
        return {run.aside for run in leases.find(connection, round_id=round_id)}


def entries_since(viewer: Viewer, round_id: str, sequence: int) -> list[Entry]:
    check(viewer, round_id, shared=True)
    with viewer.app.database.reading() as connection:
        return log.since(connection, round_id, sequence)


def overhear(viewer: Viewer, round_id: str, key: str) -> Iterator[str] | None:
    """A turn's text with no query at each step, if it is speaking in this process."""
    check(viewer, round_id)
    return viewer.app.runner.scribe.overhear(round_id, key)


def follow(viewer: Viewer, round_id: str, sequence: int = 0) -> Iterator[Entry]:
    """The log after `sequence` as it grows, until nothing is running."""
    running = True
    while running:
        running = bool(under_way(viewer, round_id))
        for entry in entries_since(viewer, round_id, sequence):
            sequence = entry.sequence
            yield entry
        time.sleep(_POLL_SECONDS if running else 0)


def finished(viewer: Viewer, round_id: str) -> Round:
    """Wait until nothing is running."""
    while under_way(viewer, round_id):
        time.sleep(_POLL_SECONDS)
    return open_round(viewer, round_id)


def history(viewer: Viewer, chain: str | None = None) -> list[Summary]:
    """Her rounds, newest first."""
    viewer.app.runner.interrupt_lapsed(owner=viewer.owner)
    with viewer.app.database.reading() as connection:
        return queries.summaries(connection, viewer.owner, chain)


def lineage(viewer: Viewer, round_id: str) -> list[Round]:
    """Her round and those that it follows, oldest first, as far back as they still exist."""
    check(viewer, round_id)
    rounds = [open_round(viewer, round_id)]
    kept = {each.id for each in history(viewer, rounds[0].chain)}
    while (parent := rounds[0].parent) and parent in kept:
        rounds.insert(0, open_round(viewer, parent))
    return rounds


def files(viewer: Viewer, round_id: str) -> dict[str, bytes]:
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        return queries.files_of(connection, round_id)


def earlier_draft(viewer: Viewer, spec: str) -> Round | None:
    """The latest round of the recent spec that this text is most like, if it is plainly a draft of one."""
    latest: dict[str, str] = {}
    with viewer.app.database.reading() as connection:
        for each in queries.summaries(connection, viewer.owner, limit=5 * _RECENT_SPECS):
            if all_formats()[each.format].reviews:
                latest.setdefault(each.chain, each.id)
        rounds = [log.load(connection, round_id) for round_id in list(latest.values())[:_RECENT_SPECS]]
    scored = [(overlap(spec, each.revised_spec), each) for each in rounds if each.observations]
    score, best = max(scored, key=lambda pair: pair[0], default=(0, None))
    return best if score >= _SAME_SPEC else None
