"""Looking into a test's database, and cutting it off."""

import socket
import sqlite3
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from sqlalchemy import NullPool, column, create_engine, insert, make_url, select, table

from debate.store import leases, migrations
from debate.store.schema import metadata


def spent(viewer):
    with viewer.app.database.writing() as connection:
        return leases.charge(connection, 0).month_usd


def held_leases(viewer):
    with viewer.app.database.reading() as connection:
        return leases.find(connection)


def dump(viewer):
    with viewer.app.database.reading() as connection:
        return {name: set(connection.execute(select(rows))) for name, rows in metadata.tables.items()}


def on_disk(database_url):
    return b"".join(path.read_bytes() for path in Path(make_url(database_url).database).parent.iterdir())


@contextmanager
def another_program(postgres_url):
    """Yields a connection of its own, in the default schema."""
    url = make_url(postgres_url).set(drivername="postgresql+psycopg")
    with create_engine(url, poolclass=NullPool, isolation_level="AUTOCOMMIT").connect() as connection:
        yield connection


def as_stored(postgres_url, sqlite_file):
    """Puts a stored database's rows into PostgreSQL, in the tables and the schema that its format used."""
    with another_program(postgres_url) as connection, closing(sqlite3.connect(sqlite_file)) as stored:
        (version,) = stored.execute("SELECT max(version) FROM migrations").fetchone()
        if version > 1:
            connection.exec_driver_sql("CREATE SCHEMA spec_debate; SET search_path = spec_debate")
        for step in migrations.MIGRATIONS[:version]:
            step(connection)
        connection.exec_driver_sql("CREATE TABLE migrations (version INTEGER PRIMARY KEY)")
        stored.row_factory = sqlite3.Row
        for (name,) in stored.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if rows := [dict(row) for row in stored.execute(f"SELECT * FROM {name}")]:
                flags = {
                    one["name"] for one in stored.execute(f"PRAGMA table_info({name})") if one["type"] == "BOOLEAN"
                }
                rows = [row | {flag: bool(row[flag]) for flag in flags} for row in rows]
                connection.execute(insert(table(name, *map(column, rows[0]))), rows)


class Cable:
    """A connection to the test's PostgreSQL that can be unplugged."""

    def __init__(self, database_url):
        self._target = make_url(database_url)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets, self.plugged, self.round_trips = [], True, 0
        through = self._target.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = through.render_as_string(hide_password=False)
        threading.Thread(target=self._accept, daemon=True).start()

    def unplug(self):
        self.plugged = False
        for end in self._sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._sockets.append(self._listener)
        self.unplug()
        for end in self._sockets:
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if not self.plugged:
                    near.close()
                    continue
                far = socket.create_connection((self._target.host, self._target.port or 5432))
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    ends[0].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=(*ends, ends[0] is near), daemon=True).start()

    def _carry(self, source, sink, asking):
        with suppress(OSError):
            while data := source.recv(65536):
                self.round_trips += asking
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)


on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
