"""Files that she has chosen on the first screen, kept so that a reload or a restart does not lose them."""

import time

from sqlalchemy import ColumnElement, delete, insert, select

from debate.store.database import Database
from debate.store.schema import uploads

_MOST_PER_OWNER = 5


def put(database: Database, owner: str, upload_id: str, data: bytes) -> None:
    """Each of her tabs has one. Beyond a few, the oldest go."""
    hers = uploads.c.owner == owner
    newest = select(uploads.c.id).where(hers).order_by(uploads.c.created.desc()).limit(_MOST_PER_OWNER)
    with database.writing() as connection:
        connection.execute(delete(uploads).where(hers, uploads.c.id == upload_id))
        connection.execute(insert(uploads).values(owner=owner, id=upload_id, created=time.time(), data=data))
        connection.execute(delete(uploads).where(hers, uploads.c.id.not_in(newest.correlate(None))))


def get(database: Database, owner: str, upload_id: str) -> bytes | None:
    with database.reading() as connection:
        data = connection.scalar(select(uploads.c.data).filter_by(owner=owner, id=upload_id))
    return None if data is None else bytes(data)


def forget(database: Database, owner: str, upload_id: str | None = None) -> None:
    """Without an id, all of hers."""
    _remove(database, uploads.c.owner == owner, *([uploads.c.id == upload_id] if upload_id else []))


def expire(database: Database, before: float) -> None:
    with database.reading() as connection:
        any_old = connection.scalar(select(uploads.c.id).where(uploads.c.created < before).limit(1))
    if any_old:
        _remove(database, uploads.c.created < before)


def _remove(database: Database, *conditions: ColumnElement[bool]) -> None:
    with database.writing() as connection:
        removed = connection.execute(delete(uploads).where(*conditions)).rowcount
    if removed:
        database.scrub()
