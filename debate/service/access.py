"""Who may read or change a round."""

from collections.abc import Iterator
from contextlib import contextmanager

from debate.errors import NotFound
from debate.service.app import Viewer
from debate.store import rounds, tokens
from debate.store.log import Log, locked

SHARE = "share"


def check(viewer: Viewer, round_id: str, shared: bool = False) -> rounds.Head:
    """Refuse all but the owner and, if `shared`, whoever holds a live link to this round."""
    if not (round_id.isascii() and round_id.isalnum()):
        raise NotFound
    with viewer.app.database.reading() as connection:
        head = rounds.head(connection, round_id)
        if head and head.owner == viewer.owner:
            return head
        grant = tokens.find(connection, SHARE, viewer.share) if shared and viewer.share else None
    if head and grant and grant.round_id == round_id:
        return head
    raise NotFound


@contextmanager
def changing(viewer: Viewer, round_id: str) -> Iterator[Log]:
    check(viewer, round_id)
    with locked(viewer.app.database, round_id) as log:
        yield log
