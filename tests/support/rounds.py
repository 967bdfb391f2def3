"""Rounds, played through the service."""

from debate.core.events import RoundEnded, RoundStarted
from debate.jobs.request import Request, new_round_id
from debate.service import read, run
from debate.store import leases, specs
from debate.store.log import add_copy
from tests.support import samples
from tests.support.model import Say


def play(viewer, spec=samples.SPEC, **request):
    """Run a round to its end."""
    return read.finished(viewer, run.start(viewer, Request(spec, **request)))


def go_on(viewer, round_, answer=None):
    run.resume(viewer, round_.id, answer)
    return read.finished(viewer, round_.id)


def crashed_after(viewer, entries):
    """A new round with just this much of a log, and the lease of a server that is gone."""
    round_id = new_round_id()
    start = RoundStarted(setup=entries[0].event.setup.but(id=round_id, spec_id=round_id))
    with viewer.app.database.writing() as connection:
        specs.add(connection, specs.Spec(round_id, viewer.owner, "", round_id, None, None), start.setup.spec)
        add_copy(connection, [entries[0]._replace(event=start), *entries[1:]])
        if not isinstance(entries[-1].event, RoundEnded):
            leases.add(connection, leases.Lease(round_id, round_id, "", viewer.owner, "elsewhere 1", 0, False, {}))
    return round_id


def hold(model, who=samples.QA, text=samples.QA_REPLY, at=60):
    """A reviewer that stops in the middle of its reply until it is released."""
    return model.answer(who, Say(text, hold_at=at))
