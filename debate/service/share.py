"""Read-only links to a spec, and what their holders may do."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from debate.core import events as ev
from debate.core.fold import fold
from debate.core.round import Round
from debate.core.spec import checked_note
from debate.core.turns import Usage
from debate.editing.asking import ASK
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.service import read
from debate.service.access import SHARE, changing, check
from debate.service.app import Viewer
from debate.service.shown import shown
from debate.store import links, log, preferences, specs, tokens
from debate.store.log import add_copy

GONE = "This link does not work. It may have been revoked, or its spec deleted. Ask the sender for a new one."
_AUTHOR_NAME = "author name"


class LiveLink(NamedTuple):
    id: str
    token: str
    """Empty for format 1's links to one round, of which only a hash was kept."""
    person: str
    """Whose questions it opens, if it does not open the spec."""
    created: float
    round_id: str = ""
    """Empty if it follows the spec as it changes."""
    sequence: int = 0
    with_debate: bool = True


class Shared(NamedTuple):
    round_id: str
    whole_spec: bool
    """False for a link to one round."""
    until: int = 0
    """The last event that it shows, if it does not follow the spec."""


class HandOff(NamedTuple):
    round: Round
    """As it was when she made or updated the link. Only its documents may be shown."""
    with_debate: bool


def create_link(viewer: Viewer, round_id: str, person: str = "") -> str:
    """The token of the spec's one link, or of that person's. It is the same until she revokes it."""
    with changing(viewer, round_id) as opened:
        asked = (point.decision for point in opened.round.observations if point.decision and point.decision.unsent)
        if any(decision.who.casefold() == person.casefold() for decision in asked):
            opened.append(ev.Invited(who=person))
        return links.get_or_add(opened.connection, opened.round.spec_id, person).token


def author_name(viewer: Viewer) -> str:
    """Return the name that colleagues see above her questions, if she has given one."""
    return preferences.get(viewer.app.database, viewer.owner, _AUTHOR_NAME) or ""


def set_author_name(viewer: Viewer, name: str) -> None:
    preferences.put(viewer.app.database, viewer.owner, _AUTHOR_NAME, " ".join(checked_note(name, 80).split()))


def publish(viewer: Viewer, round_id: str, with_debate: bool | None = None) -> str:
    """Have the spec's link show it as it now stands, until she updates the link. Returns its token."""
    with changing(viewer, round_id) as opened:
        round_, link = opened.round, links.get_or_add(opened.connection, opened.round.spec_id, "")
        wanted = bool(link.round_id and link.with_debate) if with_debate is None else with_debate
        # Other jobs have no spec to hand off: their result is the debate.
        wanted = wanted or not all_jobs()[round_.format].reviews
        links.pin(opened.connection, link.token, round_.id, round_.sequence, wanted)
    return link.token


def show_debate(viewer: Viewer, round_id: str, wanted: bool) -> None:
    """Change what the link includes, and not which draft it shows."""
    with changing(viewer, round_id) as opened:
        for link in links.find(opened.connection, spec_id=opened.round.spec_id, person=""):
            pinned = (link.round_id, link.sequence) if link.round_id else (opened.round_id, opened.round.sequence)
            links.pin(opened.connection, link.token, *pinned, wanted)


def hand_off(viewer: Viewer, token: str) -> HandOff | None:
    """Return what a link opens on, or None if it opens on the debate."""
    with viewer.app.database.reading() as connection:
        pinned = [link for link in links.find(connection, token=token, person="") if link.round_id]
        entries = log.since(connection, pinned[0].round_id, 0) if pinned else []
    if pinned and not entries:
        raise NotFound(GONE)
    if not pinned:
        return None
    round_ = fold(
        entry for entry in entries if entry.sequence <= pinned[0].sequence and not isinstance(entry.event, ev.TextAdded)
    )
    asides = tuple(turn for turn in round_.asides if not turn.key.startswith(ASK))
    round_ = round_.but(asides=asides, conversation=(), related=(), related_left_out=())
    return HandOff(round_, pinned[0].with_debate) if all_jobs()[round_.format].reviews else None


def live_links(viewer: Viewer, round_id: str) -> list[LiveLink]:
    heads = check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        found = links.find(connection, spec_id=heads[round_id].spec.id)
        earlier = tokens.of_rounds(connection, SHARE, heads)
    return [
        *(
            LiveLink(
                tokens.hashed(link.token),
                link.token,
                link.name,
                link.created,
                link.round_id,
                link.sequence,
                link.with_debate,
            )
            for link in found
        ),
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
            if link.round_id and link.with_debate:
                return Shared(link.round_id, whole_spec=True, until=link.sequence)
            for spec in specs.find(connection, id=link.spec_id) if not link.round_id else ():
                return Shared(spec.last_round, whole_spec=True)
        if (grant := tokens.find(connection, SHARE, token)) and grant.round_id:
            return Shared(grant.round_id, whole_spec=False)
    raise NotFound(GONE)


def shared_log(viewer: Viewer, token: str, sequence: int = 0) -> list[ev.Entry]:
    """What a link shows of its round's log after `sequence`."""
    target, holder = shared(viewer, token), replace(viewer, share=token)
    read.state(holder, target.round_id)  # A round whose server has died must not show as running.
    entries = read.entries_since(holder, target.round_id, 0 if target.until else sequence)
    if target.until:
        entries = [entry for entry in _until(entries, target.until) if entry.sequence > sequence]
    round_ = read.state(holder, target.round_id).round
    return [
        entry._replace(event=event) for entry in entries if (event := shown(entry.event, round_, target.whole_spec))
    ]


def _until(entries: Sequence[ev.Entry], last: int) -> Iterator[ev.Entry]:
    """A debate that was going on when she shared it is shown to its end."""
    running = True
    for entry in entries:
        if entry.sequence > last and not running:
            return
        running = isinstance(entry.event, ev.RoundResumed) or (running and not isinstance(entry.event, ev.RoundEnded))
        yield entry


def copy_of(viewer: Viewer, token: str) -> str | None:
    """The latest round of the copy that she last branched from this link's spec."""
    source = read.state(replace(viewer, share=token), shared(viewer, token).round_id).round.spec_id
    return next((past.id for past in read.history(viewer) if past.spec_id.startswith(_stem(viewer, source))), None)


def branch(viewer: Viewer, token: str) -> str:
    """Copy a shared round into her history, to decide on and go on from. Asking twice makes one copy."""
    entries = shared_log(viewer, token)
    round_ = fold(entries)
    if round_.status == "running" or round_.speaking:
        raise Refused("Somebody is still speaking in this round. Branch it when they have finished.")
    round_id = f"{_stem(viewer, round_.spec_id)}{round_.number}x{round_.sequence}"
    first_draft = read.first_draft(replace(viewer, share=token), round_.id)
    left_behind = {*round_.files, "origin"}  # Its origin is a card of the sender's.
    changes = {
        "id": round_id,
        "spec_id": round_id,
        "parent": None,
        "files": {},
        "pictures": 0,
        "own_key": round_.source.calls_a_model and bool(viewer.api_key),
        "inputs": {name: value for name, value in round_.inputs.items() if name not in left_behind},
    }
    with viewer.app.database.writing() as connection:
        if specs.add(connection, specs.Spec(round_id, viewer.owner, "", round_id, None, None), first_draft):
            add_copy(connection, [entry._replace(event=_as_hers(entry.event, changes)) for entry in entries])
        return specs.find(connection, id=round_id)[0].last_round


def _stem(viewer: Viewer, source: str) -> str:
    return hashlib.sha256(f"{viewer.owner} {source}".encode()).hexdigest()[:12]


def _as_hers(event: ev.Event, changes: Mapping[str, object]) -> ev.Event:
    """The copy has cost her nothing."""
    if isinstance(event, ev.RoundStarted):
        return event.but(setup=event.setup.but(**changes))
    return event.but(usage=Usage(), cost_usd=0) if isinstance(event, ev.TurnEnded) else event
