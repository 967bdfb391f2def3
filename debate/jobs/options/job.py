"""Choose between options: one advocate for each, and a judge who scores them twice, in opposite orders."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic import ValidationError

from debate.core.agents import Agent
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Concluded, Setup
from debate.core.spec import checked_note
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step
from debate.errors import Refused
from debate.jobs.job import Job
from debate.jobs.options import scores
from debate.jobs.options.exports import result_of, said
from debate.jobs.options.scores import Case, Choice, Rebuttal, Scoring
from debate.jobs.request import Request
from debate.settings import Settings
from debate.text.quotes import find_quote
from debate.text.words import shortened

_prompt = prompts_of(__package__)
_COLORS = ("#3b82f6", "#f97316", "#14b8a6", "#ec4899")
_JUDGE = Agent(
    id="judge",
    name="Judge",
    role="judge",
    color="#8b5cf6",
    description="Scores the options in the order given",
    prompt="You are the Judge. You have no stake in any option.",
)
_JUDGE_AGAIN = _JUDGE.but(name="Judge, in reverse", description="Scores the options afresh, in the opposite order")
_ADVOCATE_TOKENS, _JUDGE_TOKENS = 6000, 10_000


async def choose(floor: Floor) -> None:
    """Nothing is scored until every advocate has been heard in full."""
    setup, choice = floor.round, scores.choice_of(floor.round)
    waves = [await floor.together(_advocates(setup, 0))]
    while _all_spoke(waves[-1]) and len(waves) <= choice.rebuttals and _calls_for_an_answer(waves):
        waves.append(await floor.together(_advocates(setup, len(waves), waves)))
    if not _all_spoke(waves[-1]):
        return
    judges = _judges(setup, waves)
    scorings = await floor.together(judges, dict.fromkeys(judges, partial(scores.check_scoring, len(choice.options))))
    if _all_spoke(scorings):
        table = scores.tabulate(choice.options, *(turn.parsed(Scoring) for turn in scorings))
        await floor.conclude(Concluded(key="verdict", verdict=scores.verdict_of(table)))


def _all_spoke(wave: Sequence[Turn]) -> bool:
    return all(turn.done for turn in wave)


def _calls_for_an_answer(waves: Sequence[Sequence[Turn]]) -> bool:
    return len(waves) == 1 or any(turn.parsed(Rebuttal).stance == "revises" for turn in waves[-1])


def _advocates(setup: Setup, number: int, waves: Sequence[Sequence[Turn]] = ()) -> dict[str, Brief]:
    """The openings, or the rebuttals of this `number`."""
    choice, heard = Choice.model_validate(setup.inputs), tuple(turn for wave in waves for turn in wave)
    phase, instructions = (f"rebuttal-{number}", _prompt("rebut")) if number else ("opening", _prompt("argue"))
    briefs = {}
    for agent, option in zip(setup.agents, choice.options, strict=True):
        material = {
            "why it matters": choice.why,
            "your option": option,
            "the other options": "\n".join(f"- {other}" for other in choice.options if other != option),
            "quotes that are not in the spec": _invented(setup, heard),
        }
        shape = Rebuttal if number else Case
        briefs[f"{phase}/{agent.id}"] = Brief(
            instructions, agent, setup.spec, heard, material, shape=shape, max_tokens=_ADVOCATE_TOKENS
        )
    return briefs


def _judges(setup: Setup, waves: Sequence[Sequence[Turn]] = ()) -> dict[str, Brief]:
    """The second reads the options and the speeches backwards. The spec lists no options, so it favours neither."""
    choice, briefs = Choice.model_validate(setup.inputs), {}
    for key, judge, step in (("scoring/forward", _JUDGE, 1), ("scoring/reverse", _JUDGE_AGAIN, -1)):
        heard = tuple(turn for wave in waves for turn in wave[::step])
        listed = enumerate(list(zip(choice.options, setup.agents, strict=True))[::step], 1)
        material = {
            "why it matters": choice.why,
            "options": "\n".join(
                f"{number}. {option}\n   Advocate: {agent.name}" for number, (option, agent) in listed
            ),
            "quotes that are not in the spec": _invented(setup, heard),
        }
        briefs[key] = Brief(
            _prompt("judge"), judge, setup.spec, heard, material, shape=Scoring, max_tokens=_JUDGE_TOKENS
        )
    return briefs


def _invented(setup: Setup, heard: Sequence[Turn]) -> str:
    quotes = (argument.quote for turn in heard for argument in said(turn).arguments if argument.quote.strip())
    return "\n".join(f"- {quote}" for quote in quotes if not find_quote(setup.spec, quote))


def plan(setup: Setup) -> list[Step]:
    rebuttal = [_advocates(setup, 1)] if Choice.model_validate(setup.inputs).rebuttals else []
    steps: list[Step] = []
    for wave in (_advocates(setup, 0), *rebuttal, _judges(setup)):
        earlier = tuple(step.key for step in steps)
        steps += [Step(key, brief, earlier) for key, brief in wave.items()]
    return steps


def further(setup: Setup) -> list[Step]:
    waves = (_advocates(setup, number) for number in range(2, Choice.model_validate(setup.inputs).rebuttals + 1))
    earlier = tuple(_advocates(setup, 0) | _advocates(setup, 1))
    return [Step(key, brief, earlier) for wave in waves for key, brief in wave.items()]


def prepare(request: Request, settings: Settings) -> Request:
    """The spec becomes the question and its background: all that an advocate may quote."""
    try:
        choice = Choice.model_validate(request.inputs)
    except ValidationError:
        raise Refused("Give the question as text, and the options as a list of texts.") from None
    question = " ".join(checked_note(choice.question, 2000).split())
    listed = tuple(filter(None, (" ".join(checked_note(option, 2000).split()) for option in choice.options)))
    if not question:
        raise Refused("Write the question that you need to settle.")
    if not 2 <= len(listed) <= len(_COLORS):
        raise Refused(f"Give two to four options. This has {len(listed)}.")
    if len({option.casefold() for option in listed}) < len(listed):
        raise Refused("Two of the options are the same. Change or remove one.")
    choice = choice.but(
        question=question,
        options=listed,
        why=checked_note(choice.why),
        rebuttals=min(choice.rebuttals, settings.rebuttals),
    )
    heading = f"# {question}\n\n"  # A round that branches from another brings that one's spec as its background.
    return replace(
        request,
        spec=heading + request.spec.removeprefix(heading),
        title=request.title or question,
        agents=_roster(listed),
        inputs=choice.model_dump(mode="json"),
    )


def _roster(listed: Sequence[str]) -> tuple[Agent, ...]:
    """Named for their options where those are told apart, since a number would give the judge an order."""
    names = [f"For “{shortened(option, 36)}”" for option in listed]
    if len(set(names)) < len(names):
        names = [f"{color} advocate" for color in ("Blue", "Orange", "Teal", "Pink")]
    return tuple(
        Agent(
            id=f"agent-{at + 1}",
            name=names[at],
            role="advocate",
            color=_COLORS[at],
            description=option,
            prompt="You are the advocate of one option.",
        )
        for at, option in enumerate(listed)
    )


JOB = Job(
    name="options",
    order=2,
    label="Choose between options",
    pitch="Two to four options, or explanations of a problem. Each gets an advocate, and a judge scores them.",
    run=choose,
    plan=plan,
    further=further,
    shapes=(Case, Rebuttal, Scoring),
    prepare=prepare,
    result=result_of,
    shared_marks=(scores.DECISION,),
)
