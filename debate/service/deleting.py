"""Removing what she has stored."""

from debate.engine.leases import cut_short
from debate.service.access import changing
from debate.service.wiring import Viewer
from debate.store import queries, runs


def delete_round(viewer: Viewer, round_id: str) -> None:
    with changing(viewer, round_id) as opened:
        running = runs.find(opened.connection, round_id=round_id)
        for run in running:
            cut_short(opened, run, "stopped")
        queries.remove(opened.connection, round_id)
    for run in running:
        viewer.app.runner.cancel(run.token)
    viewer.app.database.scrub()
