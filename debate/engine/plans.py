"""Turns that a format knows it will need, so that they can be paid for before any starts."""

from collections.abc import Sequence
from typing import NamedTuple

from debate.backends import Backend
from debate.core.briefs import Brief, Estimate, Seat

_TOKENS_PER_TURN_HEARD = 4000


class Step(NamedTuple):
    key: str
    brief: Brief
    """As much of it as is known in advance."""
    after: tuple[str, ...] = ()
    """The keys of turns that it will also read."""

    @property
    def seat(self) -> Seat:
        heard = (*(turn.key for turn in self.brief.heard), *self.after)
        return Seat(key=self.key, agent=self.brief.agent, kind=self.brief.kind, heard=heard)


def estimates(backend: Backend, steps: Sequence[Step]) -> dict[str, Estimate]:
    return {step.key: backend.estimate(step.brief, len(step.after) * _TOKENS_PER_TURN_HEARD) for step in steps}


def most_usd(backend: Backend, steps: Sequence[Step]) -> dict[str, float]:
    return {key: estimate.most_usd for key, estimate in estimates(backend, steps).items()}
