"""What answers a brief: a model, or the checklist."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from debate.core.briefs import Brief, Reply
from debate.core.turns import Estimate, Usage


class Hear(NamedTuple):
    """How a reply is reported while it is under way."""

    began: Callable[[Usage, float, str], None]
    """With the tokens that it read, their cost, and the model's name."""
    said: Callable[[str], None]
    waits: Callable[[str], Awaitable[None]]
    """With the reason, in her words; and with none when the wait is over."""


class Backend(Protocol):
    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        """`unseen_tokens` allows for input that does not exist yet. Refuses a model that has no price."""

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        """A failure is a reply with a `problem`, never an exception."""
