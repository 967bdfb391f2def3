"""Who may read or change a round."""

from collections.abc import Iterator
from contextlib import contextmanager

from debate.errors import NotFound
from debate.service.app import Viewer
from debate.store import links, rounds, tokens
from debate.store.log import Log, locked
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
        if (head := heads.get(round_id)) and head.owner == viewer.owner:
            return heads
        if head and shared and viewer.share:
            if links.find(connection, token=viewer.share, owner=head.owner, chain=head.chain, person=""):
                return heads
            if (grant := tokens.find(connection, SHARE, viewer.share)) and grant.round_id == round_id:
                return {round_id: head}
    raise NotFound


@contextmanager
def changing(viewer: Viewer, round_id: str) -> Iterator[Log]:
    _check_form(round_id)
    with locked(viewer.app.database, round_id, viewer.owner) as log:
        if viewer.receipt and viewer.receipt in log.round.receipts:
            raise AlreadyDone
        log.receipt = viewer.receipt
        yield log


def _check_form(round_id: str) -> None:
    if not (round_id.isascii() and round_id.isalnum()):
        raise NotFound
