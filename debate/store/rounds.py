"""Finding rounds, and removing them."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, select

from debate.core.cells import Cells
from debate.core.summary import Summary
from debate.store.leases import Lease, lease_from
from debate.store.schema import events, rounds, runs, secrets, specs
from debate.store.specs import COLUMNS, Spec

_asked = rounds.alias("asked")
_HEADS = (
    select(*(column.label(f"of_{column.name}") for column in COLUMNS))
    .add_columns(rounds.c.id, rounds.c.created, rounds.c.last_change, runs)
    .join_from(_asked, specs, specs.c.id == _asked.c.spec_id)
    .join(rounds, rounds.c.spec_id == specs.c.id)
    .outerjoin(runs, runs.c.round_id == rounds.c.id)
    .where(_asked.c.id == bindparam("asked_id"))
    .order_by(rounds.c.created)
)
_WITH_SPECS = rounds.join(specs, specs.c.id == rounds.c.spec_id)


class Head(NamedTuple):
    id: str
    spec: Spec
    created: float
    last_change: int
    leases: list[Lease]


def heads(connection: Connection, round_id: str) -> dict[str, Head]:
    """Of every round of this round's spec, oldest first. It is one query, since every click asks it."""
    found: dict[str, Head] = {}
    for row in connection.execute(_HEADS, {"asked_id": round_id}):
        head = found.setdefault(row.id, Head(row.id, Spec(*row[: len(COLUMNS)]), row.created, row.last_change, []))
        if row.token:
            head.leases.append(lease_from(row._mapping))
    return found


def ids_of(connection: Connection, spec_id: str) -> list[str]:
    """Oldest first."""
    return list(connection.scalars(select(rounds.c.id).filter_by(spec_id=spec_id).order_by(rounds.c.created)))


def summaries(
    connection: Connection, owner: str, spec_id: str | None = None, limit: int | None = None, ids: Sequence[str] = ()
) -> list[Summary]:
    """Newest first."""
    query = select(rounds.c.summary, specs.c.name, specs.c.home).select_from(_WITH_SPECS).where(specs.c.owner == owner)
    if spec_id:
        query = query.where(specs.c.id == spec_id)
    if ids:
        query = query.where(rounds.c.id.in_(ids))
    rows = connection.execute(query.order_by(rounds.c.created.desc()).limit(limit))
    read = ((Summary.model_validate_json(row.summary), row) for row in rows)
    return [summary.but(title=row.name or summary.title, home=row.home) for summary, row in read]


def cells(connection: Connection, owner: str, ids: Sequence[str]) -> dict[str, list[Cells]]:
    """Return the points of each of these rounds that exists and is hers."""
    query = select(rounds.c.id, rounds.c.cells, specs.c.owner).select_from(_WITH_SPECS).where(rounds.c.id.in_(ids))
    # Given the owner too, SQLite would go through all her specs for each batch of ids.
    rows = (row for row in connection.execute(query) if row.owner == owner)
    return {row.id: list(map(Cells._make, from_json(row.cells))) for row in rows}


def versions(connection: Connection, owner: str) -> dict[str, tuple[int, str]]:
    """Newest first. Differs once any of her rounds has been added, changed, renamed or removed."""
    query = select(rounds.c.id, rounds.c.last_change, specs.c.name).select_from(_WITH_SPECS)
    rows = connection.execute(query.where(specs.c.owner == owner).order_by(rounds.c.created.desc()))
    return {row.id: (row.last_change, row.name) for row in rows}


def holding_words(connection: Connection, owner: str, terms: Sequence[str]) -> set[str]:
    """The ids of her rounds whose current text has every one of these."""
    holds = (rounds.c.searched.contains(term.casefold(), autoescape=True) for term in terms)
    return set(connection.scalars(select(rounds.c.id).select_from(_WITH_SPECS).where(specs.c.owner == owner, *holds)))


def remove(connection: Connection, round_id: str) -> None:
    for table in (events, secrets):
        connection.execute(delete(table).where(table.c.round_id == round_id))
    connection.execute(delete(rounds).where(rounds.c.id == round_id))
