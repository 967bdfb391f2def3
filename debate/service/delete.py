"""Removing what she has stored."""

from debate.engine.retention import erase_round, erase_specs
from debate.service import memory
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import documents, preferences, specs, tokens, uploads


def delete_round(viewer: Viewer, round_id: str) -> None:
    if len(check(viewer, round_id)) == 1:
        delete_spec(viewer, round_id)
    else:
        erase_round(viewer.app.database, viewer.app.runner, round_id, viewer.owner)


def delete_spec(viewer: Viewer, round_id: str) -> None:
    """Delete this round's spec whole, with its remembered dismissals."""
    spec_id = check(viewer, round_id)[round_id].spec.id
    memory.forget_spec(viewer, spec_id)
    erase_specs(viewer.app.database, viewer.app.runner, [spec_id])


def delete_everything(viewer: Viewer) -> None:
    """The specs, files, documents, reviewers, notes, links and recovery code of this one history."""
    database = viewer.app.database
    uploads.forget(database, viewer.owner)
    preferences.forget(database, viewer.owner)
    with database.reading() as connection:
        hers = specs.find(connection, owner=viewer.owner)
    with database.writing() as connection:
        documents.remove(connection, owner=viewer.owner)
    erase_specs(database, viewer.app.runner, [spec.id for spec in hers])
    # Last, so that a recovered device still reaches what is left if the database fails halfway.
    with database.writing() as connection:
        tokens.revoke(connection, owner=viewer.owner)
