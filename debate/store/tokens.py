"""Unguessable tokens that stand for an owner or a round. Only their hashes are kept."""

import hashlib
import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from debate.store.database import upsert
from debate.store.schema import secrets


class Grant(NamedTuple):
    owner: str
    round_id: str | None


class Issue(NamedTuple):
    owner: str
    created: float


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(connection: Connection, kind: str, secret: str, grant: Grant) -> None:
    """Replaces what the same secret granted before."""
    values = {"kind": kind, "created": time.time(), **grant._asdict()}
    row = upsert(connection, secrets).values(hash=hashed(secret), **values)
    connection.execute(row.on_conflict_do_update(index_elements=["hash"], set_=values, where=secrets.c.kind == kind))


def find(connection: Connection, kind: str, secret: str) -> Grant | None:
    row = connection.execute(select(secrets.c.owner, secrets.c.round_id).filter_by(kind=kind, hash=hashed(secret)))
    return next((Grant(*found) for found in row.all()), None)


def count(connection: Connection, **equal: str) -> int:
    return len(connection.execute(select(secrets.c.hash).filter_by(**equal)).all())


def of_rounds(connection: Connection, kind: str, round_ids: Collection[str]) -> dict[str, float]:
    """When each was made, by its hash."""
    query = select(secrets.c.hash, secrets.c.created).where(secrets.c.kind == kind, secrets.c.round_id.in_(round_ids))
    return {row.hash: row.created for row in connection.execute(query)}


def expire(connection: Connection, kind: str, before: float) -> list[Issue]:
    """Remove the older ones of a kind, and return the rest, oldest first."""
    connection.execute(delete(secrets).where(secrets.c.kind == kind, secrets.c.created < before))
    rest = select(secrets.c.owner, secrets.c.created).filter_by(kind=kind).order_by(secrets.c.created)
    return [Issue(*row) for row in connection.execute(rest)]


def revoke(connection: Connection, **equal: str) -> None:
    connection.execute(delete(secrets).filter_by(**equal))


def revoke_kinds(connection: Connection, owner: str, kinds: Collection[str]) -> None:
    connection.execute(delete(secrets).where(secrets.c.owner == owner, secrets.c.kind.in_(kinds)))
