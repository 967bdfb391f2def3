"""The independent panel: a blind opening, a moderator, and a rebuttal only when it pays."""

from dataclasses import replace
from functools import partial

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Setup
from debate.core.spec import checked_note
from debate.engine.floor import Floor, Step, variant
from debate.jobs.briefs import MODERATOR, review_brief
from debate.jobs.job import Job
from debate.jobs.panel.disputes import account_of, check_rebuttal
from debate.jobs.panel.exports import describe
from debate.jobs.panel.meeting import Meeting, Terms, terms_of
from debate.jobs.panel.shapes import FirstSummary, LaterSummary, Rebuttal
from debate.jobs.panel.verdict import blockers_of, conclusion, conclusion_without_ai
from debate.jobs.request import Request
from debate.replies.grammar import as_reply
from debate.settings import Settings

_prompt = prompts_of(__package__)
_FIRST_SUMMARY = "summary/moderator"


async def panel(floor: Floor) -> None:
    """All open blind, and the moderator sorts. Conflicts worth it are argued out, and her own choice waits for her."""
    meeting = await _open(floor)
    if not meeting.points and not any(turn.done for turn in meeting.turns):
        return
    if floor.round.by_checklist:
        await floor.conclude(conclusion_without_ai(_verdict_key(meeting), floor.round, meeting))
        return
    meeting = await _moderate(floor, _FIRST_SUMMARY, meeting)
    while meeting.rebuttal_due:
        summary = f"summary-{meeting.rebuttals + 2}/moderator"
        meeting = await _moderate(floor, summary, await _rebut(floor, meeting, summary))
    if (choice := meeting.choice) and not meeting.missing:
        answer = await floor.ask("choice", choice.question, choice.choices)
        await _moderate(floor, "closing/moderator", meeting.answered(answer))


async def _open(floor: Floor) -> Meeting:
    turns = await floor.together(_openings(floor.round))
    round_ = floor.round
    checked = tuple(round_.observation(point.id) for point in round_.carried)
    return Meeting(spec=round_.spec, terms=terms_of(round_), turns=tuple(turns), earlier=checked)


async def _moderate(floor: Floor, seat: str, meeting: Meeting) -> Meeting:
    turn = await floor.speak(_key(seat, meeting), _moderator_brief(floor.round, meeting), meeting.check)
    meeting = meeting.moderated(turn)
    if meeting.summary:
        await floor.conclude(conclusion(_verdict_key(meeting), floor.round, meeting, meeting.summary))
    return meeting


async def _rebut(floor: Floor, meeting: Meeting, summary: str) -> Meeting:
    """A rebuttal starts only if the summary after it can be paid for too."""
    round_ = floor.round
    agents = {_key(f"rebuttal-{meeting.rebuttals + 1}/{agent.id}", meeting): agent for agent in round_.agents}
    briefs = {key: _rebuttal_brief(round_, agent, meeting) for key, agent in agents.items()}
    if not all((turn := round_.turn(key)) and turn.done for key in briefs):
        after = Step(summary, _moderator_brief(round_, meeting), tuple(briefs))
        summed_up = (meeting.turns[-1].key,)
        await floor.plan([*(Step(key, brief, summed_up) for key, brief in briefs.items()), after])
    checks = {key: partial(check_rebuttal, meeting.open_disputes, agent.id) for key, agent in agents.items()}
    return meeting.rebutted(await floor.together(briefs, checks))


def _key(seat: str, meeting: Meeting) -> str:
    """Of a failed turn only its points are heard, so failing again in other words redoes nothing."""
    heard = (turn if turn.done else turn.but(text=str(len(turn.observations))) for turn in meeting.turns)
    return variant(seat, heard)


def _verdict_key(meeting: Meeting) -> str:
    return variant(f"verdict/{len(meeting.turns)}", [turn for turn in meeting.turns if turn.done])


def _from_author(setup: Setup) -> dict[str, str]:
    return {"background from the author": setup.briefing, "question from the author": terms_of(setup).question}


def _openings(setup: Setup) -> dict[str, Brief]:
    briefs = {f"opening/{agent.id}": review_brief(_prompt("opening"), setup, agent) for agent in setup.agents}
    return {key: replace(brief, material=brief.material | _from_author(setup)) for key, brief in briefs.items()}


def _conflicts(setup: Setup, meeting: Meeting, open_only: bool) -> str:
    names = {agent.id: agent.name for agent in setup.agents}
    return "\n\n".join(
        "\n".join(
            [f"Conflict {dispute.number} ({', '.join(dispute.points)}): {dispute.topic}", *account_of(dispute, names)]
        )
        for dispute in (meeting.open_disputes if open_only else meeting.disputes)
    )


def _moderator_brief(setup: Setup, meeting: Meeting) -> Brief:
    material = _from_author(setup) | {
        "points to rule on": ", ".join(meeting.points) or "None.",
        "reviewers who did not answer": ", ".join(meeting.missing),
        "conflicts": _conflicts(setup, meeting, open_only=False),
        "answer from the author": f"{meeting.asked.question}\n{meeting.answer}" if meeting.asked else "",
    }
    summaries = [turn for turn in meeting.turns if turn.agent == MODERATOR]
    heard = tuple(turn for turn in meeting.turns if turn not in summaries[:-1])
    shape = LaterSummary if meeting.summary else FirstSummary
    return Brief(_prompt("moderator"), MODERATOR, setup.spec, heard, material, earlier=meeting.earlier, shape=shape)


def _rebuttal_brief(setup: Setup, agent: Agent, meeting: Meeting) -> Brief:
    contested = [meeting.points[name] for dispute in meeting.open_disputes for name in dispute.points]
    material = _from_author(setup) | {
        "contested points": "\n\n".join(f"{point.id} ({point.agent_name}) {as_reply(point)}" for point in contested),
        "conflicts": _conflicts(setup, meeting, open_only=True),
    }
    return Brief(_prompt("rebuttal"), agent, setup.spec, material=material, shape=Rebuttal, max_tokens=8000)


def plan(setup: Setup) -> list[Step]:
    steps = [Step(key, brief) for key, brief in _openings(setup).items()]
    if setup.by_checklist:
        return steps
    brief = _moderator_brief(setup, Meeting(spec=setup.spec, terms=terms_of(setup), turns=(), earlier=setup.carried))
    return [*steps, Step(_FIRST_SUMMARY, brief, tuple(step.key for step in steps))]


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
    pitch="Reviewers read your spec without seeing each other. A moderator weighs what they find.",
    run=panel,
    plan=plan,
    prepare=prepare,
    needs_model=False,
    reviews=True,
    blind=True,
    verdict=lambda round_: round_.verdict and round_.verdict.but(blockers=blockers_of(round_)),
    describe=describe,
)
