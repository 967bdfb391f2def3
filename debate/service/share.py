"""Read-only links to a spec, and what their holders may do."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from debate.core import events as ev
from debate.core.fold import NEXT_DRAFT, fold
from debate.core.turns import Seat, Usage
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.service import read
from debate.service.access import SHARE, changing, check
from debate.service.app import Viewer
from debate.service.update import REVISE
from debate.store import links, rounds, tokens
from debate.store.log import add_copy

GONE = "This link does not work. It may have been revoked, or its spec deleted. Ask the sender for a new one."


class LiveLink(NamedTuple):
    id: str
    token: str
    """Empty for format 1's links to one round, of which only a hash was kept."""
    person: str
    """Whose questions it opens, if it does not open the spec."""
    created: float


class Shared(NamedTuple):
    round_id: str
    whole_spec: bool
    """False for a link to one round."""


def create_link(viewer: Viewer, round_id: str, person: str = "") -> str:
    """The token of the spec's one link, or of that person's. It is the same until she revokes it."""
    with changing(viewer, round_id) as opened:
        return links.get_or_add(opened.connection, viewer.owner, opened.round.chain, person).token


def live_links(viewer: Viewer, round_id: str) -> list[LiveLink]:
    heads = check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        found = links.find(connection, owner=viewer.owner, chain=heads[round_id].chain)
        earlier = tokens.of_rounds(connection, SHARE, heads)
    return [
        *(LiveLink(tokens.hashed(link.token), link.token, link.name, link.created) for link in found),
        *(LiveLink(hashed, "", "", created) for hashed, created in earlier.items()),
    ]


def revoke_link(viewer: Viewer, round_id: str, link_id: str) -> None:
    for link in live_links(viewer, round_id):
        if link.id == link_id:
            with viewer.app.database.writing() as connection:
                links.revoke(connection, token=link.token)
                tokens.revoke(connection, kind=SHARE, hash=link.id)


def shared(viewer: Viewer, token: str) -> Shared:
    """The round that a link shows: the last of its spec, or the one that it was made for."""
    with viewer.app.database.reading() as connection:
        for link in links.find(connection, token=token, person=""):
            if round_id := rounds.latest(connection, link.owner, link.chain):
                return Shared(round_id, whole_spec=True)
        if (grant := tokens.find(connection, SHARE, token)) and grant.round_id:
            return Shared(grant.round_id, whole_spec=False)
    raise NotFound(GONE)


def shared_log(viewer: Viewer, token: str, sequence: int = 0) -> list[ev.Entry]:
    """What a link shows of its round's log after `sequence`."""
    target, holder = shared(viewer, token), replace(viewer, share=token)
    read.state(holder, target.round_id)  # A round whose server has died must not show as running.
    entries = read.entries_since(holder, target.round_id, sequence)
    return [entry._replace(event=shown) for entry in entries if (shown := _shown(entry.event, target.whole_spec))]


def _shown(event: ev.Event, whole_spec: bool) -> ev.Event | None:
    """No link shows her notes or an answer that she has not used. One to a round shows no later text or name either."""
    match event:
        case ev.RoundStarted(setup=setup):  # `changes` quotes a draft that may not be shared.
            carried = tuple(point.but(suggestions=()) for point in setup.carried)
            return event.but(setup=setup.but(changes="", carried=carried))
        case ev.Marked(name=name):
            drafts = whole_spec and name == NEXT_DRAFT
            return event if drafts or any(name in job.shared_marks for job in all_jobs().values()) else None
        case ev.Suggested() | ev.Received():
            return None
        case ev.Renamed() | ev.EditChanged():
            return event if whole_spec else None
        case ev.Concluded(revision=revision) if revision:
            return event if whole_spec else None
        case ev.TurnStarted(seat=Seat(key=key)) | ev.TextAdded(key=key) | ev.TurnEnded(key=key) if key.startswith(
            REVISE
        ):
            return None
    return event


def copy_of(viewer: Viewer, token: str) -> str | None:
    """The round that she made when she last branched from any round of this link's spec."""
    source = read.state(replace(viewer, share=token), shared(viewer, token).round_id).round.chain
    return next((summary.id for summary in read.history(viewer) if summary.id.startswith(_stem(viewer, source))), None)


def branch(viewer: Viewer, token: str) -> str:
    """Copy a shared round into her history, to decide on and go on from. Asking twice makes one copy."""
    entries = shared_log(viewer, token)
    round_ = fold(entries)
    if round_.status == "running" or round_.speaking:
        raise Refused("Somebody is still speaking in this round. Branch it when they have finished.")
    round_id = f"{_stem(viewer, round_.chain)}{round_.number}x{round_.sequence}"
    with viewer.app.database.writing() as connection:
        left_behind = {*rounds.files_of(connection, round_.id), "origin"}  # Its origin is a card of the sender's.
        changes = {
            "id": round_id,
            "chain": round_id,
            "parent": None,
            "own_key": round_.calls_a_model and bool(viewer.api_key),
            "inputs": {name: value for name, value in round_.inputs.items() if name not in left_behind},
        }
        add_copy(connection, viewer.owner, [entry._replace(event=_as_hers(entry.event, changes)) for entry in entries])
    return round_id


def _stem(viewer: Viewer, source: str) -> str:
    return hashlib.sha256(f"{viewer.owner} {source}".encode()).hexdigest()[:12]


def _as_hers(event: ev.Event, changes: Mapping[str, object]) -> ev.Event:
    """The copy has cost her nothing."""
    if isinstance(event, ev.RoundStarted):
        return event.but(setup=event.setup.but(**changes))
    return event.but(usage=Usage(), cost_usd=0) if isinstance(event, ev.TurnEnded) else event
