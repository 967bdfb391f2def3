"""Whether a panel earns its seats. Only blind rounds can tell: a reviewer who has heard another is led by it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from debate.core.summary import Sitting

ALIKE = 0.9
ENOUGH_ROUNDS = 5
ENOUGH_CASES = 10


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
