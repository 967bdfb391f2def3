"""Rounds, played through the service."""

from debate.jobs.request import Request
from debate.service import read, run
from tests.support import samples
from tests.support.model import Say


def play(viewer, spec=samples.SPEC, **request):
    """Run a round to its end."""
    return read.finished(viewer, run.start(viewer, Request(spec, **request)))


def go_on(viewer, round_, answer=None):
    run.resume(viewer, round_.id, answer)
    return read.finished(viewer, round_.id)


def hold(model, who=samples.QA, text=samples.QA_REPLY, at=60):
    """A reviewer that stops in the middle of its reply until it is released."""
    return model.answer(who, Say(text, hold_at=at))
