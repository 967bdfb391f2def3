"""A round's log: appending to it under the round's lock, and reading it back."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import ColumnElement, Connection, insert, select, update

from debate.core.errors import NotFound
from debate.core.events import Entry, Event, RoundStarted, Setup, TextAdded, read_event
from debate.core.rounds import Round
from debate.core.summary import summarise
from debate.core.transcript import apply, fold
from debate.store.database import Database, upsert
from debate.store.tables import events, files, rounds


class Log:
    """A round that is locked for one transaction. Its row hands out sequence numbers and changes with each append."""

    def __init__(self, connection: Connection, round_id: str) -> None:
        lock = update(rounds).where(rounds.c.id == round_id).values(touched=time.time())
        row = connection.execute(lock.returning(rounds.c.owner, rounds.c.last_sequence)).first()
        if row is None:
            raise NotFound
        self.connection, self.round_id = connection, round_id
        self.owner: str = row.owner
        self._sequence: int = row.last_sequence

    @cached_property
    def round(self) -> Round:
        return load(self.connection, self.round_id)

    def append(self, *new: Event) -> None:
        for event in new:
            changes: dict[str, object] = {}
            if isinstance(event, TextAdded):
                self._insert(event)
            else:
                self.round = (
                    fold([self._insert(event)])
                    if isinstance(event, RoundStarted)
                    else apply(self.round, self._insert(event))
                )
                changes = {"last_change": self._sequence, "summary": summarise(self.round).model_dump_json()}
            row = update(rounds).where(rounds.c.id == self.round_id)
            self.connection.execute(row.values(last_sequence=self._sequence, **changes))

    def _insert(self, event: Event) -> Entry:
        self._sequence += 1
        now = round(time.time(), 3)
        row = {"round_id": self.round_id, "sequence": self._sequence, "at": now, "type": event.type}
        self.connection.execute(insert(events), {**row, "body": event.model_dump_json()})
        return Entry(self._sequence, datetime.fromtimestamp(now, UTC), event)


@contextmanager
def locked(database: Database, round_id: str) -> Iterator[Log]:
    with database.writing() as connection:
        yield Log(connection, round_id)


def create(connection: Connection, owner: str, setup: Setup, attached: Mapping[str, bytes]) -> Log | None:
    """None when the round exists already."""
    row = {"id": setup.id, "owner": owner, "chain": setup.chain, "parent": setup.parent, "summary": ""}
    new = upsert(connection, rounds).values(**row, created=time.time(), touched=0, last_sequence=0, last_change=0)
    if not connection.scalar(new.on_conflict_do_nothing().returning(rounds.c.id)):
        return None
    for name, data in attached.items():
        connection.execute(insert(files).values(round_id=setup.id, name=name, data=data))
    log = Log(connection, setup.id)
    log.append(RoundStarted(setup=setup))
    return log


def entries(connection: Connection, round_id: str, *conditions: ColumnElement[bool]) -> list[Entry]:
    query = select(events.c.sequence, events.c.at, events.c.body).where(events.c.round_id == round_id, *conditions)
    rows = connection.execute(query.order_by(events.c.sequence))
    return [Entry(sequence, datetime.fromtimestamp(at, UTC), read_event(body)) for sequence, at, body in rows]


def since(connection: Connection, round_id: str, sequence: int) -> list[Entry]:
    return entries(connection, round_id, events.c.sequence > sequence)


def load(connection: Connection, round_id: str) -> Round:
    """The round without the text of turns that are still speaking."""
    found = entries(connection, round_id, events.c.type != "text")
    if not found:
        raise NotFound
    return fold(found)


def with_live_text(connection: Connection, round_: Round) -> Round:
    for turn in round_.speaking:
        added = [entry.event for entry in since(connection, round_.id, turn.sequence)]
        text = "".join(event.text for event in added if isinstance(event, TextAdded) and event.key == turn.key)
        round_ = apply(round_, Entry(0, turn.started, TextAdded(key=turn.key, text=text)))
    return round_
