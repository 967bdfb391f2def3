"""A round's log: appending to it under the round's lock, and reading it back."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property, reduce
from typing import Any, NamedTuple

from pydantic_core import to_json
from sqlalchemy import Connection, Result, bindparam, insert, select, update

from debate.core.cells import cells_of
from debate.core.events import Entry, Event, Received, RoundStarted, Setup, TextAdded, read_event
from debate.core.fold import apply, fold
from debate.core.round import Round
from debate.core.summary import summarise
from debate.errors import NotFound
from debate.store import specs
from debate.store.database import Database, upsert
from debate.store.folded import Folded
from debate.store.schema import events, rounds, runs

# Built once, since these run many times a second for every live round.
_LOCKING = update(rounds).values(created=rounds.c.created)
_LOCK_MANY = _LOCKING.where(rounds.c.id.in_(bindparam("ids", expanding=True))).returning(
    rounds.c.id, rounds.c.last_sequence
)
_LOCK = _LOCKING.where(rounds.c.id == bindparam("round_id")).returning(
    rounds.c.created, rounds.c.last_sequence, rounds.c.last_change
)
_ADVANCE = update(rounds).where(rounds.c.id == bindparam("round_id"))
_TOKENS = select(runs.c.token)
_ENTRIES = (
    select(events.c.sequence, events.c.at, events.c.body)
    .where(events.c.round_id == bindparam("round_id"))
    .order_by(events.c.sequence)
)
_SINCE = _ENTRIES.where(events.c.sequence > bindparam("after"))
_WITHOUT_TEXT = _SINCE.where(events.c.type != "text")


class Log:
    """A round that is locked for one transaction. Its row hands out sequence numbers and changes with each append."""

    def __init__(self, connection: Connection, round_id: str) -> None:
        if (row := connection.execute(_LOCK, {"round_id": round_id}).first()) is None:
            raise NotFound
        self.connection, self.round_id = connection, round_id
        self.receipt = ""
        """Recorded with the next append."""
        self._row, self._sequence = row, row.last_sequence
        self._folded: Folded = connection.info["folded"]
        self.after_commit(self._keep)

    @cached_property
    def round(self) -> Round:
        known = self._folded.get(self.round_id, self._row.created)
        return load(self.connection, self.round_id, known, self._row.last_change)

    def append(self, *new: Event) -> None:
        if not new:
            return
        before = round_ = None if isinstance(new[0], RoundStarted) else self.round
        new, self.receipt = (*new, Received(id=self.receipt)) if self.receipt else new, ""
        rows = []
        for event in new:
            self._sequence += 1
            rows.append(_row(self.round_id, self._sequence, event))
            entry = Entry(self._sequence, datetime.fromtimestamp(rows[-1]["at"], UTC), event)
            round_ = self.round = apply(round_, entry) if round_ else fold([entry])
        self.connection.execute(insert(events).values(rows))
        changes = {"round_id": self.round_id, "last_sequence": self._sequence}
        self.connection.execute(_ADVANCE, changes | derived(self.round, before))

    def after_commit(self, act: Callable[[], None]) -> None:
        self.connection.info["on_commit"].append(act)

    def forget(self) -> None:
        """Drop this process's copy of a round that is being removed."""
        self.after_commit(lambda: self._folded.forget(self.round_id))

    def _keep(self) -> None:
        if "round" in vars(self):
            self._folded.put(self._row.created, self.round)


def derived(round_: Round, before: Round | None = None) -> dict[str, object]:
    """The columns of a round's row that follow from its log. The long ones are given only when they change."""
    columns = {"last_change": round_.sequence, "summary": summarise(round_).model_dump_json()}
    if not before or before.current_text != round_.current_text:
        columns["searched"] = round_.current_text.casefold()
    if not before or (before.observations, before.edits) != (round_.observations, round_.edits):
        columns["cells"] = to_json(cells_of(round_)).decode()
    return columns


class Speaker(NamedTuple):
    round_id: str
    token: str
    """Of the lease that it speaks under."""
    key: str


def add_text(database: Database, texts: Mapping[Speaker, str]) -> None:
    """Append to many logs at once. Text from a run that has lost its lease is dropped."""
    if not texts:
        return
    with database.writing() as connection:
        locks = connection.execute(_LOCK_MANY, {"ids": [speaker.round_id for speaker in texts]})
        last = {row.id: row.last_sequence for row in locks}
        held = set(connection.scalars(_TOKENS))
        rows = []
        for speaker, text in texts.items():
            if speaker.token in held and speaker.round_id in last:
                last[speaker.round_id] += 1
                rows.append(_row(speaker.round_id, last[speaker.round_id], TextAdded(key=speaker.key, text=text)))
        if rows:
            connection.execute(insert(events), rows)
            connection.execute(_ADVANCE, [{"round_id": name, "last_sequence": at} for name, at in last.items()])


def _row(round_id: str, sequence: int, event: Event) -> dict[str, Any]:
    at = round(time.time(), 3)
    return {"round_id": round_id, "sequence": sequence, "at": at, "type": event.type, "body": event.model_dump_json()}


@contextmanager
def locked(database: Database, round_id: str) -> Iterator[Log]:
    with database.writing() as connection:
        yield Log(connection, round_id)


def create(connection: Connection, setup: Setup) -> Log:
    """Make it the last round of its spec, which must be locked or new. A round's id can be used only once."""
    row = {"id": setup.id, "spec_id": setup.spec_id, "created": time.time(), "summary": "", "searched": "", "cells": ""}
    new = upsert(connection, rounds).values(**row, last_sequence=0, last_change=0).on_conflict_do_nothing()
    if not connection.scalar(new.returning(rounds.c.id)):
        raise NotFound
    specs.change(connection, setup.spec_id, last_round=setup.id)
    log = Log(connection, setup.id)
    log.append(RoundStarted(setup=setup))
    return log


def _entries(rows: Result[int, float, str]) -> list[Entry]:
    return [Entry(sequence, datetime.fromtimestamp(at, UTC), read_event(body)) for sequence, at, body in rows.all()]


def since(connection: Connection, round_id: str, sequence: int) -> list[Entry]:
    return _entries(connection.execute(_SINCE, {"round_id": round_id, "after": sequence}))


def load(connection: Connection, round_id: str, known: Round | None = None, last_change: int = 0) -> Round:
    """The round without the text of turns that are still speaking. Only what `known` lacks is read."""
    if known and known.sequence == last_change:
        return known
    known = known if known and known.sequence < last_change else None
    found = _entries(connection.execute(_WITHOUT_TEXT, {"round_id": round_id, "after": known.sequence if known else 0}))
    if not found:
        raise NotFound
    return reduce(apply, found, known) if known else fold(found)


def with_live_text(connection: Connection, round_: Round) -> Round:
    for turn in round_.speaking:
        added = [entry.event for entry in since(connection, round_.id, turn.sequence)]
        text = "".join(event.text for event in added if isinstance(event, TextAdded) and event.key == turn.key)
        round_ = apply(round_, Entry(0, turn.started, TextAdded(key=turn.key, text=text)))
    return round_


def add_copy(connection: Connection, entries: Sequence[Entry]) -> None:
    """Store a whole log with the times that it came with."""
    (_, _, first), *rest = entries
    assert isinstance(first, RoundStarted)
    round_id, copy = first.setup.id, create(connection, first.setup)
    rows = [
        {"sequence": sequence, "at": at.timestamp(), "type": event.type, "body": event.model_dump_json()}
        for sequence, at, event in rest
    ]
    if rows:
        connection.execute(insert(events).values(round_id=round_id), rows)
    copy.round = load(connection, round_id)
    connection.execute(_ADVANCE, {"round_id": round_id, "last_sequence": entries[-1].sequence, **derived(copy.round)})
