"""Removing what she has stored."""

from debate.engine.retention import erase
from debate.jobs import all_jobs
from debate.service import memory
from debate.service.access import check
from debate.service.app import Viewer
from debate.store import log, preferences, rounds, tokens, uploads


def delete_round(viewer: Viewer, round_id: str) -> None:
    check(viewer, round_id)
    erase(viewer.app.database, viewer.app.runner, [round_id])


def delete_chain(viewer: Viewer, round_id: str) -> None:
    """Every round of this round's spec, its remembered dismissals, and the debates on its cards, which hold it too."""
    check(viewer, round_id)
    with viewer.app.database.reading() as connection:
        chain, hers = log.load(connection, round_id).chain, rounds.summaries(connection, viewer.owner)
        # A parent, or the first round, may have been deleted since a debate was opened from it.
        sources = {chain} | {
            name for summary in hers if summary.chain == chain for name in (summary.id, summary.parent)
        }
        chains = {chain}
        for debate in (summary for summary in hers if not all_jobs()[summary.format].reviews):
            if (origin := log.load(connection, debate.id).origin) and origin.round in sources:
                chains.add(debate.chain)
    memory.forget_specs(viewer, chains)
    erase(viewer.app.database, viewer.app.runner, [summary.id for summary in hers if summary.chain in chains])


def delete_everything(viewer: Viewer) -> None:
    """The rounds, files, reviewers, notes, links and recovery code of this one history."""
    uploads.forget(viewer.app.database, viewer.owner)
    preferences.forget(viewer.app.database, viewer.owner)
    with viewer.app.database.reading() as connection:
        hers = rounds.summaries(connection, viewer.owner)
    erase(viewer.app.database, viewer.app.runner, [summary.id for summary in hers])
    # Last, so that a recovered device still reaches what is left if the database fails halfway.
    with viewer.app.database.writing() as connection:
        tokens.revoke(connection, owner=viewer.owner)
