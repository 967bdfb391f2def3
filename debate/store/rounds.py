"""Finding rounds, removing them, and handing them to another owner."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, exists, select, update

from debate.core.summary import Summary
from debate.store.leases import Lease, lease_from
from debate.store.schema import events, files, links, preferences, rounds, runs, secrets, uploads

_asked = rounds.alias("asked")
_HEADS = (
    select(rounds.c.id, rounds.c.owner.label("whose"), rounds.c.chain, rounds.c.created, rounds.c.last_change, runs)
    .join_from(_asked, rounds, (rounds.c.chain == _asked.c.chain) & (rounds.c.owner == _asked.c.owner))
    .outerjoin(runs, runs.c.round_id == rounds.c.id)
    .where(_asked.c.id == bindparam("asked_id"))
    .order_by(rounds.c.created)
)


class Head(NamedTuple):
    id: str
    owner: str
    chain: str
    created: float
    last_change: int
    leases: list[Lease]


def heads(connection: Connection, round_id: str) -> dict[str, Head]:
    """Of every round of this round's spec, oldest first. It is one query, since every click asks it."""
    found: dict[str, Head] = {}
    for row in connection.execute(_HEADS, {"asked_id": round_id}):
        head = found.setdefault(row.id, Head(row.id, row.whose, row.chain, row.created, row.last_change, []))
        if row.token:
            head.leases.append(lease_from(row._mapping))
    return found


def latest(connection: Connection, owner: str, chain: str) -> str | None:
    newest = select(rounds.c.id).filter_by(owner=owner, chain=chain).order_by(rounds.c.created.desc()).limit(1)
    return next(iter(connection.scalars(newest)), None)


def summaries(
    connection: Connection, owner: str, chain: str | None = None, limit: int | None = None, ids: Sequence[str] = ()
) -> list[Summary]:
    """Newest first."""
    query = select(rounds.c.summary).where(rounds.c.owner == owner).order_by(rounds.c.created.desc()).limit(limit)
    if chain:
        query = query.where(rounds.c.chain == chain)
    if ids:
        query = query.where(rounds.c.id.in_(ids))
    return [Summary.model_validate_json(summary) for summary in connection.scalars(query)]


def versions(connection: Connection, owner: str) -> dict[str, int]:
    """Newest first. Differs once any of her rounds has been added, changed or removed."""
    query = select(rounds.c.id, rounds.c.last_change).where(rounds.c.owner == owner)
    rows = connection.execute(query.order_by(rounds.c.created.desc()))
    return {row.id: row.last_change for row in rows}


def holding_words(connection: Connection, owner: str, terms: Sequence[str]) -> set[str]:
    """The ids of her rounds whose current text has every one of these."""
    holds = (rounds.c.searched.contains(term.casefold(), autoescape=True) for term in terms)
    return set(connection.scalars(select(rounds.c.id).where(rounds.c.owner == owner, *holds)))


def outdated(connection: Connection, owner: str) -> list[str]:
    """Those whose rows an earlier format wrote."""
    return list(connection.scalars(select(rounds.c.id).where(rounds.c.owner == owner, rounds.c.searched.is_(None))))


def renew(connection: Connection, round_id: str, columns: Mapping[str, object]) -> None:
    """Unless it has changed since. It does not count as touched."""
    row = update(rounds).where(rounds.c.id == round_id, rounds.c.last_change == columns["last_change"])
    connection.execute(row.values(**columns))


def files_of(connection: Connection, round_id: str) -> dict[str, bytes]:
    rows = connection.execute(select(files.c.name, files.c.data).where(files.c.round_id == round_id))
    return {name: bytes(data) for name, data in rows}


def remove(connection: Connection, round_id: str) -> None:
    for table in (events, files, secrets):
        connection.execute(delete(table).where(table.c.round_id == round_id))
    chain = connection.scalar(delete(rounds).where(rounds.c.id == round_id).returning(rounds.c.chain))
    connection.execute(delete(links).where(links.c.chain == chain, ~exists().where(rounds.c.chain == chain)))


def untouched(connection: Connection, since: float) -> list[str]:
    return list(connection.scalars(select(rounds.c.id).where(rounds.c.touched < since)))


def lock_if_untouched(connection: Connection, round_id: str, since: float) -> bool:
    row = update(rounds).where(rounds.c.id == round_id, rounds.c.touched < since).values(touched=rounds.c.touched)
    return connection.scalar(row.returning(rounds.c.id)) is not None


def hand_over(connection: Connection, old: str, new: str) -> None:
    """All that `old` has. Where both have a preference, that of `new` stays."""
    taken = select(preferences.c.name).where(preferences.c.owner == new).correlate(None)
    connection.execute(delete(preferences).where(preferences.c.owner == old, preferences.c.name.in_(taken)))
    for table in (rounds, runs, links, secrets, preferences, uploads):
        connection.execute(update(table).where(table.c.owner == old).values(owner=new))
