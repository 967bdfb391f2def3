"""Small texts that belong to a visitor and to no round."""

from sqlalchemy import delete, exists, select

from debate.store.database import Database, upsert
from debate.store.schema import preferences


def get(database: Database, owner: str, name: str) -> str | None:
    query = select(preferences.c.value).where(preferences.c.owner == owner, preferences.c.name == name)
    with database.reading() as connection:
        value: str | None = connection.scalar(query)
    return value


def put(database: Database, owner: str, name: str, value: str) -> None:
    with database.writing() as connection:
        row = upsert(connection, preferences).values(owner=owner, name=name, value=value)
        connection.execute(row.on_conflict_do_update(index_elements=["owner", "name"], set_={"value": value}))


def has_any(database: Database, owner: str) -> bool:
    with database.reading() as connection:
        return bool(connection.scalar(select(exists().where(preferences.c.owner == owner))))


def forget(database: Database, owner: str) -> None:
    with database.writing() as connection:
        connection.execute(delete(preferences).where(preferences.c.owner == owner))
