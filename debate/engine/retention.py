"""Removing specs and rounds from the database and the disk, on request or with age."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress

from debate.engine.runner import Runner, log_fault
from debate.errors import Unavailable
from debate.store import documents, rounds, specs, uploads
from debate.store.database import Database
from debate.store.log import Log, load

SWEEP_SECONDS = 600
_DAY_SECONDS = 86_400


def erase_specs(database: Database, runner: Runner, spec_ids: Iterable[str], unused_since: float = math.inf) -> None:
    """Erase each whole, with the debates on its cards, which hold its text too."""
    for spec_id in spec_ids:
        with database.writing() as connection:
            if specs.lock_if_unused(connection, spec_id, unused_since):
                for name in (*(debate.id for debate in specs.find(connection, home=spec_id)), spec_id):
                    specs.lock_if_unused(connection, name, math.inf)
                    for round_id in rounds.ids_of(connection, name):
                        _erase_round(Log(connection, round_id), runner)
                    specs.remove(connection, name)
    database.scrub()


def erase_round(database: Database, runner: Runner, round_id: str, owner: str) -> None:
    """The spec keeps its name, its first draft and the files of its other rounds. It goes with its only round."""
    with database.writing() as connection:
        spec = specs.lock(connection, round_id, owner)
        if others := [name for name in rounds.ids_of(connection, spec.id) if name != round_id]:
            _erase_round(Log(connection, round_id), runner)
            specs.change(connection, spec.id, last_round=others[-1])
            in_use = {key for name in others for key in load(connection, name).files.values()}
            specs.keep_only_files(connection, spec.id, in_use)
    erase_specs(database, runner, [] if others else [spec.id])


def _erase_round(opened: Log, runner: Runner) -> None:
    """Whatever is running is stopped first, so that what it spent still counts."""
    runner.stop(opened)
    rounds.remove(opened.connection, opened.round_id)
    opened.forget()


class Retention:
    """Deletes old specs and unused uploads at once, and then from time to time for as long as the process lives."""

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
                old = specs.unused(connection, since) if days else []
            with self._database.writing() as connection:
                expired = documents.expire(connection, since) if days else 0
            if old or expired:
                erase_specs(self._database, self._runner, old, since)
