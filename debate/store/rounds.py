"""Finding and removing rounds."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select

from debate.core.summary import Digest, Summary
from debate.store.schema import events, files, rounds, secrets

_HEAD = select(rounds.c.owner, rounds.c.last_change).where(rounds.c.id == bindparam("round_id"))  # Polled.


class Head(NamedTuple):
    owner: str
    last_change: int


def head(connection: Connection, round_id: str) -> Head | None:
    row = connection.execute(_HEAD, {"round_id": round_id}).first()
    return Head(*row) if row else None


def summaries(connection: Connection, owner: str, chain: str | None = None, limit: int | None = None) -> list[Summary]:
    """Newest first."""
    query = select(rounds.c.summary).where(rounds.c.owner == owner).order_by(rounds.c.created.desc()).limit(limit)
    if chain:
        query = query.where(rounds.c.chain == chain)
    return [Summary.model_validate_json(summary) for summary in connection.scalars(query)]


def versions(connection: Connection, owner: str) -> dict[str, int]:
    """Differs once any of her rounds has been added, changed or removed."""
    rows = connection.execute(select(rounds.c.id, rounds.c.last_change).where(rounds.c.owner == owner))
    return {row.id: row.last_change for row in rows}


def digests(connection: Connection, owner: str) -> list[Digest]:
    """Newest first."""
    query = select(rounds.c.summary).where(rounds.c.owner == owner).order_by(rounds.c.created.desc())
    return [Digest.model_validate_json(summary) for summary in connection.scalars(query)]


def files_of(connection: Connection, round_id: str) -> dict[str, bytes]:
    rows = connection.execute(select(files.c.name, files.c.data).where(files.c.round_id == round_id))
    return {name: bytes(data) for name, data in rows}


def remove(connection: Connection, round_id: str) -> None:
    for table in (events, files, secrets):
        connection.execute(delete(table).where(table.c.round_id == round_id))
    connection.execute(delete(rounds).where(rounds.c.id == round_id))
