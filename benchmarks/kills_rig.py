"""What the benchmarks that kill the server share."""

import os
import secrets
import tempfile
import time
from pathlib import Path

from debate.service import read
from debate.store import log
from tests.support.databases import another_program, held_leases, spent
from tests.support.model import Say

KILLS = 10


def slowly(text, seconds=3):
    return Say(text, piece=20, pause=seconds * 20 / len(text))


def kill_and_start(server, her, round_id, delay):
    """Returns the round as the dead server left it."""
    time.sleep(delay)
    server.kill()
    with her.app.database.reading() as connection:
        left = log.load(connection, round_id)
    server.start()
    return left


def spending_faults(her):
    return {
        "FAULT cents miscounted": round(100 * abs(spent(her) - sum(one.cost_usd for one in read.history(her))), 4),
        "FAULT reservations left": len(held_leases(her)),
    }


def on_each_database(ten_kills):
    """Print the counts that `ten_kills(database_url, folder)` returns. One whose name starts with FAULT must be 0.

    With TEST_POSTGRES_URL set, it also runs on that PostgreSQL, in a schema that is dropped afterwards.
    """
    with tempfile.TemporaryDirectory() as folder:
        _report("SQLite", ten_kills(f"sqlite:///{folder}/rounds.db", Path(folder)))
        if postgres := os.environ.get("TEST_POSTGRES_URL"):
            schema = f"kills_{secrets.token_hex(4)}"
            url = f"{postgres}{'&' if '?' in postgres else '?'}schema={schema}"
            try:
                _report("PostgreSQL", ten_kills(url, Path(folder)))
            finally:
                with another_program(postgres) as connection:
                    connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {schema} CASCADE")


def _report(database, counts):
    print(f"{database}, {KILLS} kills")
    for name, count in counts.items():
        print(f"  {count:4g} {name.removeprefix('FAULT ')}", flush=True)
    assert not any(count for name, count in counts.items() if name.startswith("FAULT"))
