"""The independent panel: a blind opening, the chair's ranking, and a rebuttal only when it pays."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.events import Decided, Setup
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.spec import checked_note
from debate.engine.floor import Floor, Step, variant
from debate.jobs import chair
from debate.jobs.briefs import review_brief
from debate.jobs.job import Job
from debate.jobs.panel.disputes import Dispute, account_of, check_rebuttal
from debate.jobs.panel.exports import result_of
from debate.jobs.panel.meeting import Meeting, Terms, terms_of
from debate.jobs.panel.shapes import Rebuttal, Summary
from debate.jobs.panel.verdict import CHOICE, CLOSING, asked_in, conclusion, conclusion_without_ai
from debate.jobs.ranking import to_rank
from debate.jobs.request import Request
from debate.replies.grammar import as_reply
from debate.settings import Settings

_prompt = prompts_of(__package__)
_CHAIR_TOKENS = 15_000
"""So that a long spec's rebuttal and second summary fit the default cap."""


async def panel(floor: Floor) -> None:
    """All open blind, and the chair ranks. Disagreements worth it are argued out, and her own choice waits for her."""
    meeting = Meeting(terms=terms_of(floor.round), turns=tuple(await floor.together(_openings(floor.round))))
    if not meeting.points and not any(turn.done for turn in meeting.turns):
        return
    if not floor.round.source.judges:
        await floor.conclude(conclusion_without_ai(_verdict_key(meeting), floor.round, meeting))
        return
    meeting = await _sum_up(floor, _summary_seat(0), meeting)
    while meeting.rebuttal_due:
        meeting = await _rebut(floor, meeting)
        meeting = await _sum_up(floor, _summary_seat(meeting.rebuttals), meeting)
    if (choice := meeting.choice) and not meeting.missing:
        answer = await floor.ask(CHOICE, choice.question, choice.choices)
        await _sum_up(floor, CLOSING, meeting.answered(answer))


async def _sum_up(floor: Floor, seat: str, meeting: Meeting) -> Meeting:
    points = to_rank(floor.round)
    brief = _chair_brief(floor.round, meeting, points)
    turn = await floor.speak(_key(seat, meeting), brief, partial(meeting.check, points))
    meeting = meeting.summed_up(turn)
    if turn.done:
        await floor.conclude(partial(conclusion, _verdict_key(meeting), meeting, await floor.documents()))
    return meeting


async def _rebut(floor: Floor, meeting: Meeting) -> Meeting:
    """A rebuttal starts only if the summary after it can be paid for too."""
    *steps, summary = _rebuttal_steps(floor.round, meeting)
    if not all((turn := floor.round.turn(step.key)) and turn.done for step in steps):
        await floor.plan([*steps, summary])
    checks = {step.key: partial(check_rebuttal, meeting.open_disputes, step.brief.agent.id) for step in steps}
    return meeting.rebutted(await floor.together({step.key: step.brief for step in steps}, checks))


def _rebuttal_steps(setup: Setup, meeting: Meeting) -> list[Step]:
    number, summed_up = meeting.rebuttals + 1, tuple(turn.key for turn in meeting.turns[-1:])
    steps = [
        Step(_key(f"rebuttal-{number}/{agent.id}", meeting), _rebuttal_brief(setup, agent, meeting), summed_up)
        for agent in setup.agents
    ]
    return [*steps, Step(_summary_seat(number), _chair_brief(setup, meeting), tuple(step.key for step in steps))]


def _summary_seat(rebuttals: int) -> str:
    """Stored rounds name the chair's seat so."""
    return f"summary-{rebuttals + 1}/moderator" if rebuttals else "summary/moderator"


def _key(seat: str, meeting: Meeting) -> str:
    """Of a failed turn only its points are heard, so failing again in other words redoes nothing."""
    heard = (turn if turn.done else turn.but(text=str(len(turn.observations))) for turn in meeting.turns)
    return variant(seat, heard)


def _verdict_key(meeting: Meeting) -> str:
    return variant(f"verdict/{len(meeting.turns)}", [turn for turn in meeting.turns if turn.done])


def _from_author(setup: Setup) -> dict[str, str]:
    return {BACKGROUND: setup.background, "question from the author": terms_of(setup).question}


def _openings(setup: Setup) -> dict[str, Brief]:
    briefs = {f"opening/{agent.id}": review_brief(_prompt("opening"), setup, agent) for agent in setup.agents}
    return {key: replace(brief, material=brief.material | _from_author(setup)) for key, brief in briefs.items()}


def _disagreements(setup: Setup, disputes: Sequence[Dispute]) -> str:
    lines = []
    for dispute in disputes:
        lines += [f"Disagreement {dispute.number} ({', '.join(dispute.points)}): {dispute.topic}"]
        lines += account_of(dispute, setup.agents)
    return "\n".join(lines)


def _chair_brief(setup: Setup, meeting: Meeting, points: Sequence[Observation] = ()) -> Brief:
    """The openings reach the chair as the points to rank, so it hears only its last summary and what followed."""
    brief = chair.brief(setup, points, meeting.turns)
    remarks = (f"{turn.agent.name}: {turn.remarks}" for turn in meeting.turns if turn.done and turn.remarks)
    material = _from_author(setup) | {
        "what the reviewers said beside their points": "\n".join(remarks),
        "disagreements": _disagreements(setup, meeting.disputes),
        "answer from the author": f"{meeting.asked.question}\n{meeting.answer}" if meeting.asked else "",
    }
    last = max((at for at, turn in enumerate(meeting.turns) if turn.phase.startswith("summary")), default=None)
    return replace(
        brief,
        instructions=f"{brief.instructions}\n\n{_prompt('summary')}",
        heard=meeting.turns[last:] if last else (),
        material=brief.material | material,
        shape=Summary,
        closing=False,
        max_tokens=min(brief.max_tokens, _CHAIR_TOKENS),
    )


def _rebuttal_brief(setup: Setup, agent: Agent, meeting: Meeting) -> Brief:
    contested = [meeting.points[name] for dispute in meeting.open_disputes for name in dispute.points]
    material = _from_author(setup) | {
        "contested points": "\n\n".join(f"{point.id} ({point.agent_name}) {as_reply(point)}" for point in contested),
        "disagreements": _disagreements(setup, meeting.open_disputes),
    }
    return Brief(_prompt("rebuttal"), agent, setup.spec, material=material, shape=Rebuttal, max_tokens=8000)


def plan(setup: Setup) -> list[Step]:
    steps = [Step(key, brief) for key, brief in _openings(setup).items()]
    if not setup.source.judges:
        return steps
    brief = _chair_brief(setup, Meeting(terms=terms_of(setup)))
    return [*steps, Step(_summary_seat(0), brief, tuple(step.key for step in steps))]


def further(setup: Setup) -> list[Step]:
    terms = terms_of(setup)
    meetings = (
        Meeting(terms=terms, rebuttals=held) for held in range(0 if not setup.source.judges else terms.rebuttals)
    )
    return [step for meeting in meetings for step in _rebuttal_steps(setup, meeting)]


def on_answer(round_: Round, answer: str) -> Decided | None:
    """Picked or typed, her answer decides its card, so that she is not asked twice."""
    if not (asked := asked_in(round_)):
        return None
    return Decided(observation=asked.point, kind="accept" if answer in asked.choices else "answer", text=answer)


def prepare(request: Request, settings: Settings) -> Request:
    terms = Terms(
        question=checked_note(str(request.inputs.get("question") or "")),
        rebuttals=settings.rebuttals,
        minor_conflicts=settings.minor_conflicts,
        left_out=tuple(agent.name for agent in request.agents[settings.panel_size :]),
    )
    return replace(request, agents=request.agents[: settings.panel_size], inputs=terms.model_dump(mode="json"))


JOB = Job(
    name="panel",
    order=1,
    label="Independent panel",
    pitch="Reviewers read your spec without seeing each other. A chair ranks what they find.",
    run=panel,
    plan=plan,
    further=further,
    on_answer=on_answer,
    shapes=(Summary, Rebuttal),
    prepare=prepare,
    needs_model=False,
    reviews=True,
    blind=True,
    result=result_of,
)
