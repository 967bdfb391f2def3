"""Leases on running work, the money held for it, and the month's spending."""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, delete, insert, select, update

from debate.store.database import upsert
from debate.store.schema import months, runs

LEASE_SECONDS = 15
_PLAIN = [column.name for column in runs.c if column.name != "holds"]


@dataclass(frozen=True)
class Lease:
    token: str
    round_id: str
    aside: str
    owner: str
    holder: str
    expires: float
    own_key: bool
    holds: dict[str, float]

    @property
    def held_usd(self) -> float:
        return sum(self.holds.values())


def find(connection: Connection, **equal: str) -> list[Lease]:
    rows = connection.execute(select(runs).filter_by(**equal))
    return list(map(lease_from, rows.mappings()))


def lease_from(row: RowMapping) -> Lease:
    return Lease(**{name: row[name] for name in _PLAIN}, holds=json.loads(row["holds"]))


def add(connection: Connection, lease: Lease) -> None:
    connection.execute(insert(runs).values({**vars(lease), "holds": json.dumps(lease.holds)}))


def hold(connection: Connection, token: str, holds: dict[str, float]) -> None:
    row = update(runs).where(runs.c.token == token)
    connection.execute(row.values(holds=json.dumps(holds)))


def renew(connection: Connection, tokens: Collection[str]) -> set[str]:
    """Returns those that are still held."""
    held = select(runs.c.token).where(runs.c.token.in_(tokens))
    # Waiting for one row while holding another could deadlock with a Stop. A skipped row is renewed next time.
    free = runs.c.token.in_(held.with_for_update(skip_locked=True).correlate(None))
    connection.execute(update(runs).where(free).values(expires=time.time() + LEASE_SECONDS))
    return set(connection.scalars(held))


def release(connection: Connection, token: str) -> None:
    connection.execute(delete(runs).where(runs.c.token == token))


def next_month() -> datetime:
    """When the spending starts again from nothing."""
    return (datetime.now(UTC).replace(day=1) + timedelta(days=31)).replace(day=1)


class Spent(NamedTuple):
    month_usd: float
    day_usd: float


def lock_month(connection: Connection) -> Spent:
    """Returns what has been spent, which no other process can change until the commit."""
    return charge(connection, 0)


def charge(connection: Connection, usd: float) -> Spent:
    """Add to this month's and today's spending, and return both. They stay locked until the commit."""
    day = f"{datetime.now(UTC):%Y-%m-%d}"
    rows = upsert(connection, months).values([{"month": period, "spent_usd": usd} for period in (day[:7], day)])
    added = rows.on_conflict_do_update(index_elements=["month"], set_={"spent_usd": months.c.spent_usd + usd})
    spent = {row.month: row.spent_usd for row in connection.execute(added.returning(months))}
    return Spent(spent[day[:7]], spent[day])
