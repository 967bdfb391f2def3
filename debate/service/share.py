"""Read-only links to a round, and what their holders may do."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from secrets import token_urlsafe

from debate.core.events import Entry, Event, Marked, RoundStarted, TurnEnded
from debate.core.fold import fold
from debate.core.turns import Usage
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.service import read
from debate.service.access import SHARE, changing, check
from debate.service.app import Viewer
from debate.store import rounds, tokens
from debate.store.log import add_copy

_GONE = "This link does not work. It may have been revoked, or its round deleted. Ask the sender for a new one."


def create_link(viewer: Viewer, round_id: str) -> str:
    """Returns the token, of which only a hash is kept."""
    token = token_urlsafe(24)
    with changing(viewer, round_id) as opened:
        tokens.add(opened.connection, SHARE, token, tokens.Grant(viewer.owner, round_id))
    return token


def count_links(viewer: Viewer, round_id: str) -> int:
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        return tokens.count(connection, kind=SHARE, round_id=round_id)


def revoke_links(viewer: Viewer, round_id: str) -> None:
    with changing(viewer, round_id) as opened:
        tokens.revoke(opened.connection, kind=SHARE, round_id=round_id)


def is_live(viewer: Viewer, token: str) -> bool:
    return bool(token and _round_of(viewer, token))


def shared_log(viewer: Viewer, token: str, sequence: int = 0) -> list[Entry]:
    """What a link shows of its round's log after `sequence`."""
    if not (round_id := _round_of(viewer, token)):
        raise NotFound(_GONE)
    holder = replace(viewer, share=token)
    if not sequence:
        read.under_way(holder, round_id)  # A round whose server has died must not show as running.
    entries = read.entries_since(holder, round_id, sequence)
    if entries and isinstance(first := entries[0].event, RoundStarted):  # `changes` quotes a draft that is not shared.
        entries[0] = entries[0]._replace(event=first.but(setup=first.setup.but(changes="")))
    shown = {name for job in all_jobs().values() for name in job.shared_marks}
    return [entry for entry in entries if not isinstance(entry.event, Marked) or entry.event.name in shown]


def branch(viewer: Viewer, token: str) -> str:
    """Copy a shared round into her history, to decide on and go on from. Asking twice makes one copy."""
    entries = shared_log(viewer, token)
    round_ = fold(entries)
    if round_.status == "running" or round_.speaking:
        raise Refused("Somebody is still speaking in this round. Branch it when they have finished.")
    round_id = hashlib.sha256(f"{viewer.owner} {round_.id} {round_.sequence}".encode()).hexdigest()[:12]
    with viewer.app.database.writing() as connection:
        left_behind = {*rounds.files_of(connection, round_.id), "origin"}  # Its origin is a card of the sender's.
        changes = {
            "id": round_id,
            "chain": round_id,
            "parent": None,
            "own_key": round_.backend == "claude" and bool(viewer.api_key),
            "inputs": {name: value for name, value in round_.inputs.items() if name not in left_behind},
        }
        add_copy(connection, viewer.owner, [entry._replace(event=_as_hers(entry.event, changes)) for entry in entries])
    return round_id


def _as_hers(event: Event, changes: Mapping[str, object]) -> Event:
    """The copy has cost her nothing."""
    if isinstance(event, RoundStarted):
        return event.but(setup=event.setup.but(**changes))
    return event.but(usage=Usage(), cost_usd=0) if isinstance(event, TurnEnded) else event


def _round_of(viewer: Viewer, token: str) -> str | None:
    with viewer.app.database.reading() as connection:
        grant = tokens.find(connection, SHARE, token)
    return grant.round_id if grant else None
