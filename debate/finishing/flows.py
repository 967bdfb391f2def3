"""The side requests that lead to a hand-off. Each goes on from wherever the round stands, so it can be resumed."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from debate.core.conflicts import rule_of
from debate.core.events import Decided
from debate.core.observations import AUTHOR, Observation
from debate.core.round import Round
from debate.engine.floor import Floor, Halted, Step, Waiting
from debate.finishing import copy, drive
from debate.text.numbers import numbers_in, unsourced

Script = Callable[[Floor], Awaitable[None]]
_MOST_PASSES = 3


class Flow(NamedTuple):
    """`write` puts her decisions into the spec, in the way that the round's back end allows."""

    write: Script

    async def test_drive(self, floor: Floor) -> None:
        await _both(floor, self._write, drive.plan)
        await drive.try_stories(floor)
        await drive.try_again(floor)

    async def hand_off(self, floor: Floor) -> None:
        await self._write_and_copy(floor, self._write)
        await _both(floor, drive.try_again, copy.check)

    async def finish(self, floor: Floor) -> None:
        await _take_recommendations(floor)
        await _both(floor, self._take_and_write, drive.plan)
        await drive.try_stories(floor)
        _require(floor.round.drive.whole)
        await _take_recommendations(floor)
        await self._write_and_copy(floor, self._take_and_write)
        for _ in range(_MOST_PASSES - 1):
            await _both(floor, drive.try_again, copy.check)
            if not _recommendations(floor.round):
                return
            await self._take_and_write(floor)
        await _both(floor, drive.try_again, copy.check)

    async def _write(self, floor: Floor) -> None:
        if floor.round.unwritten and floor.round.source.needs_paste:
            raise Waiting  # For the edits that she brings back.
        if floor.round.unwritten:
            await self.write(floor)
        _require(all(turn.done for turn in floor.spoken.values() if turn.agent_id == "editor" and "@" not in turn.key))

    async def _take_and_write(self, floor: Floor) -> None:
        """Writing may bring up conflicts, which have recommendations in their turn."""
        for _ in range(_MOST_PASSES):
            await _take_recommendations(floor)
            await self._write(floor)
            if not _recommendations(floor.round):
                return

    async def _write_and_copy(self, floor: Floor, write: Script) -> None:
        """A short copy is written from the decisions themselves, while they go into her own document."""
        if floor.round.source.calls_a_model and len(copy.parts_of(floor.round.current_text)) == 1:
            await _both(floor, write, copy.write)
        else:
            await write(floor)
            await copy.write(floor)
        _require(bool(floor.round.clean_copy))


def _require(done: bool) -> None:
    """The turn that failed says why."""
    if not done:
        raise Halted


async def _both(floor: Floor, one: Script, other: Script) -> None:
    """At once where a model can. If one fails, the other still finishes, since it is being paid for."""
    if not floor.round.source.calls_a_model:
        await one(floor)
        await other(floor)
        return
    for outcome in await asyncio.gather(one(floor), other(floor), return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome


async def _take_recommendations(floor: Floor) -> None:
    await floor.write(lambda log, _: log.append(*_recommendations(log.round)))


def _recommendations(round_: Round) -> list[Decided]:
    """A default is simply taken, unless it brings a figure of its own. Anything else is assumed."""
    known = set(numbers_in(round_.current_text).values())
    return [
        Decided(
            observation=point.id,
            kind="accept",
            text=rule,
            by_finish=True,
            assumed=point.whose != "default" or bool(unsourced(rule, known)),
        )
        for point in round_.observations
        if point.status == "open" and (rule := _rule_to_take(round_, point)) is not None
    ]


def _rule_to_take(round_: Round, point: Observation) -> str | None:
    """None leaves it to her: a question, what a person raised, and whatever she has had a say in."""
    if point.decisions or point.is_pure_question or (point.agent_id == AUTHOR and not point.proposal):
        return None
    if not point.between:
        return None if point.options and not point.proposal else point.proposal
    hers = [side for side in map(round_.observation, point.between) if side.decision and not side.decision.by_finish]
    if not hers:
        return point.proposal or point.options[0].text
    own = [option.text for option in point.options if len(hers) == 1 and option.text == rule_of(round_, hers[0])]
    return own[0] if own else None


def steps(round_: Round, name: str) -> list[Step]:
    """Return the turns that a request is likely to need, apart from the editor's."""
    testing = drive.steps(round_) if name != "hand-off" or round_.drive.whole else []
    return [*testing, *(copy.steps(round_) if name != "test drive" else [])]
