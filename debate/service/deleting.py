"""Removing what she has stored."""

from collections.abc import Iterable
from contextlib import suppress

from debate.core.errors import NotFound
from debate.engine.leases import cut_short
from debate.service.access import check
from debate.service.wiring import App, Viewer
from debate.store import log, preferences, queries, runs, secrets


def delete_round(viewer: Viewer, round_id: str) -> None:
    check(viewer, round_id)
    _erase(viewer.app, [round_id])


def delete_chain(viewer: Viewer, round_id: str) -> None:
    """Every round of this round's spec, earlier and later."""
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        chain = queries.summaries(connection, viewer.owner, log.load(connection, round_id).chain)
    _erase(viewer.app, [each.id for each in chain])


def delete_everything(viewer: Viewer) -> None:
    """Her rounds, reviewers, share links and recovery code."""
    preferences.forget(viewer.app.database, viewer.owner)
    with viewer.app.database.writing() as connection:
        secrets.revoke(connection, owner=viewer.owner)
        hers = queries.summaries(connection, viewer.owner)
    _erase(viewer.app, [each.id for each in hers])


def _erase(app: App, round_ids: Iterable[str]) -> None:
    for round_id in round_ids:
        with suppress(NotFound):
            with log.locked(app.database, round_id) as opened:
                running = runs.find(opened.connection, round_id=round_id)
                for run in running:
                    cut_short(opened, run, "stopped")
                queries.remove(opened.connection, round_id)
            for run in running:
                app.runner.cancel(run.token)
    app.database.scrub()
