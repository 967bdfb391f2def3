"""Numbered steps from an empty database to today's schema."""

from collections.abc import Callable

from sqlalchemy import Connection

from debate.errors import Refused
from debate.store.schema import metadata

# Append only. The first step builds `tables`: before changing a table there, spell out its present form here.
MIGRATIONS: list[Callable[[Connection], None]] = [metadata.create_all]


def migrate(connection: Connection) -> None:
    sql = connection.exec_driver_sql
    sql("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    version = sql("SELECT max(version) FROM migrations").scalar() or 0
    if version > len(MIGRATIONS):
        raise Refused(
            f"This database was written by a newer Spec Debate (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Nothing was changed. Upgrade Spec Debate to open it."
        )
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        step(connection)
        sql(f"INSERT INTO migrations VALUES ({number})")
