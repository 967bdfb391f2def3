"""Her related documents."""

import time
from collections.abc import Collection, Sequence
from itertools import count
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from debate.core.related import Related
from debate.store.database import upsert
from debate.store.schema import documents


class Listed(NamedTuple):
    id: str
    name: str
    words: int


def put(connection: Connection, owner: str, listed: Listed, text: str, from_spec: str) -> None:
    columns = {**listed._asdict(), "text": text, "from_spec": from_spec, "touched": time.time()}
    row = upsert(connection, documents).values(owner=owner, **columns)
    connection.execute(row.on_conflict_do_update(index_elements=["owner", "id"], set_=columns))


def of_owner(connection: Connection, owner: str) -> list[Listed]:
    query = (
        select(documents.c.id, documents.c.name, documents.c.words).filter_by(owner=owner).order_by(documents.c.name)
    )
    return [Listed(*row) for row in connection.execute(query)]


def texts(connection: Connection, owner: str, ids: Collection[str]) -> dict[str, str]:
    """By id. One that she has deleted is left out."""
    query = select(documents.c.id, documents.c.text).where(documents.c.owner == owner, documents.c.id.in_(ids))
    return {row.id: row.text for row in connection.execute(query)} if ids else {}


def with_texts(connection: Connection, owner: str, related: Sequence[Related]) -> tuple[Related, ...]:
    """Return those that she has not deleted, and count them as in use."""
    found = texts(connection, owner, [document.id for document in related])
    if found:
        _touch(connection, owner, found)
    return tuple(document.but(text=found[document.id]) for document in related if document.id in found)


def _touch(connection: Connection, owner: str, ids: Collection[str]) -> None:
    in_use = update(documents).where(documents.c.owner == owner, documents.c.id.in_(ids))
    connection.execute(in_use.values(touched=time.time()))


def rename_apart(connection: Connection, old: str, new: str) -> None:
    """Number those of `old` whose names `new` has too. Their ids stay, so each spec keeps its own."""
    arriving, there = of_owner(connection, old), {one.name.casefold() for one in of_owner(connection, new)}
    taken = there | {one.name.casefold() for one in arriving}
    for one in arriving:
        if one.name.casefold() in there:
            name = next(name for number in count(2) if (name := f"{one.name} ({number})").casefold() not in taken)
            connection.execute(update(documents).filter_by(owner=old, id=one.id).values(name=name))


def remove(connection: Connection, **equal: str) -> None:
    connection.execute(delete(documents).filter_by(**equal))


def expire(connection: Connection, unused_since: float) -> int:
    return connection.execute(delete(documents).where(documents.c.touched < unused_since)).rowcount
