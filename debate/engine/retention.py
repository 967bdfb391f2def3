"""Removing rounds from the database and the disk, on request or with age."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from debate.engine.leases import cut_short
from debate.engine.runner import Runner, log_fault
from debate.errors import Unavailable
from debate.store import leases, rounds, uploads
from debate.store.database import Database
from debate.store.log import Log
from debate.store.rounds import lock_if_untouched, untouched

SWEEP_SECONDS = 600
_DAY_SECONDS = 86_400


def erase(database: Database, runner: Runner, round_ids: Iterable[str], untouched_since: float = math.inf) -> None:
    """Whatever is running is stopped first, so that what it spent still counts."""
    for round_id in round_ids:
        with database.writing() as connection:
            if not lock_if_untouched(connection, round_id, untouched_since):
                continue
            opened, running = Log(connection, round_id), leases.find(connection, round_id=round_id)
            for lease in running:
                cut_short(opened, lease, "stopped")
            rounds.remove(connection, round_id)
        database.folded.forget(round_id)
        for lease in running:
            runner.cancel(lease.token)
    database.scrub()


class Retention:
    """Deletes old rounds and unused uploads at once, and then from time to time for as long as the process lives."""

    def __init__(self, database: Database, runner: Runner, days: Callable[[], int]) -> None:
        self._database, self._runner, self._days = database, runner, days
        self._closing = threading.Event()
        self._sweep()
        threading.Thread(target=self._keep_sweeping, name="debate-retention", daemon=True).start()

    def close(self) -> None:
        self._closing.set()

    def _keep_sweeping(self) -> None:
        while not self._closing.wait(SWEEP_SECONDS):
            try:
                self._sweep()
            except Exception as error:  # One bad sweep must not end retention for good.
                log_fault(error)

    def _sweep(self) -> None:
        days = self._days()
        since = time.time() - days * _DAY_SECONDS
        with suppress(Unavailable):
            uploads.expire(self._database, time.time() - _DAY_SECONDS)
            with self._database.reading() as connection:
                old = untouched(connection, since) if days else []
            if old:
                erase(self._database, self._runner, old, since)
