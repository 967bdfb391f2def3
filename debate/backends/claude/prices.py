"""Dollars per million tokens, as of 2026-12-25. The host adds to them or overrides them with DEBATE_PRICES."""

import re
from typing import NamedTuple

from debate.core.turns import Usage
from debate.errors import Refused


class Price(NamedTuple):
    input: float
    output: float
    cache_write: float
    cache_read: float

    def of(self, usage: Usage) -> float:
        return sum(getattr(usage, name) * price for name, price in self._asdict().items()) / 1e6


# The cache prices of the 5.6 models are inferred: they are said to cost the same as 5.5.
PRICES = {
    "claude-sonnet-5-6": Price(2, 10, 2.5, 0.10),
    "claude-opus-5-6": Price(4, 20, 5, 0.20),
    "claude-haiku-5-5": Price(0.10, 0.50, 0.125, 0.01),
    "claude-fable-5-2": Price(8, 40, 10, 0.20),
    "claude-sonnet-5-5": Price(2, 10, 2.5, 0.10),
    "claude-opus-5-5": Price(4, 20, 5, 0.20),
    "claude-sonnet-5": Price(2, 10, 2.5, 0.20),
    "claude-opus-5": Price(5, 25, 6.25, 0.50),
    "claude-sonnet-4-6": Price(3, 15, 3.75, 0.30),
    "claude-haiku-4-5": Price(1, 5, 1.25, 0.10),
}
_LONG_PROMPTS = {"claude-haiku-5-5": (100_000, 5)}  # Above this many prompt tokens, all prices are this many times.
_AROUND_A_NAME = re.compile(r"^(?:[a-z_]+/)?(?:(?:[a-z]+\.)?anthropic\.)?|(?:[-@]\d{8})?(?:-v\d+(?::\d+)?)?$")
_REGIONAL = 1.1
"""Bedrock and Vertex AI add a tenth outside their global endpoints. Only a `global.` prefix rules that out."""
FREE_REFUSALS = (None, "cyber", "cryptanalysis", "general_harms")
"""A refusal in one of these categories is not billed, if it comes before any output."""


def family_of(model: str) -> str:
    """Return Anthropic's own name for a model, without a provider's prefix or a version's suffix."""
    return _AROUND_A_NAME.sub("", model)


def is_on_bedrock(model: str) -> bool:
    return "anthropic." in model


def price_of(model: str, hosts_prices: tuple[str, ...], prompt_tokens: int) -> Price:
    for name, _, amounts in (price.rpartition("=") for price in hosts_prices):
        if name == model:
            read, written, *cache = map(float, amounts.split("/"))
            return Price(read, written, *(cache or (read * 1.25, read)))
    family = family_of(model)
    if family not in PRICES:
        raise Refused(
            f"The price of the model {model} is not known, so its spending cannot be capped. The host can give it in "
            f"dollars per million input and output tokens, such as DEBATE_PRICES={model}=2/10, or {model}=0/0 if free."
        )
    above, times = _LONG_PROMPTS.get(family, (0, 1))
    premium = _REGIONAL if re.search("[./@]", model) and "global." not in model else 1
    return Price(*(price * premium * (times if prompt_tokens > above else 1) for price in PRICES[family]))
