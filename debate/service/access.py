"""Who may read or change a round."""

from collections.abc import Iterator
from contextlib import contextmanager

from debate.errors import NotFound, Refused
from debate.service.app import Viewer
from debate.store import links, log, rounds, specs, tokens
from debate.store.log import Log
from debate.store.rounds import Head

SHARE = "share"
"""The kind of token by which format 1 linked to one round."""


class AlreadyDone(Exception):
    """The round has this viewer's receipt."""


def check(viewer: Viewer, round_id: str, shared: bool = False) -> dict[str, Head]:
    """The rounds of this round's spec that the viewer may read, oldest first.

    Refuses all but the owner and, if `shared`, whoever holds a live link to the spec or to this round.
    """
    _check_form(round_id)
    with viewer.app.database.reading() as connection:
        heads = rounds.heads(connection, round_id)
        if (head := heads.get(round_id)) and head.spec.owner == viewer.owner:
            return heads
        if head and shared and viewer.share:
            for link in links.find(connection, token=viewer.share, spec_id=head.spec.id, person=""):
                if link.with_debate and link.round_id in ("", round_id):
                    return {round_id: head} if link.round_id else heads
            if (grant := tokens.find(connection, SHARE, viewer.share)) and grant.round_id == round_id:
                return {round_id: head}
    raise NotFound


@contextmanager
def changing(viewer: Viewer, round_id: str) -> Iterator[Log]:
    """The one door for writes: lock this round's spec, and open the log of the spec's last round."""
    _check_form(round_id)
    with viewer.app.database.writing() as connection:
        opened = log.Log(connection, specs.lock(connection, round_id, viewer.owner).last_round)
        if viewer.receipt:
            named = opened.round if opened.round_id == round_id else log.load(connection, round_id)
            if viewer.receipt in opened.round.receipts or viewer.receipt in named.receipts:
                raise AlreadyDone
        opened.receipt = viewer.receipt
        yield opened


@contextmanager
def changing_only(viewer: Viewer, round_id: str) -> Iterator[Log]:
    """For what would mean something else in a later round, such as Stop, or switching off an edit."""
    with changing(viewer, round_id) as opened:
        if opened.round_id != round_id:
            raise Refused("This spec has a later round now, so this is not saved. Make the change there.")
        yield opened


def _check_form(round_id: str) -> None:
    if not (round_id.isascii() and round_id.isalnum()):
        raise NotFound
