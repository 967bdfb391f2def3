"""Numbered steps from an empty database to today's schema."""

from collections.abc import Callable

from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.schema import CreateSchema

from debate.errors import Refused
from debate.store.schema import metadata


def _format_1(connection: Connection) -> None:
    statements = """
        CREATE TABLE rounds (
            id TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, chain TEXT NOT NULL, parent TEXT,
            created {real} NOT NULL, touched {real} NOT NULL, last_sequence INTEGER NOT NULL,
            last_change INTEGER NOT NULL, summary TEXT NOT NULL);
        CREATE INDEX ix_rounds_chain ON rounds (chain);
        CREATE INDEX ix_rounds_touched ON rounds (touched);
        CREATE INDEX rounds_by_owner ON rounds (owner, created);
        CREATE TABLE events (
            round_id TEXT NOT NULL, sequence INTEGER NOT NULL, at {real} NOT NULL, type TEXT NOT NULL,
            body TEXT NOT NULL, PRIMARY KEY (round_id, sequence));
        CREATE TABLE files (
            round_id TEXT NOT NULL, name TEXT NOT NULL, data {blob} NOT NULL, PRIMARY KEY (round_id, name));
        CREATE TABLE runs (
            token TEXT NOT NULL PRIMARY KEY, round_id TEXT NOT NULL, aside TEXT NOT NULL, owner TEXT NOT NULL,
            holder TEXT NOT NULL, expires {real} NOT NULL, own_key BOOLEAN NOT NULL, holds TEXT NOT NULL);
        CREATE INDEX ix_runs_round_id ON runs (round_id);
        CREATE TABLE months (month TEXT NOT NULL PRIMARY KEY, spent_usd {real} NOT NULL);
        CREATE TABLE preferences (
            owner TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (owner, name));
        CREATE TABLE secrets (
            hash TEXT NOT NULL PRIMARY KEY, kind TEXT NOT NULL, owner TEXT NOT NULL, round_id TEXT,
            created {real} NOT NULL);
        CREATE INDEX ix_secrets_owner ON secrets (owner);
        CREATE INDEX ix_secrets_round_id ON secrets (round_id)"""
    _execute(connection, statements)


def _format_2(connection: Connection) -> None:
    statements = """
        ALTER TABLE rounds ADD COLUMN searched TEXT;
        CREATE TABLE links (
            token TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, chain TEXT NOT NULL, person TEXT NOT NULL,
            name TEXT NOT NULL, created {real} NOT NULL);
        CREATE UNIQUE INDEX links_by_spec ON links (chain, person)"""
    _execute(connection, statements)


def _format_3(connection: Connection) -> None:
    """The spec gets a row of its own, and every log is rewritten into today's shapes."""
    from debate.store.format_3 import move_rounds  # Only an upgrade needs it.

    new_tables = """
        CREATE TABLE uploads (
            owner TEXT NOT NULL, id TEXT NOT NULL, created {real} NOT NULL, data {blob} NOT NULL,
            PRIMARY KEY (owner, id));
        CREATE TABLE documents (
            owner TEXT NOT NULL, id TEXT NOT NULL, name TEXT NOT NULL, text TEXT NOT NULL, words INTEGER NOT NULL,
            from_spec TEXT NOT NULL, touched {real} NOT NULL, PRIMARY KEY (owner, id));
        CREATE TABLE specs (
            id TEXT NOT NULL PRIMARY KEY, owner TEXT NOT NULL, name TEXT NOT NULL, first_draft TEXT NOT NULL,
            last_round TEXT NOT NULL, home TEXT, point_id TEXT, touched {real} NOT NULL);
        CREATE INDEX ix_specs_owner ON specs (owner);
        CREATE INDEX ix_specs_home ON specs (home);
        CREATE INDEX ix_specs_touched ON specs (touched);
        CREATE TABLE old_rounds AS SELECT id, owner, chain, parent, created, touched FROM rounds;
        DROP TABLE rounds;
        CREATE TABLE rounds (
            id TEXT NOT NULL PRIMARY KEY, spec_id TEXT NOT NULL, created {real} NOT NULL,
            last_sequence INTEGER NOT NULL, last_change INTEGER NOT NULL, summary TEXT NOT NULL,
            searched TEXT NOT NULL, cells TEXT NOT NULL);
        CREATE INDEX ix_rounds_spec_id ON rounds (spec_id);
        CREATE TABLE old_files AS SELECT * FROM files;
        DROP TABLE files;
        CREATE TABLE files (
            spec_id TEXT NOT NULL, hash TEXT NOT NULL, data {blob} NOT NULL, PRIMARY KEY (spec_id, hash));
        ALTER TABLE links DROP COLUMN owner;
        ALTER TABLE links ADD COLUMN round_id TEXT NOT NULL DEFAULT '';
        ALTER TABLE links ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE links ADD COLUMN with_debate BOOLEAN NOT NULL DEFAULT TRUE;
        ALTER TABLE links ADD COLUMN names_spec BOOLEAN NOT NULL DEFAULT FALSE;
        ALTER TABLE links RENAME COLUMN chain TO spec_id"""
    _execute(connection, new_tables)
    move_rounds(connection)
    _execute(connection, "DROP TABLE old_rounds; DROP TABLE old_files")


def _execute(connection: Connection, statements: str) -> None:
    real, blob = ("DOUBLE", "BLOB") if connection.dialect.name == "sqlite" else ("DOUBLE PRECISION", "BYTEA")
    for statement in statements.format(real=real, blob=blob).split(";"):
        connection.exec_driver_sql(statement)


# Append only. A released step never changes, so it spells out its own tables and never reads `schema`.
MIGRATIONS: list[Callable[[Connection], None]] = [_format_1, _format_2, _format_3]


def migrate(connection: Connection, schema: str | None = None) -> bool:
    """Return whether stored data was moved. It is one transaction. On PostgreSQL, the tables are kept in `schema`."""
    sql = connection.exec_driver_sql
    former = _enter(connection, schema) if schema else None
    sql("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
    version = sql("SELECT max(version) FROM migrations").scalar() or 0
    if version > len(MIGRATIONS):
        raise Refused(
            f"This database was written by a newer Spec Debate (format {version}; this one reads up to "
            f"{len(MIGRATIONS)}). Nothing was changed. Upgrade Spec Debate to open it."
        )
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        step(connection)
        if schema and former and number == 1:
            _move_in(connection, former, schema)
        sql(f"INSERT INTO migrations VALUES ({number})")
    if schema and version < len(MIGRATIONS):
        # With no policy, only their owner sees a row, whatever a host such as Supabase grants to other roles.
        for table in ("migrations", *metadata.tables):
            sql(f"ALTER TABLE {table} ENABLE ROW LEVEL SECURITY")
    return 0 < version < len(MIGRATIONS)


def _enter(connection: Connection, schema: str) -> str | None:
    """Makes it this transaction's schema, and returns the connection's default one if that is another."""
    former: str | None = connection.scalar(select(func.current_schema()))
    if not inspect(connection).has_schema(schema):  # IF NOT EXISTS needs the right to create one in any case.
        connection.execute(CreateSchema(schema))
    connection.execute(select(func.set_config("search_path", func.quote_ident(schema), True)))
    return None if former == schema else former


def _move_in(connection: Connection, former: str, schema: str) -> None:
    """Format 1 used the default schema, where another program's tables may have the same names but not the columns."""
    tables, quote = inspect(connection).get_multi_columns, connection.dialect.identifier_preparer.quote_schema
    new, old = (
        {table: [column["name"] for column in columns] for (_, table), columns in tables(schema=place).items()}
        for place in (schema, former)
    )
    ours = [table for table in metadata.tables if table in new and new[table] == old.get(table)]
    if "rounds" not in ours:
        return
    for table in ours:
        connection.exec_driver_sql(f"DROP TABLE {table}")
        connection.exec_driver_sql(f"ALTER TABLE {quote(former)}.{table} SET SCHEMA {quote(schema)}")
    if new["migrations"] == old.get("migrations"):  # The release that wrote format 1 then refuses this database.
        connection.exec_driver_sql(f"UPDATE {quote(former)}.migrations SET version = 2 WHERE version = 1")
