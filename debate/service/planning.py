"""From a request to the set-up of its round, and what that will cost. Nothing here writes."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from debate.core.events import Setup
from debate.core.round import Round
from debate.core.sources import BackendName
from debate.core.spec import checked, checked_note, title_of
from debate.core.turns import Estimate
from debate.engine.floor import estimates
from debate.errors import NotFound, Refused
from debate.exports.clean_copy import ASSUMED
from debate.jobs import all_jobs
from debate.jobs.job import Job
from debate.jobs.request import Request
from debate.replies import next_round
from debate.service import attached, read, related, reviewers
from debate.service.access import check
from debate.service.app import DEMO_ONLY, Viewer, backend_for
from debate.text.words import shortened, storable

_TYPICAL_OUTPUT_TOKENS = 3000


class Forecast(NamedTuple):
    likely_usd: float
    most_usd: float
    """What is reserved before it starts."""
    further_usd: float
    """What arguing on would add to the likely cost."""


def jobs(viewer: Viewer) -> dict[str, Job]:
    """Those that the host has left on."""
    return {name: job for name, job in all_jobs().items() if name not in viewer.app.settings.jobs_off}


def forecast(viewer: Viewer, request: Request) -> Forecast:
    request = prepared(viewer, request)
    setup = setup_of(viewer, request, earlier_rounds(viewer, request))
    job = all_jobs()[setup.format]
    steps = job.plan(setup)
    costs = estimates(backend_for(viewer, setup), steps)
    most = sum(costs[step.key].most_usd for step in steps if not step.brief.closing)
    return Forecast(_likely(costs), most, _likely(estimates(backend_for(viewer, setup), job.further(setup))))


def _likely(costs: dict[str, Estimate]) -> float:
    return sum(cost.but(max_tokens=min(cost.max_tokens, _TYPICAL_OUTPUT_TOKENS)).most_usd for cost in costs.values())


def job_named(viewer: Viewer, name: str) -> Job:
    if name not in jobs(viewer):
        raise Refused(f"The job “{name}” is switched off on this server.")
    return jobs(viewer)[name]


def prepared(viewer: Viewer, request: Request) -> Request:
    """The request as it will run, or a refusal."""
    if viewer.demo_only and request.stand_in != "demo":
        raise Refused(DEMO_ONLY)
    job = job_named(viewer, request.job)
    checklist = not request.stand_in and (request.checklist or not viewer.has_model)
    if job.needs_model and (checklist or request.stand_in):
        raise Refused(f"“{job.label}” needs an AI model, and the checklist cannot stand in. Add an API key first.")
    request = replace(request, agents=request.agents or tuple(reviewers.panel(viewer)), checklist=checklist)
    request = job.prepare(request, viewer.app.settings)
    spec = checked(request.spec.replace(ASSUMED, "") if request.after else request.spec)  # Our own marks come back.
    if not request.agents:
        raise Refused("No reviewer is switched on. Switch one on under Reviewers.")
    if checklist and not any(viewer.app.checklist.has_rules_for(agent) for agent in request.agents):
        raise Refused(f"{request.agents[0].name} needs an AI model: the checklist has no rules for that reviewer.")
    return replace(request, spec=spec)


def _with_pictures(viewer: Viewer, setup: Setup) -> Setup:
    """The reviewers see as many as fit under the round's cap."""
    for count in range(len(attached.pictures_in(setup.files)) if setup.source.calls_a_model else 0, 0, -1):
        costs = estimates(backend_for(viewer, setup), all_jobs()[setup.format].plan(setup.but(pictures=count)))
        if sum(cost.most_usd for cost in costs.values()) <= viewer.app.settings.round_cap_usd:
            return setup.but(pictures=count)
    return setup


def earlier_rounds(viewer: Viewer, request: Request) -> list[Round]:
    """The spec's last round and those before it, oldest first, back to the last in which every point was looked at."""
    earlier = [read.state(viewer, [*check(viewer, request.after)][-1]).round] if request.after else []
    with suppress(NotFound):
        while earlier and (parent := earlier[0].parent) and not next_round.checked_all(earlier[0]):
            earlier.insert(0, read.state(viewer, parent).round)
    return earlier


def setup_of(viewer: Viewer, request: Request, earlier: Sequence[Round]) -> Setup:
    job, spec = all_jobs()[request.job], request.spec
    backend: BackendName = request.stand_in or ("checklist" if request.checklist else "claude")
    fresh = Setup(
        id=request.id,
        spec_id=request.id,
        format=job.name,
        title=shortened(storable(request.title), 80) or title_of(spec),
        spec=spec,
        agents=request.agents,
        backend=backend,
        own_key=backend == "claude" and bool(viewer.api_key),
        inputs=request.inputs,
        background=checked_note(request.background or ""),
    )
    if earlier and (name := check(viewer, earlier[-1].id)[earlier[-1].id].spec.name):
        fresh = fresh.but(title=name)
    drafts = read.drafts(viewer, earlier[-1].id) if earlier else []
    setup = next_round.after(earlier, fresh, request.background, viewer.app.checklist.findings, drafts)
    inherited = [document.id for document in earlier[-1].related] if earlier else []
    if (
        (wanted := inherited if request.related is None else request.related)
        and job.reviews
        and setup.source.writes_edits
    ):
        fitting, left_out = related.chosen(viewer, wanted)
        setup = setup.but(related=fitting, related_left_out=left_out)
    setup = attached.with_files(setup, request, earlier[-1] if earlier else None)
    return _with_pictures(viewer, setup) if job.reviews else setup
