"""Starting, steering, stopping and resuming rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from debate.core.events import Answered, Noted, RoundResumed, Setup
from debate.core.round import Round
from debate.core.spec import LONGEST_SPEC, checked, checked_note, title_of
from debate.engine import leases
from debate.engine.floor import Floor, Step, estimates
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.jobs.job import Job
from debate.jobs.request import Request
from debate.replies import next_round
from debate.service import read, reviewers
from debate.service.access import changing, check
from debate.service.app import Viewer, backend_for
from debate.store import log
from debate.store.leases import Lease, find
from debate.text.words import shortened, storable

_TYPICAL_OUTPUT_TOKENS = 3000


class Forecast(NamedTuple):
    likely_usd: float
    most_usd: float
    """What is reserved before it starts."""


def jobs(viewer: Viewer) -> dict[str, Job]:
    """Those that the host has left on."""
    return {name: job for name, job in all_jobs().items() if name not in viewer.app.settings.jobs_off}


def start(viewer: Viewer, request: Request) -> str:
    """Returns the round's id at once; it runs in the background. An earlier round that it follows is stopped."""
    request = _prepared(viewer, request)
    fresh, earlier = _setup(viewer, request), _since_last_check(viewer, request.after)
    setup, job = (
        next_round.after(earlier, fresh, request.background, viewer.app.checklist.findings),
        all_jobs()[fresh.format],
    )
    viewer.app.runner.interrupt_lapsed()
    stopped = []
    with viewer.app.database.writing() as connection:  # One transaction, so that a refusal stops nothing.
        if earlier and earlier[-1].status == "running":
            parent = log.Log(connection, earlier[-1].id)
            stopped = _cut_short(parent)
            setup = next_round.after(
                [*earlier[:-1], parent.round], fresh, request.background, viewer.app.checklist.findings
            )
        opened = log.create(connection, viewer.owner, setup, request.files)
        floor = opened and open_floor(viewer, opened, job.plan(setup))
    for lease in stopped:
        viewer.app.runner.cancel(lease.token)
    if floor:
        viewer.app.runner.start(floor, job.run)
    check(viewer, setup.id)
    return setup.id


def forecast(viewer: Viewer, request: Request) -> Forecast:
    """What the turns that a request is sure to need would cost."""
    request = _prepared(viewer, request)
    earlier = _since_last_check(viewer, request.after)
    setup = next_round.after(earlier, _setup(viewer, request), request.background, viewer.app.checklist.findings)
    steps = all_jobs()[setup.format].plan(setup)
    costs = estimates(backend_for(viewer, setup), steps)
    likely = (cost.but(max_tokens=min(cost.max_tokens, _TYPICAL_OUTPUT_TOKENS)).most_usd for cost in costs.values())
    return Forecast(sum(likely), sum(costs[step.key].most_usd for step in steps if not step.brief.closing))


def resume(viewer: Viewer, round_id: str, answer: str | None = None) -> None:
    """Go on from wherever it ended. Turns that finished are not paid for again."""
    check(viewer, round_id)
    viewer.app.runner.interrupt_lapsed()
    with changing(viewer, round_id) as opened:
        round_ = opened.round
        if answer is not None and not round_.question:
            raise Refused("This round is not waiting for an answer.")
        if not round_.resumable:
            return
        job = _job(viewer, round_.format)
        if round_.format_version > job.version:
            raise Refused("A newer Spec Debate started this round. Upgrade to go on with it.")
        if round_.question:
            if not (answer := checked_note(answer or "", longest=LONGEST_SPEC)):
                raise Refused(f"This round is waiting for your answer: {round_.question.text}")
            opened.append(Answered(key=round_.question.key, text=answer))
        opened.append(RoundResumed())
        floor = open_floor(viewer, opened, job.plan(round_))
    viewer.app.runner.start(floor, job.run)


def stop(viewer: Viewer, round_id: str) -> None:
    """Ends the round and anything running beside it, wherever they run."""
    with changing(viewer, round_id) as opened:
        stopped = _cut_short(opened)
    for lease in stopped:
        viewer.app.runner.cancel(lease.token)


def _cut_short(opened: log.Log) -> list[Lease]:
    running = find(opened.connection, round_id=opened.round_id)
    for lease in running:
        leases.cut_short(opened, lease, "stopped")
    return running


def steer(viewer: Viewer, round_id: str, note: str) -> None:
    """Every turn that starts from now on receives the note."""
    with changing(viewer, round_id) as opened:
        if note := checked_note(note):
            opened.append(Noted(text=note))


def open_floor(viewer: Viewer, opened: log.Log, steps: Sequence[Step], aside: str = "") -> Floor:
    """Take the lease and reserve the steps. A refusal undoes the whole transaction."""
    app, round_ = viewer.app, opened.round
    backend = backend_for(viewer, round_)
    lease = leases.take(opened, app.settings, round_.own_key, aside)
    floor = Floor(app.runner.live, backend, lease, round_, app.settings.month_cap_usd)
    floor.reserve(opened, lease, steps)
    return floor


def _job(viewer: Viewer, name: str) -> Job:
    if name not in jobs(viewer):
        raise Refused(f"The job “{name}” is switched off on this server.")
    return jobs(viewer)[name]


def _prepared(viewer: Viewer, request: Request) -> Request:
    """The request as it will run, or a refusal."""
    if request.after:
        check(viewer, request.after)
    job = _job(viewer, request.job)
    checklist = request.checklist or not viewer.has_model
    if job.needs_model and checklist:
        raise Refused(f"“{job.label}” needs an AI model, and the checklist cannot stand in. Add an API key first.")
    request = replace(request, agents=request.agents or tuple(reviewers.panel(viewer)), checklist=checklist)
    request = job.prepare(request, viewer.app.settings)
    spec = checked(request.spec)
    if not request.agents:
        raise Refused("No reviewer is switched on. Switch one on under Reviewers.")
    if checklist and not any(viewer.app.checklist.has_rules_for(agent) for agent in request.agents):
        raise Refused(f"{request.agents[0].name} needs an AI model: the checklist has no rules for that reviewer.")
    return replace(request, spec=spec)


def _since_last_check(viewer: Viewer, round_id: str | None) -> list[Round]:
    """A round and those before it, oldest first, back to the last in which every point was looked at."""
    rounds = [read.open_round(viewer, round_id)] if round_id else []
    with suppress(NotFound):
        while rounds and (parent := rounds[0].parent) and not next_round.checked_all(rounds[0]):
            rounds.insert(0, read.open_round(viewer, parent))
    return rounds


def _setup(viewer: Viewer, request: Request) -> Setup:
    """As a first round."""
    job, spec = all_jobs()[request.job], request.spec
    return Setup(
        id=request.id,
        chain=request.id,
        format=job.name,
        format_version=job.version,
        title=shortened(storable(request.title), 80) or title_of(spec),
        spec=spec,
        agents=request.agents,
        backend="checklist" if request.checklist else "claude",
        own_key=not request.checklist and bool(viewer.api_key),
        cap_usd=viewer.app.settings.round_cap_usd,
        inputs=request.inputs,
        background=checked_note(request.background or ""),
    )
