"""Finding rounds, removing them, and handing them to another owner."""

from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, select, update

from debate.core.summary import Summary
from debate.store.schema import events, files, preferences, rounds, runs, secrets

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


def files_of(connection: Connection, round_id: str) -> dict[str, bytes]:
    rows = connection.execute(select(files.c.name, files.c.data).where(files.c.round_id == round_id))
    return {name: bytes(data) for name, data in rows}


def remove(connection: Connection, round_id: str) -> None:
    for table in (events, files, secrets):
        connection.execute(delete(table).where(table.c.round_id == round_id))
    connection.execute(delete(rounds).where(rounds.c.id == round_id))


def untouched(connection: Connection, since: float) -> list[str]:
    return list(connection.scalars(select(rounds.c.id).where(rounds.c.touched < since)))


def lock_if_untouched(connection: Connection, round_id: str, since: float) -> bool:
    row = update(rounds).where(rounds.c.id == round_id, rounds.c.touched < since).values(touched=rounds.c.touched)
    return connection.scalar(row.returning(rounds.c.id)) is not None


def hand_over(connection: Connection, old: str, new: str) -> None:
    """Rounds, their share links, and the preferences that `new` lacks. A recovery code stays with its owner."""
    for table in (rounds, runs):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new))
    links = update(secrets).where(secrets.c.owner == old, secrets.c.round_id.is_not(None))
    connection.execute(links.values(owner=new))
    taken = connection.scalars(select(preferences.c.name).where(preferences.c.owner == new)).all()
    lacking = update(preferences).where(preferences.c.owner == old, preferences.c.name.not_in(taken))
    connection.execute(lacking.values(owner=new))
