"""Storing a whole log at once, with the times that it came with."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, update

from debate.core.events import Entry, RoundStarted
from debate.core.summary import summarise
from debate.store import log
from debate.store.schema import events, rounds


def add(connection: Connection, owner: str, entries: Sequence[Entry]) -> None:
    """Does nothing when the round exists already."""
    (_, _, first), *rest = entries
    assert isinstance(first, RoundStarted)
    round_id = first.setup.id
    if not log.create(connection, owner, first.setup, {}):
        return
    rows = [
        {"sequence": sequence, "at": at.timestamp(), "type": event.type, "body": event.model_dump_json()}
        for sequence, at, event in rest
    ]
    connection.execute(insert(events).values(round_id=round_id), rows)
    round_ = log.load(connection, round_id)
    summary = summarise(round_).model_dump_json()
    row = update(rounds).where(rounds.c.id == round_id)
    connection.execute(row.values(last_sequence=entries[-1].sequence, last_change=round_.sequence, summary=summary))
