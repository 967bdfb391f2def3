"""A spec's own row and its files. Locks are taken in one order: the spec, the round, the month, the lease."""

import hashlib
import time
from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, select, update

from debate.core.events import Setup
from debate.errors import NotFound
from debate.store.database import upsert
from debate.store.documents import rename_apart
from debate.store.schema import documents, files, links, preferences, rounds, runs, secrets, specs, uploads


class Spec(NamedTuple):
    id: str
    owner: str
    name: str
    last_round: str
    home: str | None
    point_id: str | None


COLUMNS = [specs.c[name] for name in Spec._fields]
_OF_ROUND = specs.c.id == select(rounds.c.spec_id).where(rounds.c.id == bindparam("round_id")).scalar_subquery()
_LOCK = update(specs).where(_OF_ROUND, specs.c.owner == bindparam("whose")).returning(*COLUMNS)


def lock(connection: Connection, round_id: str, owner: str) -> Spec:
    """Lock this round's spec until the commit, and count it as in use. Anybody else's is not found."""
    row = connection.execute(_LOCK, {"round_id": round_id, "whose": owner, "touched": time.time()}).first()
    if row is None:
        raise NotFound
    return Spec(*row)


def find(connection: Connection, **equal: str) -> list[Spec]:
    """Return those that match, with the one used last at the end."""
    return [Spec(*row) for row in connection.execute(select(*COLUMNS).filter_by(**equal).order_by(specs.c.touched))]


def add(connection: Connection, spec: Spec, first_draft: str) -> bool:
    """Return False, and change nothing, if it exists already."""
    row = upsert(connection, specs).values(**spec._asdict(), first_draft=first_draft, touched=time.time())
    return connection.scalar(row.on_conflict_do_nothing().returning(specs.c.id)) is not None


def change(connection: Connection, spec_id: str, **columns: str) -> None:
    connection.execute(update(specs).where(specs.c.id == spec_id).values(**columns))


def first_draft(connection: Connection, spec_id: str) -> str:
    return str(connection.scalar(select(specs.c.first_draft).where(specs.c.id == spec_id)) or "")


def hash_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def add_files(connection: Connection, spec_id: str, attached: Mapping[str, bytes]) -> None:
    for data in attached.values():
        row = upsert(connection, files).values(spec_id=spec_id, hash=hash_of(data), data=data)
        connection.execute(row.on_conflict_do_nothing())


def files_of(connection: Connection, setup: Setup) -> dict[str, bytes]:
    """Return the files that a round goes with, by name."""
    wanted = select(files).where(files.c.spec_id == setup.spec_id, files.c.hash.in_(setup.files.values()))
    stored = {row.hash: bytes(row.data) for row in connection.execute(wanted)}
    return {name: stored[key] for name, key in setup.files.items()}


def keep_only_files(connection: Connection, spec_id: str, hashes: set[str]) -> None:
    connection.execute(delete(files).where(files.c.spec_id == spec_id, files.c.hash.not_in(hashes)))


def remove(connection: Connection, spec_id: str) -> None:
    """Its rounds must be removed in the same transaction."""
    for table in (files, links):
        connection.execute(delete(table).where(table.c.spec_id == spec_id))
    connection.execute(delete(documents).where(documents.c.from_spec == spec_id))
    connection.execute(delete(specs).where(specs.c.id == spec_id))


def unused(connection: Connection, since: float) -> list[str]:
    """Return the specs that nobody has changed since then, nor any debate on their cards."""
    other = specs.alias("other")
    in_use = exists().where(other.c.home == specs.c.id, other.c.touched >= since)
    has_home = exists().where(other.c.id == specs.c.home)
    return list(connection.scalars(select(specs.c.id).where(specs.c.touched < since, ~in_use, ~has_home)))


def lock_if_unused(connection: Connection, spec_id: str, since: float) -> bool:
    row = update(specs).where(specs.c.id == spec_id, specs.c.touched < since).values(touched=specs.c.touched)
    return connection.scalar(row.returning(specs.c.id)) is not None


def hand_over(connection: Connection, old: str, new: str) -> None:
    """Give `new` all that `old` has. Where both have a preference, that of `new` stays."""
    taken = select(preferences.c.name).where(preferences.c.owner == new).correlate(None)
    connection.execute(delete(preferences).where(preferences.c.owner == old, preferences.c.name.in_(taken)))
    rename_apart(connection, old, new)
    for table in (specs, runs, secrets, preferences, uploads, documents):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new))
