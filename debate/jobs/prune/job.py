"""Cutting scope: every requirement is tested for necessity."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Setup
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.jobs.briefs import MODERATOR
from debate.jobs.job import Job
from debate.jobs.prune.candidates import HOW_TO_ANSWER, Candidates, Inventory, check_inventory, corrected
from debate.jobs.prune.exports import describe, ledger_frame
from debate.jobs.prune.ledger import (
    LISTING,
    Assessment,
    Ruling,
    check_calls,
    check_ruling,
    conclusion,
    listed_in,
)
from debate.jobs.request import Request
from debate.settings import Settings

_prompt = prompts_of(__package__)
_LEDGER = "ledger/moderator"


async def prune(floor: Floor) -> None:
    """She settles the list first. Then each agent tests every candidate, blind, and the moderator writes the ledger."""
    round_ = floor.round
    await floor.speak(LISTING, _listing(round_), partial(check_inventory, round_.spec))
    if not (listed := listed_in(floor.round)):
        return
    candidates = await _her_list(floor, listed)
    tests = _tests(round_, candidates)
    advice = await floor.together(tests, dict.fromkeys(tests, partial(check_calls, candidates)))
    if not all(turn.done for turn in advice):
        return  # Nothing is cut without hearing whoever might have defended it.
    ruled = await floor.speak(_LEDGER, _ledger(round_, candidates, advice), partial(check_ruling, candidates))
    if ruled.done:
        await floor.conclude(conclusion(candidates, advice, ruled))


async def _her_list(floor: Floor, listed: Candidates) -> Candidates:
    """An answer that cannot be read changes nothing, and she is asked again."""
    problem, attempts = "", count(1)
    while True:
        question = f"{problem}Is this list of requirements right, and which are confirmed? {HOW_TO_ANSWER}"
        answer = await floor.ask(f"list-{next(attempts)}", question)
        try:
            return corrected(listed, answer)
        except ValueError as error:
            problem = f"{error} Nothing was changed. "


def _listing(setup: Setup) -> Brief:
    return Brief(_prompt("list"), MODERATOR, setup.spec, shape=Inventory)


def _brief(
    instructions: str, agent: Agent, shape: type[BaseModel], setup: Setup, candidates: Candidates | None
) -> Brief:
    items = candidates.items if candidates else ()
    lines = (
        f"{candidate.line}\n{f'Quote: {candidate.quote}' if candidate.quote else 'Added by the author.'}"
        for candidate in items
    )
    material = {"background from the author": setup.briefing, "candidates": "\n\n".join(lines)}
    return Brief(instructions, agent, setup.spec, material=material, shape=shape)


def _tests(setup: Setup, candidates: Candidates | None) -> dict[str, Brief]:
    return {
        f"testing/{agent.id}": _brief(_prompt("test"), agent, Assessment, setup, candidates) for agent in setup.agents
    }


def _ledger(setup: Setup, candidates: Candidates | None, advice: Sequence[Turn] = ()) -> Brief:
    return replace(_brief(_prompt("ledger"), MODERATOR, Ruling, setup, candidates), heard=tuple(advice))


def plan(setup: Setup) -> list[Step]:
    tests = [Step(key, brief, (LISTING,)) for key, brief in _tests(setup, None).items()]
    ledger = Step(_LEDGER, _ledger(setup, None), (LISTING, *(step.key for step in tests)))
    return [Step(LISTING, _listing(setup)), *tests, ledger]


def prepare(request: Request, settings: Settings) -> Request:
    return replace(request, agents=request.agents[: settings.panel_size])


JOB = Job(
    name="prune",
    order=3,
    label="Cut scope",
    pitch="Find what the first release can do without. You say what is fixed before anyone argues.",
    run=prune,
    plan=plan,
    shapes=(Inventory, Assessment, Ruling),
    prepare=prepare,
    describe=describe,
    table=ledger_frame,
)
