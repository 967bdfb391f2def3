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

from debate.core.events import RequestChanged, RoundEnded, RoundStatus
from debate.core.related import by_name
from debate.engine import budget, record
from debate.errors import NotFound, OverLimit, Refused
from debate.settings import Settings
from debate.store import leases
from debate.store.database import Database
from debate.store.documents import with_texts
from debate.store.leases import Lease
from debate.store.log import Log, locked, with_live_text
from debate.text.words import counted

_LONGEST_LINE = 4
"""Rounds beyond those that a process runs at once wait their turn, up to this many times as many in all."""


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


def lapsed(lease: Lease) -> bool:
    """A holder on this machine is known to be gone at once; any other, when its lease runs out."""
    machine, _, process = lease.holder.rpartition(" ")
    if os.name == "posix" and machine == _machine():
        try:
            os.kill(int(process), 0)
        except ProcessLookupError:
            return True
        except PermissionError:
            pass
    return lease.expires < time.time()


def take(log: Log, owner: str, settings: Settings, own_key: bool, aside: str = "") -> Lease:
    leases.lock_month(log.connection)  # Under the month's lock, the counts below hold across processes.
    running = leases.find(log.connection)
    if any(lease.round_id == log.round_id and lease.aside == aside for lease in running):
        raise Refused("That is already under way.")
    if (
        sum(lease.owner == owner and bool(lease.aside) == bool(aside) for lease in running)
        >= settings.rounds_per_visitor
    ):
        busy = counted(settings.rounds_per_visitor, "request" if aside else "round")
        raise OverLimit(f"You already have {busy} running. Wait for one to finish, or stop it.")
    if sum(lease.holder == _holder() for lease in running) >= _LONGEST_LINE * settings.rounds_per_process:
        raise OverLimit("This server is running as many rounds as it can. Try again in a minute.")
    expires = time.time() + leases.LEASE_SECONDS
    lease = Lease(secrets.token_hex(12), log.round_id, aside, owner, _holder(), expires, own_key, {})
    leases.add(log.connection, lease)
    return lease


@contextmanager
def holding(database: Database, lease: Lease) -> Iterator[tuple[Log, Lease]]:
    """The round's log and the lease as it now stands, for its rightful holder only."""
    try:
        with locked(database, lease.round_id) as log:
            if not (found := leases.find(log.connection, token=lease.token)):
                raise LeaseLost
            yield log, found[0]
    except NotFound:
        raise LeaseLost from None


def ending_of(lease: Lease, status: RoundStatus, problem: str) -> RequestChanged | RoundEnded:
    if lease.aside:
        return RequestChanged(name=lease.aside, status=status, problem=problem)
    return RoundEnded(status=status, problem=problem)


def cut_short(log: Log, lease: Lease, status: Literal["stopped", "interrupted", "failed"], problem: str = "") -> None:
    """End a lease from outside, keeping what its turns had said and charging an estimate for them."""
    last_alive = lease.expires - leases.LEASE_SECONDS  # A crash may be noticed hours later.
    for turn in with_live_text(log.connection, log.round).speaking:
        if turn.request == lease.aside:
            documents = by_name(with_texts(log.connection, lease.owner, log.round.related), log.round.background)
            budget.settle(log, lease, record.stopped(log.round, turn, last_alive, documents))
    log.append(ending_of(lease, status, problem))
    leases.release(log.connection, lease.token)
