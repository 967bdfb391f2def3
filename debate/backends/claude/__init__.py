"""Claude, and any server that speaks its API."""

import asyncio
import json
from importlib import import_module

from debate.backends import Hear
from debate.backends.claude.prices import price_of
from debate.backends.claude.request import build_request, prompt_tokens
from debate.backends.claude.schema import schema_of
from debate.core.briefs import Brief, Reply
from debate.core.turns import Estimate
from debate.settings import Settings
from debate.text.words import estimate_tokens


class Claude:
    def __init__(self, settings: Settings, visitor_key: str = "") -> None:
        self._settings, self._visitor_key = settings, visitor_key

    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        tokens = prompt_tokens(brief) + unseen_tokens
        if brief.shape:  # The server adds the schema to the prompt, which holds it once already.
            tokens += estimate_tokens(json.dumps(schema_of(brief.shape)))
        price = price_of(self._model(brief), self._settings.prices, tokens)
        return Estimate(
            input_usd=tokens * max(price.input, price.cache_write) / 1e6,
            usd_per_output_token=price.output / 1e6,
            max_tokens=brief.max_tokens,
        )

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        # The SDK takes seconds to import, which must hold up neither the checklist nor other rounds.
        await asyncio.to_thread(import_module, "debate.backends.claude.client")
        from debate.backends.claude.client import call

        request = build_request(brief, self._model(brief), self._settings.effort)
        return await call(self._settings, self._visitor_key, hear, request, brief, self.estimate(brief))

    def _model(self, brief: Brief) -> str:
        return brief.agent.model or (self._settings.fast_model if brief.fast else self._settings.model)
