"""The test drive: plan the stories, try each one's situations against the spec, and size the work."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pydantic import BaseModel, Field

from debate.core.agents import Agent, get_agent
from debate.core.briefs import Brief
from debate.core.derived import Size, Story
from debate.core.events import Driven
from debate.core.round import Round
from debate.core.situations import situations
from debate.engine.floor import Floor, OnText, Step
from debate.engine.record import Incomplete
from debate.errors import OverLimit
from debate.finishing.briefs import prompt, settled
from debate.finishing.tests import TESTER, Retried, Tried, added, retried
from debate.jobs.briefs import room_for
from debate.replies.parse import whole_items
from debate.text.diff import changed_lines
from debate.text.words import count_words, shortened, without_markdown

PLAN, SIZES = "drive/plan", "drive/sizes"
_USUAL_STORIES, _MOST_STORIES = 6, 12


class Planned(BaseModel):
    title: str
    story: str = Field(description="Who wants what and why, in one sentence")
    situations: list[str]


class Plan(BaseModel):
    stock: str
    stories: list[Planned]


class Tests(BaseModel):
    tests: list[Tried]


class Sized(BaseModel):
    story: str = Field(description="Its id")
    why: str = Field(description="At most 15 words")
    depends_on: list[str] = Field(description="Ids of stories, and systems or teams that the spec names")
    size: Size


class Sizes(BaseModel):
    sizes: list[Sized]


class Retests(BaseModel):
    tests: list[Retried]


class AllTests(Retests, Sizes):
    """Every story at once, so that she pastes one reply and not eight."""


SHAPES = (Plan, Tests, Sizes, Retests)


def _brief(round_: Round, task: str, shape: type[BaseModel], material: dict[str, str]) -> Brief:
    text = round_.current_text
    return Brief(
        task,
        TESTER,
        text,
        material=settled(round_) | material,
        related=round_.related,
        shape=shape,
        max_tokens=room_for(text),
    )


def _plan_brief(round_: Round) -> Brief:
    return _brief(round_, prompt("plan"), Plan, {})


def _tests_brief(round_: Round, story: str) -> Brief:
    written = [f"Given {test.given}, when {test.when}" for test in round_.drive.tests if test.story == story]
    material = {"the plan": _plan_of(round_), "tests that you have written already": "\n".join(written)}
    task = f"{prompt('tests')}\n\nWrite the tests of {story or 'every story'} now."
    return replace(_brief(round_, task, Tests, material), max_tokens=10_000)


def _plan_of(round_: Round) -> str:
    stories = [
        "\n".join([f"{story.id} {story.title}: {story.text}", *(f"- {one}" for one in story.situations)])
        for story in round_.drive.stories
    ]
    return "\n\n".join([round_.drive.stock, *stories])


def _sizes_brief(round_: Round) -> Brief:
    engineer = get_agent("engineer") or TESTER
    agent = Agent(id=engineer.id, name=engineer.name, role=engineer.role, color=engineer.color)
    return replace(_brief(round_, prompt("sizes"), Sizes, {"the plan": _plan_of(round_)}), agent=agent, max_tokens=4000)


def steps(round_: Round) -> list[Step]:
    """The turns that are likely to be needed, for the forecast."""
    if round_.drive.whole:
        return [] if round_.drive.text == round_.current_text else [Step("drive/again", _again_brief(round_))]
    left = [story.id for story in round_.drive.stories if not story.tested]
    plan = [] if left else [Step(PLAN, _plan_brief(round_))]
    stories = left or [f"S{number}" for number in range(_USUAL_STORIES)]
    return [*plan, *(Step(f"drive/{name}", _tests_brief(round_, name)) for name in stories)]


async def plan(floor: Floor) -> None:
    if floor.round.drive.stories:
        return
    if (turn := await floor.speak(PLAN, _plan_brief(floor.round), _require_stories)).done:
        said = turn.parsed(Plan)
        stories = [
            Story(
                id=f"S{number}",
                title=shortened(without_markdown(one.title), 120),
                text=without_markdown(one.story),
                situations=tuple(one.situations),
            )
            for number, one in enumerate(said.stories, 1)
        ]
        await floor.record(Driven(stock=said.stock, stories=tuple(stories)))


def _require_stories(said: Plan) -> None:
    if not 1 <= len(said.stories) <= _MOST_STORIES:
        raise ValueError(f"Give between 1 and {_MOST_STORIES} stories.")


async def try_stories(floor: Floor) -> None:
    """All stories are tried at once. Those that do not fit under the cap beside the others follow them."""
    if floor.round.drive.stories and not floor.round.drive.tests:
        await floor.record_from(lambda now: Driven(text=now.current_text))
    while left := [story.id for story in floor.round.drive.stories if not story.tested]:
        try:
            await (_try_in_one if floor.round.source.needs_paste else _try_together)(floor, left)
            break
        except OverLimit:
            if sum(not story.tested for story in floor.round.drive.stories) == len(left):
                raise
    if floor.round.drive.whole and not floor.round.source.needs_paste:
        with suppress(OverLimit):
            await _size(floor)


async def _try_together(floor: Floor, stories: Sequence[str]) -> None:
    keys = {f"drive/{story}": story for story in stories}
    briefs = {key: _tests_brief(floor.round, story) for key, story in keys.items()}
    documents = await floor.documents()
    listeners = {key: _showing(floor, key, story, documents) for key, story in keys.items()}
    if not any(story.size for story in floor.round.drive.stories):
        briefs[SIZES] = _sizes_brief(floor.round)
    refusal = None
    try:
        await floor.together(briefs, dict.fromkeys(keys, _require_tests), listeners)
    except OverLimit as error:
        refusal = error
    for key, story in keys.items():
        if (turn := floor.round.turn(key)) and turn.done:
            await floor.record_from(partial(_tested, story, turn.parsed(Tests).tests, turn.model, documents))
    if refusal:
        raise refusal


async def _try_in_one(floor: Floor, stories: Sequence[str]) -> None:
    brief = _tests_brief(floor.round, "")
    task = f"{brief.instructions} Give each its story's id as its id.\n\n{prompt('sizes')}"
    if (turn := await floor.speak("drive/all", replace(brief, instructions=task, shape=AllTests), _require_tests)).done:
        said, documents = turn.parsed(AllTests), await floor.documents()
        for story in stories:
            own = [
                one
                for one in said.tests
                if _story_of(one.id) == story or (story == stories[-1] and _story_of(one.id) not in stories)
            ]
            await floor.record_from(partial(_tested, story, own, turn.model, documents))
        await floor.record_from(partial(_sized, said.sizes))


def _story_of(name: str) -> str:
    return "S" + name.strip().upper().lstrip("ST").partition(".")[0]


def _require_tests(said: Tests | Retests) -> None:
    if not said.tests:
        raise ValueError("Write the tests.")


def _tested(story: str, tried: Sequence[Tried], source: str, documents: Mapping[str, str], round_: Round) -> Driven:
    done = tuple(one.but(tested=True) for one in round_.drive.stories if one.id == story)
    return added(round_, story, tried, source, documents).but(stories=done)


def _showing(floor: Floor, key: str, story: str, documents: Mapping[str, str]) -> OnText:
    """Put each test before her as soon as it is written."""
    shown = 0

    async def show(text: str) -> None:
        nonlocal shown
        if len(tried := whole_items(text, "tests", Tried)) > shown:
            shown = len(tried)
            await floor.record_from(lambda now: added(now, story, tried, floor.model_of(key), documents))

    return show


async def _size(floor: Floor) -> None:
    unsized = not any(story.size for story in floor.round.drive.stories)
    if unsized and (turn := await floor.speak(SIZES, _sizes_brief(floor.round))).done:
        await floor.record_from(partial(_sized, turn.parsed(Sizes).sizes))


def _sized(sizes: Sequence[Sized], round_: Round) -> Driven:
    by_id = {_story_of(one.story): one for one in sizes}
    stories = [
        story.but(size=one.size, why_size=without_markdown(one.why), depends_on=tuple(filter(None, one.depends_on)))
        for story in round_.drive.stories
        if (one := by_id.get(story.id))
    ]
    return Driven(stories=tuple(stories))


def _again_brief(round_: Round) -> Brief:
    marks = {"answered": "", "open": " (open)", "outdated": " (its passage has changed)"}
    tests = [
        f"{one.test.id}{marks[one.state]} Given {one.test.given}; when {one.test.when}; then {one.then or '?'}"
        for one in situations(round_)
    ]
    material = {
        "stories": "\n".join(f"{story.id} {story.title}" for story in round_.drive.stories),
        "tests": "\n".join(tests),
        "changes since they were tried": changed_lines(round_.drive.text, round_.current_text),
    }
    return _brief(round_, f"{prompt('tests')}\n\n{prompt('again')}", Retests, material)


async def try_again(floor: Floor) -> None:
    """Check the tests that a change to the spec bears on. The others stay as they are."""
    before = floor.round
    if not before.drive.whole or before.drive.text == before.current_text:
        return
    outdated = [one.test for one in situations(before) if one.state == "outdated"]
    if not count_words(changed_lines(before.drive.text, before.current_text)):
        await floor.record(Driven(text=before.current_text))
        return

    def require_outdated(said: Retests) -> None:
        if missing := {test.id for test in outdated} - {one.id.strip().upper() for one in said.tests}:
            raise Incomplete(f"Give the whole reply again, with each of these too: {', '.join(sorted(missing))}.")

    key = f"drive/again@{fingerprint(before.drive.text, before.current_text)}"
    if not (turn := await floor.speak(key, _again_brief(before), require_outdated)).done:
        return
    tried, documents = turn.parsed(Retests).tests, await floor.documents()
    for story in before.drive.stories:
        if new := [one for one in tried if one.id.strip().upper() == story.id]:
            await floor.record_from(partial(added, story=story.id, tried=new, source=turn.model, documents=documents))
    await floor.record_from(
        lambda now: retried(now, tried, outdated, turn.model, documents).but(text=before.current_text)
    )


def fingerprint(*inputs: object) -> str:
    """For the key of a turn, so that the same inputs are never paid for twice."""
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:8]
