"""The life of a round: starting, steering, stopping and resuming it."""

from collections.abc import Sequence

from debate.core.events import (
    Answered,
    Asked,
    Noted,
    PointsAdded,
    Question,
    RequestChanged,
    RoundEnded,
    RoundResumed,
    Setup,
)
from debate.core.round import Origin
from debate.core.spec import LONGEST_SPEC, checked_note
from debate.engine import leases
from debate.engine.floor import Floor, Step, Terms
from debate.engine.runner import Script
from debate.errors import Refused
from debate.jobs import all_jobs
from debate.jobs.request import Request
from debate.service import attached, memory, planning
from debate.service.access import changing, changing_only, check
from debate.service.app import Viewer, backend_for
from debate.service.listeners import announce
from debate.store import log, specs

_FIRST_PASTE = Question(key="paste 1", text="Paste your chatbot’s reply.")


def start(viewer: Viewer, request: Request) -> str:
    """Return the round's id at once; it runs in the background. It follows its spec's last round, and stops that."""
    request = planning.prepared(viewer, request)
    job, earlier = all_jobs()[request.job], planning.earlier_rounds(viewer, request)
    if earlier and earlier[-1].id == request.id:
        return request.id
    setup, floor = planning.setup_of(viewer, request, earlier), None
    spec = None if earlier else _new_spec(viewer, request, setup)
    viewer.app.runner.interrupt_lapsed()
    with viewer.app.database.writing() as connection:  # One transaction, so that a refusal stops nothing.
        if spec:
            is_new = specs.add(connection, spec, setup.spec)
        else:
            parent = log.Log(connection, specs.lock(connection, earlier[-1].id, viewer.owner).last_round)
            if is_new := parent.round_id == earlier[-1].id:
                viewer.app.runner.stop(parent)
                if parent.round.sequence != earlier[-1].sequence:
                    setup = planning.setup_of(viewer, request, [*earlier[:-1], parent.round])
            elif parent.round_id != setup.id:
                raise Refused("Another round of this spec has just been started. Open it under History.")
        if is_new:
            specs.add_files(connection, setup.spec_id, request.files)
            floor = _begin(viewer, log.create(connection, setup), request)
    if floor:
        viewer.app.runner.start(floor, job.run)
    check(viewer, setup.id)
    return setup.id


def _new_spec(viewer: Viewer, request: Request, setup: Setup) -> specs.Spec:
    home = point_id = None
    if setup.inputs.get("origin"):
        origin = Origin.model_validate(setup.inputs["origin"])
        home, point_id = check(viewer, origin.round)[origin.round].spec.id, origin.observation
    name = setup.title if request.stand_in == "demo" else ""
    return specs.Spec(setup.spec_id, viewer.owner, name, setup.id, home, point_id)


def _begin(viewer: Viewer, opened: log.Log, request: Request) -> Floor | None:
    job = all_jobs()[request.job]
    if job.reviews and (comments := tuple(attached.points_of(opened.round, request.comments))):
        opened.append(PointsAdded(points=comments))
    if opened.round.source.needs_paste:
        opened.append(Asked(question=_FIRST_PASTE), RoundEnded(status="waiting"))
        return None
    return open_floor(viewer, opened, job.plan(opened.round))


def resume(viewer: Viewer, round_id: str, answer: str | None = None) -> None:
    """Go on from wherever it ended. Turns that finished are not paid for again."""
    check(viewer, round_id)
    viewer.app.runner.interrupt_lapsed()
    with changing_only(viewer, round_id) as opened:
        round_ = opened.round
        if answer is not None and not round_.question:
            raise Refused("This round is not waiting for an answer.")
        if not round_.resumable:
            return
        job = planning.job_named(viewer, round_.format)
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
        if opened.round_id == round_id:  # Starting a later round has stopped it already.
            viewer.app.runner.stop(opened)
            waiting = [state for state in opened.round.requests.values() if state.status == "waiting"]
            opened.append(*(state.but(status="stopped") for state in waiting))


def steer(viewer: Viewer, round_id: str, note: str) -> None:
    """Every turn that starts from now on receives the note."""
    with changing(viewer, round_id) as opened:
        if note := checked_note(note):
            opened.append(Noted(text=note))


def side_request(viewer: Viewer, opened: log.Log, name: str, steps: Sequence[Step], script: Script) -> None:
    """Run `script` beside the round, under the same caps, once the caller's transaction has committed."""
    floor = open_floor(viewer, opened, steps, aside=name)

    def begin() -> None:
        floor.round = opened.round
        viewer.app.runner.start(floor, script)

    opened.after_commit(begin)


def open_floor(viewer: Viewer, opened: log.Log, steps: Sequence[Step], aside: str = "") -> Floor:
    """Take the lease and reserve the steps. A refusal undoes the whole transaction."""
    app = viewer.app
    floor: Floor
    terms = Terms(lambda: backend_for(viewer, floor.round), lambda: app.settings, lambda: memory.recall(viewer).text)
    lease = leases.take(opened, viewer.owner, app.settings, bool(viewer.api_key), aside)
    if aside:
        opened.append(RequestChanged(name=aside, status="running"))
    floor = Floor(app.runner.live, terms, lease, opened.round)
    floor.reserve(opened, lease, steps)
    return floor
