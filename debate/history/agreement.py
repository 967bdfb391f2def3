"""Whether a panel earns its seats. Only blind rounds can tell: a reviewer who has heard another is led by it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.value import Value

ALIKE = 0.9
ENOUGH_ROUNDS = 5
ENOUGH_CASES = 10


class Sitting(Value):
    """Who said what in one blind round."""

    names: dict[str, str]
    """By id, of those who finished a blind review. A missing reviewer neither agrees nor differs."""
    points: tuple[tuple[str, ...], ...] = ()
    """For each distinct point, who raised it."""
    sides: tuple[dict[str, str], ...] = ()
    rebuttals: int = 0


class Agreement(NamedTuple):
    same: int
    cases: int
    rounds: int

    @property
    def telling(self) -> bool:
        return self.rounds >= ENOUGH_ROUNDS and self.cases >= ENOUGH_CASES

    @property
    def alike(self) -> bool:
        return self.telling and self.same / self.cases > ALIKE


class Pair(NamedTuple):
    names: tuple[str, str]
    points: Agreement
    """Of the points that either raised, those that both did."""
    sides: Agreement
    """Of the disputes in which both took a side, those in which it was the same."""

    @property
    def alike(self) -> bool:
        return self.points.alike or self.sides.alike


def sitting_of(round_: Round) -> Sitting | None:
    if round_.format != "panel" or round_.backend == "checklist" or not round_.verdict:
        return None
    blind = {
        turn.key: turn.agent
        for turn in round_.turns
        if turn.kind == "observations" and turn.done and set(turn.heard) <= {turn.key}  # A retry hears itself.
    }
    by_id = {each.id: each for each in round_.observations}
    raisers: dict[str, set[str]] = defaultdict(set)
    for each in round_.observations:
        if each.turn in blind:
            raisers[_original(each, by_id)].add(each.agent_id)
    return Sitting.model_validate(
        {
            "names": {agent.id: agent.name for agent in blind.values()},
            "points": [sorted(ids) for ids in raisers.values()],
            "sides": round_.verdict.details.get("sides", ()),
            "rebuttals": round_.verdict.details.get("rebuttals", 0),
        }
    )


def _original(observation: Observation, by_id: dict[str, Observation]) -> str:
    """A duplicate may have been merged into one that was merged in its turn."""
    seen = {observation.id}
    while observation.closed and observation.same_as in by_id and observation.same_as not in seen:
        observation = by_id[observation.same_as]
        seen.add(observation.id)
    return observation.id


def pairs(sittings: Sequence[Sitting]) -> list[Pair]:
    """Every two who have sat together, those to merge first. Give the newest sitting first, for today's names."""
    together: dict[tuple[str, str], list[Sitting]] = defaultdict(list)
    for sitting in sittings:
        for ids in combinations(sorted(sitting.names), 2):
            together[ids].append(sitting)
    found = [_pair(*ids, shared) for ids, shared in together.items()]
    return sorted(found, key=lambda pair: (not pair.alike, pair.names))


def _pair(one: str, other: str, shared: Sequence[Sitting]) -> Pair:
    def points(sitting: Sitting) -> list[bool]:
        return [one in ids and other in ids for ids in sitting.points if one in ids or other in ids]

    def sides(sitting: Sitting) -> list[bool]:
        return [taken[one] == taken[other] for taken in sitting.sides if one in taken and other in taken]

    names = shared[0].names
    return Pair((names[one], names[other]), _agreement(shared, points), _agreement(shared, sides))


def _agreement(sittings: Iterable[Sitting], cases_in: Callable[[Sitting], list[bool]]) -> Agreement:
    rounds = list(filter(None, map(cases_in, sittings)))
    return Agreement(sum(map(sum, rounds)), sum(map(len, rounds)), len(rounds))
