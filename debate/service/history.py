"""All of a visitor's rounds at once."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from debate.core.round import Round
from debate.errors import NotFound
from debate.history.search import History, Row
from debate.jobs import all_jobs
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import log
from debate.store.rounds import outdated, renew, summaries, versions


def history(viewer: Viewer, known: History | None = None) -> History:
    """Reads no logs, but once those that format 1 wrote.

    What is `known` comes back, with all that it has worked out, if nothing has changed."""
    viewer.app.runner.interrupt_lapsed(owner=viewer.owner)
    with viewer.app.database.reading() as connection:
        changes = versions(connection, viewer.owner)
        if known and known.versions == changes:
            return known
        stale = outdated(connection, viewer.owner)
    for round_id in stale:
        with suppress(NotFound), viewer.app.database.writing() as connection:
            renew(connection, round_id, log.derived(log.load(connection, round_id)))
    with viewer.app.database.reading() as connection:
        rounds = summaries(connection, viewer.owner)
    return History(rounds, {name for name, job in all_jobs().items() if job.reviews}, changes)


def job_labels() -> dict[str, str]:
    """Also of jobs that are now switched off, since old rounds may have used them."""
    return {name: job.label for name, job in all_jobs().items()}


def in_full(viewer: Viewer, rows: Iterable[Row]) -> Iterator[Round]:
    """The rounds of these rows, each with just those observations. One deleted meanwhile is left out."""
    for round_id, group in groupby(rows, key=lambda row: row.round.id):
        wanted = {row.point.id for row in group}
        with suppress(NotFound):
            check(viewer, round_id)
            with viewer.app.database.reading() as connection:
                round_ = log.load(connection, round_id)
            yield round_.but(observations=tuple(point for point in round_.observations if point.id in wanted))
