"""Removing what she has stored."""

from debate.engine.erasing import erase
from debate.service.access import check
from debate.service.wiring import Viewer
from debate.store import log, preferences, queries, secrets


def delete_round(viewer: Viewer, round_id: str) -> None:
    check(viewer, round_id)
    erase(viewer.app.database, viewer.app.runner, [round_id])


def delete_chain(viewer: Viewer, round_id: str) -> None:
    """Every round of this round's spec, earlier and later."""
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        chain = queries.summaries(connection, viewer.owner, log.load(connection, round_id).chain)
    erase(viewer.app.database, viewer.app.runner, [each.id for each in chain])


def delete_everything(viewer: Viewer) -> None:
    """Her rounds, reviewers, share links and recovery code."""
    preferences.forget(viewer.app.database, viewer.owner)
    with viewer.app.database.reading() as connection:
        hers = queries.summaries(connection, viewer.owner)
    erase(viewer.app.database, viewer.app.runner, [each.id for each in hers])
    # Last, so that a recovered device still reaches what is left if the database fails halfway.
    with viewer.app.database.writing() as connection:
        secrets.revoke(connection, owner=viewer.owner)
