"""Starting, steering, stopping and resuming rounds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from debate.core.events import (
    Answered,
    Asked,
    BackendName,
    Concluded,
    Marked,
    Noted,
    Question,
    RoundEnded,
    RoundResumed,
    Setup,
)
from debate.core.round import Round
from debate.core.spec import LONGEST_SPEC, checked, checked_note, title_of
from debate.core.turns import Estimate
from debate.engine import leases
from debate.engine.floor import Floor, Step, Terms, estimates
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.jobs.job import Job
from debate.jobs.request import Request
from debate.replies import next_round
from debate.service import attached, memory, read, reviewers
from debate.service.access import changing, check
from debate.service.app import DEMO_ONLY, Viewer, backend_for
from debate.service.listeners import announce
from debate.store import log, rounds
from debate.store.leases import Lease, find
from debate.text.words import shortened, storable

_TYPICAL_OUTPUT_TOKENS = 3000
_FIRST_PASTE = Question(key="paste 1", text="Paste your chatbot’s reply.")


class Forecast(NamedTuple):
    likely_usd: float
    most_usd: float
    """What is reserved before it starts."""
    further_usd: float
    """What arguing on would add to the likely cost."""


def jobs(viewer: Viewer) -> dict[str, Job]:
    """Those that the host has left on."""
    return {name: job for name, job in all_jobs().items() if name not in viewer.app.settings.jobs_off}


def start(viewer: Viewer, request: Request) -> str:
    """Returns the round's id at once; it runs in the background. It follows its spec's last round, and stops that."""
    request = _prepared(viewer, request)
    job, earlier = all_jobs()[request.job], _since_last_check(viewer, request)
    if earlier and earlier[-1].id == request.id:
        return request.id
    setup, stopped, floor = _setup(viewer, request, earlier), [], None
    viewer.app.runner.interrupt_lapsed()
    with viewer.app.database.writing() as connection:  # One transaction, so that a refusal stops nothing.
        if earlier:
            parent = log.Log(connection, earlier[-1].id)
            if rounds.latest(connection, viewer.owner, setup.chain) not in (parent.round_id, setup.id):
                raise Refused("Another round of this spec has just been started. Open it under History.")
            stopped = _cut_short(parent)
            if parent.round.sequence != earlier[-1].sequence:
                setup = _setup(viewer, request, [*earlier[:-1], parent.round])
        opened = log.create(connection, viewer.owner, setup, request.files)
        if opened and earlier:
            lasting = tuple(start for other in all_jobs().values() for start in other.card_marks)
            for name in (name for name in earlier[-1].marks if name.startswith(lasting)):
                opened.append(Marked(name=name, value=earlier[-1].marks[name]))
        if opened and job.reviews and (raised := tuple(attached.points_of(opened.round, request.comments))):
            opened.append(Concluded(key="comments", raised=raised))
        if opened and setup.backend == "chatbot":
            opened.append(Asked(question=_FIRST_PASTE), RoundEnded(status="waiting"))
        elif opened:
            floor = open_floor(viewer, opened, job.plan(opened.round))
    for lease in stopped:
        viewer.app.runner.cancel(lease.token)
    if floor:
        viewer.app.runner.start(floor, job.run)
    check(viewer, setup.id)
    return setup.id


def forecast(viewer: Viewer, request: Request) -> Forecast:
    request = _prepared(viewer, request)
    setup = _setup(viewer, request, _since_last_check(viewer, request))
    job = all_jobs()[setup.format]
    steps = job.plan(setup)
    costs = estimates(backend_for(viewer, setup), steps)
    most = sum(costs[step.key].most_usd for step in steps if not step.brief.closing)
    return Forecast(_likely(costs), most, _likely(estimates(backend_for(viewer, setup), job.further(setup))))


def _likely(costs: dict[str, Estimate]) -> float:
    return sum(cost.but(max_tokens=min(cost.max_tokens, _TYPICAL_OUTPUT_TOKENS)).most_usd for cost in costs.values())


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
        if decided := job.on_answer(round_, answer) if answer else None:
            opened.append(decided)
        opened.append(RoundResumed())
        floor = open_floor(viewer, opened, job.plan(round_))
    if decided:
        announce(floor.round.observation(decided.observation))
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
    terms = Terms(lambda: backend_for(viewer, round_), lambda: app.settings, lambda: memory.recall(viewer).text)
    lease = leases.take(opened, app.settings, bool(viewer.api_key), aside)
    floor = Floor(app.runner.live, terms, lease, round_)
    floor.reserve(opened, lease, steps)
    return floor


def _job(viewer: Viewer, name: str) -> Job:
    if name not in jobs(viewer):
        raise Refused(f"The job “{name}” is switched off on this server.")
    return jobs(viewer)[name]


def _prepared(viewer: Viewer, request: Request) -> Request:
    """The request as it will run, or a refusal."""
    if viewer.demo_only and request.stand_in != "demo":
        raise Refused(DEMO_ONLY)
    if request.after:
        request = _with_earlier_pictures(viewer, request, [*check(viewer, request.after)][-1])
    job = _job(viewer, request.job)
    checklist = not request.stand_in and (request.checklist or not viewer.has_model)
    if job.needs_model and (checklist or request.stand_in):
        raise Refused(f"“{job.label}” needs an AI model, and the checklist cannot stand in. Add an API key first.")
    request = replace(request, agents=request.agents or tuple(reviewers.panel(viewer)), checklist=checklist)
    request = job.prepare(request, viewer.app.settings)
    spec = checked(request.spec)
    if not request.agents:
        raise Refused("No reviewer is switched on. Switch one on under Reviewers.")
    if checklist and not any(viewer.app.checklist.has_rules_for(agent) for agent in request.agents):
        raise Refused(f"{request.agents[0].name} needs an AI model: the checklist has no rules for that reviewer.")
    return replace(request, spec=spec)


def _with_earlier_pictures(viewer: Viewer, request: Request, last: str) -> Request:
    """A draft that comes with no file of its own keeps them."""
    if request.files or not (count := read.state(viewer, last).round.all_pictures):
        return request
    files = read.files(viewer, last)
    return replace(request, files={name: files[name] for name in attached.pictures_in(files)}, all_pictures=count)


def _with_pictures(viewer: Viewer, setup: Setup, request: Request) -> Setup:
    """As many as fit under the round's cap."""
    setup = setup.but(all_pictures=request.all_pictures)
    for count in range(len(attached.pictures_in(request.files)) * setup.calls_a_model, 0, -1):
        costs = estimates(backend_for(viewer, setup), all_jobs()[setup.format].plan(setup.but(pictures=count)))
        if sum(cost.most_usd for cost in costs.values()) <= viewer.app.settings.round_cap_usd:
            return setup.but(pictures=count)
    return setup


def _since_last_check(viewer: Viewer, request: Request) -> list[Round]:
    """The spec's last round and those before it, oldest first, back to the last in which every point was looked at."""
    earlier = [read.state(viewer, [*check(viewer, request.after)][-1]).round] if request.after else []
    with suppress(NotFound):
        while earlier and (parent := earlier[0].parent) and not next_round.checked_all(earlier[0]):
            earlier.insert(0, read.state(viewer, parent).round)
    return earlier


def _setup(viewer: Viewer, request: Request, earlier: Sequence[Round]) -> Setup:
    job, spec = all_jobs()[request.job], request.spec
    backend: BackendName = request.stand_in or ("checklist" if request.checklist else "claude")
    fresh = Setup(
        id=request.id,
        chain=request.id,
        format=job.name,
        format_version=job.version,
        title=shortened(storable(request.title), 80) or title_of(spec),
        spec=spec,
        agents=request.agents,
        renamed=request.stand_in == "demo",
        backend=backend,
        own_key=backend == "claude" and bool(viewer.api_key),
        inputs=request.inputs,
        background=checked_note(request.background or ""),
    )
    setup = next_round.after(earlier, fresh, request.background, viewer.app.checklist.findings)
    setup = _with_pictures(viewer, setup, request) if job.reviews else setup
    # Only a review can check points, and only a review's points can be checked.
    return setup if job.reviews and earlier and all_jobs()[earlier[-1].format].reviews else setup.but(carried=())
