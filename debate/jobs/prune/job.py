"""Cutting scope: every requirement is tested for necessity."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from pydantic import BaseModel

from debate.core.agents import Agent
from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.events import Setup
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.jobs.job import Job
from debate.jobs.prune.calls import Assessment, Ruling, calls_in, check_calls
from debate.jobs.prune.candidates import Candidates, corrected
from debate.jobs.prune.exports import result_of
from debate.jobs.prune.ledger import conclusion, verdict_of
from debate.jobs.prune.listing import LISTING, REST, Inventory, check_inventory, listed_in, unaccounted
from debate.jobs.request import Request
from debate.settings import Settings
from debate.text.words import as_shown, shortened

_prompt = prompts_of(__package__)
_LEDGER = "ledger/moderator"
_MODERATOR = Agent(
    id="moderator",
    name="Moderator",
    role="moderator",
    color="#8b5cf6",
    description="Weighs what the reviewers said, and writes the ledger",
    prompt="You are the panel's moderator. You have no stake of your own.",
)


async def prune(floor: Floor) -> None:
    """She settles the list first. Then each agent tests every candidate, blind, and the moderator writes the ledger."""
    round_ = floor.round
    if not (listed := await _draw_up(floor)):
        return
    candidates = await _her_list(floor, listed)
    tests, check = _tests(round_, candidates), partial(check_calls, candidates, ())
    tested = await floor.together(tests, dict.fromkeys(tests, check))
    advice = [await _with_the_rest(floor, candidates, tests[turn.key], turn) for turn in tested]
    heard = [turn for turns in advice for turn in turns]
    if not all(turn.done for turn in heard):
        return  # Nothing is cut without hearing whoever might have defended it.
    brief = _ledger(round_, candidates, heard)
    ruled = await _with_the_rest(floor, candidates, brief, await floor.speak(_LEDGER, brief, check))
    if ruled[-1].done:
        await floor.conclude(conclusion(round_, candidates, advice, ruled))


async def _draw_up(floor: Floor) -> Candidates | None:
    spec = floor.round.spec
    turn = await floor.speak(LISTING, _listing(floor.round), partial(check_inventory, spec, ()))
    if turn.done and not listed_in(floor.round):
        said = [turn.parsed(Inventory)]
        brief = _asking_again(_listing(floor.round, said), turn, "The sentences to account for, listed above.")
        await floor.speak(LISTING + REST, brief, partial(check_inventory, spec, said))
    return listed_in(floor.round)


async def _with_the_rest(floor: Floor, candidates: Candidates, brief: Brief, turn: Turn) -> list[Turn]:
    if not turn.done:
        return [turn]
    said = [turn.parsed(Assessment)]
    if not (missing := [candidate.line for candidate in candidates.items if candidate.number not in calls_in(said)]):
        return [turn]
    brief = _asking_again(brief, turn, "\n".join(missing))
    return [turn, await floor.speak(turn.key + REST, brief, partial(check_calls, candidates, said))]


def _asking_again(brief: Brief, turn: Turn, missing: str) -> Brief:
    instructions, material = f"{brief.instructions}\n\n{_prompt('rest')}", brief.material | {"still missing": missing}
    return replace(brief, instructions=instructions, heard=(*brief.heard, turn), material=material)


async def _her_list(floor: Floor, listed: Candidates) -> Candidates:
    """An answer that cannot be read changes nothing, and she is asked again."""
    problem, attempts = "", count(1)
    while True:
        question = f"{problem}Is this list of requirements right, and which are confirmed?"
        answer = await floor.ask(f"list-{next(attempts)}", question)
        try:
            return corrected(listed, answer)
        except ValueError as error:
            problem = f"{error} Nothing was changed. "


def _listing(setup: Setup, said: Sequence[Inventory] = ()) -> Brief:
    lines = (f"{number}. {shortened(as_shown(text), 60)}" for number, text in unaccounted(setup.spec, said).items())
    material = {"sentences to account for": "\n".join(lines)}
    return Brief(_prompt("list"), _MODERATOR, setup.spec, material=material, shape=Inventory)


def _brief(
    instructions: str, agent: Agent, shape: type[BaseModel], setup: Setup, candidates: Candidates | None
) -> Brief:
    items = candidates.items if candidates else ()
    lines = (
        f"{candidate.line}\n{f'Quote: {candidate.quote}' if candidate.quote else 'Added by the author.'}"
        + "\nThe author has corrected it, so her wording holds over the quote." * candidate.corrected
        for candidate in items
    )
    material = {BACKGROUND: setup.background, "candidates": "\n\n".join(lines)}
    return Brief(instructions, agent, setup.spec, material=material, shape=shape)


def _tests(setup: Setup, candidates: Candidates | None) -> dict[str, Brief]:
    return {
        f"testing/{agent.id}": _brief(_prompt("test"), agent, Assessment, setup, candidates) for agent in setup.agents
    }


def _ledger(setup: Setup, candidates: Candidates | None, advice: Sequence[Turn] = ()) -> Brief:
    return replace(_brief(_prompt("ledger"), _MODERATOR, Ruling, setup, candidates), heard=tuple(advice))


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
    verdict=verdict_of,
    result=result_of,
)
