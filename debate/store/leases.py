"""Leases on running work, the money held for it, and the month's spending.

Locks are always taken in one order: the round, the month, the lease.
"""

import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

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


def lock_month(connection: Connection) -> float:
    """Returns what the month has spent, which no other process can change until the commit."""
    return charge(connection, 0)


def charge(connection: Connection, usd: float) -> float:
    """Add to this month's spending and return it. The month stays locked until the commit."""
    row = upsert(connection, months).values(month=f"{datetime.now(UTC):%Y-%m}", spent_usd=usd)
    added = row.on_conflict_do_update(index_elements=["month"], set_={"spent_usd": months.c.spent_usd + usd})
    return float(connection.execute(added.returning(months.c.spent_usd)).scalar_one())
