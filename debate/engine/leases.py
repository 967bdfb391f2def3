"""Who runs a round. Stop, delete and crash recovery all end its lease, from whichever process notices."""

import os
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Literal

from debate.core.events import RoundEnded
from debate.engine import budget, record
from debate.errors import NotFound, OverLimit, Refused
from debate.settings import Settings
from debate.store import leases
from debate.store.database import Database
from debate.store.leases import Run
from debate.store.log import Log, locked, with_live_text
from debate.text.words import counted


class LeaseLost(Exception):
    """The work was stopped, deleted or given up for dead, and may record nothing more."""


@cache
def _machine() -> str:
    """Names the space in which process ids mean the same."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text().strip() + str(Path("/proc/self/ns/pid").readlink())
    except OSError:
        return socket.gethostname()


def _holder() -> str:
    return f"{_machine()} {os.getpid()}"


def lapsed(run: Run) -> bool:
    """A holder on this machine is known to be gone at once; any other, when its lease runs out."""
    machine, _, process = run.holder.rpartition(" ")
    if os.name == "posix" and machine == _machine():
        try:
            os.kill(int(process), 0)
        except ProcessLookupError:
            return True
        except PermissionError:
            pass
    return run.expires < time.time()


def take(log: Log, settings: Settings, own_key: bool, aside: str = "") -> Run:
    leases.charge(log.connection, 0)  # Under the month's lock, the counts below hold across processes.
    running = leases.find(log.connection)
    if any(run.round_id == log.round_id and run.aside == aside for run in running):
        raise Refused("That is already under way.")
    if sum(run.owner == log.owner and bool(run.aside) == bool(aside) for run in running) >= settings.rounds_per_visitor:
        busy = counted(settings.rounds_per_visitor, "request" if aside else "round")
        raise OverLimit(f"You already have {busy} running. Wait for one to finish, or stop it.")
    if sum(run.holder == _holder() for run in running) >= settings.rounds_per_process:
        raise OverLimit("This server is running as many rounds as it can. Try again in a minute.")
    expires = time.time() + leases.LEASE_SECONDS
    run = Run(secrets.token_hex(12), log.round_id, aside, log.owner, _holder(), expires, own_key, {})
    leases.add(log.connection, run)
    return run


@contextmanager
def holding(database: Database, run: Run) -> Iterator[tuple[Log, Run]]:
    """The round's log and the run as it now stands, for its rightful holder only."""
    try:
        with locked(database, run.round_id) as log:
            if not (found := leases.find(log.connection, token=run.token)):
                raise LeaseLost
            yield log, found[0]
    except NotFound:
        raise LeaseLost from None


def cut_short(log: Log, run: Run, status: Literal["stopped", "interrupted", "failed"], problem: str = "") -> None:
    """End a run from outside, keeping what its turns had said and charging an estimate for them."""
    for turn in with_live_text(log.connection, log.round).speaking:
        if turn.key == run.aside or not (run.aside or turn.aside):
            budget.settle(log, run, record.stopped(log.round, turn))
    if not run.aside:
        log.append(RoundEnded(status=status, problem=problem))
    leases.release(log.connection, run.token)
