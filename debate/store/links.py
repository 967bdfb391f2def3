"""Links to a spec: one to all of it, and one for each person who has questions to answer."""

import time
from secrets import token_urlsafe
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from debate.store.database import upsert
from debate.store.schema import links
from debate.text.words import storable


class Link(NamedTuple):
    token: str
    spec_id: str
    person: str
    name: str
    created: float
    round_id: str = ""
    sequence: int = 0
    with_debate: bool = True
    names_spec: bool = True


def find(connection: Connection, **equal: str) -> list[Link]:
    """A token comes from an address, so it may hold anything."""
    query = select(links).filter_by(**{name: storable(value) for name, value in equal.items()})
    return [Link(*row) for row in connection.execute(query.order_by(links.c.created))]


def get_or_add(connection: Connection, spec_id: str, name: str) -> Link:
    new = Link(token_urlsafe(24), spec_id, name.casefold(), name, time.time())
    connection.execute(upsert(connection, links).values(new._asdict()).on_conflict_do_nothing())
    return find(connection, spec_id=spec_id, person=new.person)[0]


def pin(connection: Connection, token: str, round_id: str, sequence: int, with_debate: bool) -> None:
    pinned = {"round_id": round_id, "sequence": sequence, "with_debate": with_debate}
    connection.execute(update(links).where(links.c.token == token).values(**pinned))


def revoke(connection: Connection, **equal: str) -> None:
    connection.execute(delete(links).filter_by(**equal))
