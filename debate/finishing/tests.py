"""What the tester replies with, and what code makes of each test."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Literal

from pydantic import BaseModel, Field

from debate.core.agents import Agent
from debate.core.derived import Test
from debate.core.events import Amendment, Driven
from debate.core.observations import Observation, Option, Severity
from debate.core.related import found_in
from debate.core.round import Round
from debate.core.spec import BLANK
from debate.text.words import shortened, without_markdown, words

TESTER = Agent(id="tester", name="Tester", role="tester", color="#0d9488", prompt="You are the panel's tester.")


class Tried(BaseModel):
    given: str
    when: str
    quotes: list[str] = Field([], description="The passages that give the outcome, or those nearest to the gap")
    result: Literal["answered", "open", "conflict"]
    then: str
    gap: str = Field("", description="Unless answered: what is unsettled, in at most ten words")
    whose: Literal["default", "hers", "others"] = "default"
    other_rule: str = Field("", description="If hers: the best alternative")
    role: str = Field("", description="If for others: who knows")
    severity: Severity = "minor"
    key: bool = False


class Retried(Tried):
    id: str = Field(description="The test's id, or for a new test its story's id")


def added(round_: Round, story: str, tried: Sequence[Tried], source: str, documents: Mapping[str, str]) -> Driven:
    """Return those that are not recorded yet, each with a point if the spec does not answer it."""
    known = {tuple(words(f"{test.given} {test.when}")) for test in round_.drive.tests}
    number, new = sum(test.story == story for test in round_.drive.tests), list[tuple[str, str, Tried]]()
    for one in tried:
        if one.when.strip() and (said := tuple(words(f"{one.given} {one.when}"))) not in known:
            known.add(said)
            new.append((f"T{story.removeprefix('S')}.{number + len(new) + 1}", story, one))
    return _recorded(round_, new, source, documents)


def retried(
    round_: Round, tried: Sequence[Retried], outdated: Sequence[Test], source: str, documents: Mapping[str, str]
) -> Driven:
    """A test keeps its id. One whose passage has gone, and that the tester passes over, is open."""
    tests, said = {test.id: test for test in round_.drive.tests}, {one.id.strip().upper(): one for one in tried}
    points = {point.id: point for point in round_.observations}
    again: list[tuple[str, str, Tried]] = [
        (test.id, test.story, Tried(given=test.given, when=test.when, result="open", then="", whose="hers"))
        for test in outdated
        if test.id not in said
    ]
    for name, one in said.items():
        if test := tests.get(name):
            point = points.get(test.point)
            now_answered = point and not point.decisions and _is_answered(round_, one, documents)
            if not point or now_answered or (point.status in ("accepted", "fixed") and one.result == "conflict"):
                again.append((name, test.story, one.model_copy(update={"key": test.key})))
    driven = _recorded(round_, again, source, documents)
    closed = [tests[test.id].point for test in driven.tests if not test.point and tests[test.id].point]
    amendments = (
        Amendment(observation=name, closed="withdrawn", closed_reason="The spec now answers it.") for name in closed
    )
    return driven.but(amendments=tuple(amendments))


def _is_answered(round_: Round, one: Tried, documents: Mapping[str, str]) -> bool:
    """Only if every quote is found, in the spec or in another document of hers, and none holds a blank."""
    quotes, cited, not_found = found_in(round_.current_text, documents, one.quotes)
    passages = " ".join([*quotes, *(citation.quote for citation in cited)])
    return bool(
        one.result == "answered" and one.then.strip() and passages and not (not_found or BLANK.search(passages))
    )


def _recorded(
    round_: Round, tried: Sequence[tuple[str, str, Tried]], source: str, documents: Mapping[str, str]
) -> Driven:
    taken = {point.id for point in round_.observations}
    names = (name for number in count(1) if (name := f"TEST-{number}") not in taken)
    tests, points = [], []
    for name, story, one in tried:
        given, when, then = (" ".join(without_markdown(text).split()) for text in (one.given, one.when, one.then))
        test = Test(id=name, story=story, given=given, when=when, then=then, key=one.key)
        if _is_answered(round_, one, documents):
            quotes, cited, _ = found_in(round_.current_text, documents, one.quotes)
            test = test.but(quotes=quotes, cited=cited)
        else:
            points.append(_point(round_, next(names), test, one, documents).but(source=source))
            test = test.but(point=points[-1].id)
        tests.append(test)
    return Driven(tests=tuple(tests), points=tuple(points))


def _point(round_: Round, name: str, test: Test, one: Tried, documents: Mapping[str, str]) -> Observation:
    situation = f"Given {test.given.rstrip('.')}, when {test.when}" if test.given else f"When {test.when}"
    title = shortened(without_markdown(one.gap) or situation, 110)
    quotes, cited, not_found = found_in(round_.current_text, documents, one.quotes)
    rules = [test.then, without_markdown(one.other_rule).strip()] if test.then else []
    # An outcome that the tester took for the spec's, with no passage to show for it, is only a guess.
    is_guess = one.result == "answered" or not test.then or BLANK.search(test.then)
    hers = one.whose == "hers" or one.severity == "blocker" or is_guess
    for_others = one.whose == "others" and bool(one.role.strip())
    return Observation(
        id=name,
        tag="CONFLICT" if one.result == "conflict" else "OPEN_CASE",
        severity=one.severity,
        title=title,
        text=f"{situation.rstrip('.')}.",
        quotes=quotes,
        cited=cited,
        quotes_not_found=not_found,
        options=tuple(
            Option(text=rule, recommended=not at) for at, rule in enumerate(dict.fromkeys(filter(None, rules)))
        ),
        question=title if for_others or not rules else "",
        who_knows=shortened(one.role, 60) if for_others else "",
        agent_id=TESTER.id,
        agent_name=TESTER.name,
        role=TESTER.role,
        color=TESTER.color,
        turn=TESTER.id,
        raised_in=round_.number,
        advice=True,
        group="others" if for_others else "choice",
        by_default=not (hers or for_others),
        place=len(round_.observations) + int(name.rpartition("-")[2]),
    )
