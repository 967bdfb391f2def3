"""Unguessable tokens that stand for an owner or a round. Only their hashes are kept."""

import hashlib
import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from debate.store.tables import secrets


class Grant(NamedTuple):
    owner: str
    round_id: str | None


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(connection: Connection, kind: str, secret: str, grant: Grant) -> None:
    connection.execute(insert(secrets).values(hash=hashed(secret), kind=kind, created=time.time(), **grant._asdict()))


def find(connection: Connection, kind: str, secret: str) -> Grant | None:
    row = connection.execute(select(secrets.c.owner, secrets.c.round_id).filter_by(kind=kind, hash=hashed(secret)))
    return next((Grant(*each) for each in row.all()), None)


def count(connection: Connection, **equal: str) -> int:
    return len(connection.execute(select(secrets.c.hash).filter_by(**equal)).all())


def revoke(connection: Connection, **equal: str) -> None:
    connection.execute(delete(secrets).filter_by(**equal))
