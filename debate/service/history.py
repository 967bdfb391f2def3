"""All of a visitor's rounds at once."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice

from debate.core.cells import Cells
from debate.core.summary import Summary
from debate.history.search import History
from debate.history.specs import Row, specs_of
from debate.jobs import all_jobs
from debate.service.app import Viewer
from debate.store.rounds import cells, holding_words, summaries, versions
from debate.text.words import storable

_MOST_BY_ID = 500
_ROUNDS_AT_ONCE = 50


def history(viewer: Viewer, known: History | None = None) -> History:
    """Reads no logs. Of what is `known`, only the rounds that changed are read again."""
    viewer.app.runner.interrupt_lapsed(owner=viewer.owner)
    with viewer.app.database.reading() as connection:
        changes = versions(connection, viewer.owner)
        if known and known.versions == changes:
            return known
    read = {}
    if known:
        read = {round_.id: round_ for round_ in known.rounds if known.versions[round_.id] == changes.get(round_.id)}
    if unread := [round_id for round_id in changes if round_id not in read]:
        with viewer.app.database.reading() as connection:
            fresh = summaries(connection, viewer.owner, ids=unread if len(unread) <= _MOST_BY_ID else ())
        read |= {round_.id: round_ for round_ in fresh}
    rounds = [read[round_id] for round_id in changes if round_id in read]
    reviews = {name for name, job in all_jobs().items() if job.reviews}
    return History(specs_of(rounds, reviews), rounds, reviews, changes)


def words_in_text(viewer: Viewer, search: str) -> dict[str, set[str]]:
    """For each word, the ids of her rounds whose text has it."""
    with viewer.app.database.reading() as connection:
        return {word: holding_words(connection, viewer.owner, [word]) for word in storable(search).casefold().split()}


def job_labels() -> dict[str, str]:
    """Also of jobs that are now switched off, since old rounds may have used them."""
    return {name: job.label for name, job in all_jobs().items()}


def in_full(viewer: Viewer, rows: Iterable[Row]) -> Iterator[tuple[Summary, list[Cells]]]:
    """The rounds of these rows, each with the cells of just those points. One deleted meanwhile is left out."""
    wanted = ((round_, {row.point.id for row in group}) for round_, group in groupby(rows, key=lambda row: row.round))
    while batch := list(islice(wanted, _ROUNDS_AT_ONCE)):
        with viewer.app.database.reading() as connection:
            found = cells(connection, viewer.owner, [round_.id for round_, _ in batch])
        for round_, ids in batch:
            if round_.id in found:
                yield round_, [point for point in found[round_.id] if point.id in ids]
