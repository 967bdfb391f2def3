"""Connections and transactions."""

import logging
import math
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.pool import ConnectionPoolEntry

from debate.errors import Refused, Unavailable
from debate.store.folded import Folded
from debate.store.migrations import migrate
from debate.store.schema import rounds

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

log = logging.getLogger(__name__)
_BUSY_SECONDS = 15
_SCRUB_AGAIN_SECONDS = 2
_IDLE_SECONDS = 1
_ADVISORY_LOCK = 0x5DEBA7E
_OTHER_DRIVERS_OPTIONS = ("pgbouncer", "schema", "supa", "connection_limit", "pool_timeout")
_BAD_URL = "DEBATE_DATABASE_URL must name a SQLite file (sqlite:///rounds.db) or PostgreSQL (postgresql://…)."
_OWN_SCHEMA = "spec_debate"
# A failure to connect has no error code. These words of the server's say that trying again will not help.
_MISTAKES = {
    r'database ".*" does not exist|no such database': "the server has no database of that name",
    r'role ".*" does not exist|authentication failed|no password supplied': "the user or the password is wrong",
    r"pg_hba\.conf": "the server does not let this user in from here, or wants ?sslmode=require",
    r"^permission denied for database": "its user may not create a schema. Allow that, or add ?schema=public",
}


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer. Threads queue fairly on a lock, where its own busy handler sleeps and starves them.
        self._writer: AbstractContextManager[Any] = threading.RLock() if self.is_sqlite else nullcontext()
        self._closing = threading.Event()
        self.folded = Folded()
        # A read needs no transaction, which would cost two more round trips.
        self._reader = self.engine if self.is_sqlite else self.engine.execution_options(isolation_level="AUTOCOMMIT")
        with _reachable(), _usable(), self.engine.begin() as connection:
            take_turn(connection)  # Replicas may start together.
            if not self.is_sqlite:
                _check_encoding(connection)
            migrated = migrate(connection, connection.schema_for_object(rounds))
        if migrated:
            self.scrub()

    def close(self) -> None:
        self._closing.set()
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _reachable(), self._reader.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. Begin it with a write: that takes the lock under which later reads are current."""
        committed: list[Callable[[], None]] = []
        with _reachable(), self._writer:
            with self.engine.begin() as connection:
                connection.info.update(folded=self.folded, on_commit=committed)
                yield connection
            for act in committed:
                act()

    def scrub(self) -> None:
        """After a delete, leave no copy in SQLite's write-ahead log: now, or once a long reader has let go of it."""
        if self.is_sqlite and not any(self._checkpoint() for _ in range(4)):
            threading.Thread(target=self._scrub_later, name="debate-scrub", daemon=True).start()

    def _scrub_later(self) -> None:
        while not self._closing.wait(_SCRUB_AGAIN_SECONDS):
            with suppress(Unavailable):
                if self._checkpoint():
                    return

    def _checkpoint(self) -> bool:
        with self._writer, self.reading() as connection:
            sql = connection.exec_driver_sql
            sql("PRAGMA busy_timeout = 250")  # Every writer waits meanwhile, and a long wait would cost leases.
            try:
                return not sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
            finally:
                sql(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")


def take_turn(connection: Connection) -> None:
    """Begins a transaction that waits for any other which began this way, in any process."""
    is_sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if is_sqlite else f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")


def upsert(connection: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An insert that has `on_conflict_do_update`."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # Late: it is slow to import, and SQLite has no use for it.

    return postgresql.insert(table)


def _unusable(reason: str) -> Refused:
    return Refused(f"The database named by DEBATE_DATABASE_URL cannot be used: {reason}.")


def _check_encoding(connection: Connection) -> None:
    """SQL_ASCII keeps whatever bytes it is sent."""
    if (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) not in ("UTF8", "SQL_ASCII"):
        raise _unusable(f"its encoding, {encoding}, cannot hold every spec. Create it with ENCODING 'UTF8'")


@contextmanager
def _usable() -> Iterator[None]:
    """Tells a mistake in the host's set-up from an outage."""
    try:
        yield
    except exc.DBAPIError as error:
        said = str(error.orig).strip()
        if reason := next((reason for words, reason in _MISTAKES.items() if re.search(words, said)), None):
            raise _unusable(reason) from None
        if isinstance(error, exc.ProgrammingError):  # Such as an option that the driver does not know.
            raise _unusable(said.splitlines()[0]) from None
        raise


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (exc.IntegrityError, exc.ProgrammingError):
        raise
    except (exc.DBAPIError, exc.TimeoutError) as error:
        cause = getattr(error, "orig", error)
        # Other errors, and the lines after the first, may quote a value.
        said = str(cause).partition("\n")[0] if isinstance(error, exc.OperationalError) else ""
        _warn_once(f"{type(cause).__name__} {said}", minute=int(time.time() // 60))
        reason = f" ({cause})" if isinstance(cause, sqlite3.Error) else ""
        raise Unavailable(
            f"The database that keeps your rounds cannot be reached{reason}. What was saved is safe. Try again shortly."
        ) from None


@lru_cache(maxsize=16)
def _warn_once(cause: str, minute: int) -> None:
    """Every open page polls, so an outage would flood the log."""
    log.warning("The database failed: %s", cause)


def _engine(address: str) -> Engine:
    # What follows the first @ would be taken for the host, and so be looked up and logged.
    if re.match(r"postgres[^:]*://[^:/]*:[^@]*@(?:[^?]*|[^=]*)@", address):
        raise _unusable("its password holds an @. Write that as %40")
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        raise Refused(_BAD_URL) from None
    # Parameters hold spec text, so they must stay out of error messages.
    options = {"hide_parameters": True, "pool_size": 5, "max_overflow": 10, "pool_use_lifo": True}
    if url.get_backend_name() in ("postgres", "postgresql"):
        # Each statement names the schema, since a pooler in transaction mode would not keep a search path.
        names = {"schema_translate_map": {None: url.normalized_query.get("schema", [_OWN_SCHEMA])[-1]}}
        url = url.set(drivername="postgresql+psycopg").difference_update_query(_OTHER_DRIVERS_OPTIONS)
        # Nor can it keep prepared statements.
        arguments = {"connect_timeout": 5, "prepare_threshold": None, "tcp_user_timeout": 15_000}
        engine = create_engine(url, connect_args=arguments, client_encoding="utf8", execution_options=names, **options)
        event.listen(engine, "checkin", lambda _, record: record.info.update(used=time.monotonic()))
        event.listen(engine, "checkout", _ping_if_idle)
        return engine
    if url.get_backend_name() != "sqlite" or not url.database or url.database == ":memory:":
        raise Refused(_BAD_URL)
    path = Path(url.database).expanduser()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
    except OSError as error:
        raise Refused(f"The database file {path} cannot be written: {error.strerror}.") from None
    engine = create_engine(
        url.set(drivername="sqlite", database=str(path)), connect_args={"timeout": _BUSY_SECONDS}, **options
    )
    event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _ping_if_idle(connection: Any, record: ConnectionPoolEntry, _: object) -> None:
    """A hosted database drops idle connections. One that was used a moment ago is not worth a round trip."""
    if time.monotonic() - record.info.get("used", math.inf) > _IDLE_SECONDS:
        try:
            connection.autocommit = True
            connection.execute(";")
            connection.autocommit = False
        except connection.Error:
            raise exc.DisconnectionError from None


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA secure_delete = ON")
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # This one statement does not wait for another process.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
    connection.execute("PRAGMA synchronous = NORMAL")
