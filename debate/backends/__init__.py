"""What answers a brief: a model, or the checklist."""

from collections.abc import Callable
from typing import Protocol

from debate.core.briefs import Brief, Reply
from debate.core.turns import Estimate

Hear = Callable[[str], None]
"""Called with each piece of text, and with an empty one as soon as the reply has begun."""


class Backend(Protocol):
    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        """`unseen_tokens` allows for input that does not exist yet. Refuses a model that has no price."""

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        """A failure is a reply with a `problem`, never an exception."""
