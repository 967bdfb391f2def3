"""One streamed call through the SDK."""

import asyncio
import logging
import os
import ssl
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import ceil
from typing import Any

import anthropic
import httpx2

from debate.backends import Hear
from debate.backends.claude import failures
from debate.backends.claude.failures import Failure
from debate.backends.claude.prices import FREE_REFUSALS, is_on_bedrock, price_of
from debate.backends.claude.schema import schema_of
from debate.core.briefs import Brief, Reply
from debate.core.turns import Estimate, Usage
from debate.settings import Settings
from debate.text.words import counted, shortened, storable

log = logging.getLogger(__name__)
logging.getLogger("anthropic").setLevel(logging.INFO)  # At DEBUG the SDK logs whole requests.
_PAUSES = (0.5, 1.5)
_LONGEST_PAUSE = 60
_TOKENS_PER_DEADLINE = 10_000
_COUNTS = {
    "input": "input_tokens",
    "output": "output_tokens",
    "cache_write": "cache_creation_input_tokens",
    "cache_read": "cache_read_input_tokens",
}


@cache
def _tls() -> ssl.SSLContext:
    return httpx2.create_ssl_context()


def _client(settings: Settings, visitor_key: str) -> anthropic.AsyncAnthropic:
    key = visitor_key or settings.api_key or "unused"  # Without one, the SDK would look for credentials of its own.
    headers: dict[str, Any] = {}
    if visitor_key:  # The SDK adds these headers by itself, and they may hold the host's credentials.
        lines = os.environ.get("ANTHROPIC_CUSTOM_HEADERS", "").split("\n")
        headers = {line.partition(":")[0].strip(): anthropic.omit for line in lines if ":" in line}
        headers = {name: value for name, value in headers.items() if name != "Authorization"}
        headers["Authorization"] = f"Bearer {key}"
    elif settings.workspace_id:
        headers["anthropic-workspace-id"] = settings.workspace_id
    return anthropic.AsyncAnthropic(
        api_key=key,
        base_url=settings.base_url or "https://api.anthropic.com",
        default_headers=headers,
        max_retries=0,  # Its own retries obey a retry-after of any length.
        timeout=anthropic.Timeout(settings.silence_seconds, connect=min(10, settings.silence_seconds)),
        open_telemetry=False,
        # A redirect would send the spec somewhere that the page did not name.
        http_client=anthropic.DefaultAsyncHttpxClient(follow_redirects=False, verify=_tls()),
    )


async def call(
    settings: Settings, visitor_key: str, hear: Hear, request: dict[str, Any], brief: Brief, estimate: Estimate
) -> Reply:
    """Only a try that gave no text is repeated, so nothing is said twice."""
    config = dict(request["output_config"])
    if brief.shape and not is_on_bedrock(request["model"]):  # Bedrock's Messages API has no structured outputs.
        config["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(schema_of(brief.shape))}
    request = {**request, "output_config": config or anthropic.omit}
    pauses, usage, cost = list(_PAUSES), Usage(), 0.0
    while True:
        attempt = _Attempt(settings, visitor_key, hear)
        failure = await attempt.make(request, bool(brief.images))
        reply = attempt.reply(request["model"], estimate, failure)
        if not (failure and failure.retry and not reply.text and pauses and attempt.retry_after <= _LONGEST_PAUSE):
            return replace(reply, usage=usage + reply.usage, cost_usd=cost + reply.cost_usd)
        usage, cost = usage + reply.usage, cost + attempt.cost(request["model"])
        seconds = max(attempt.retry_after, pauses.pop(0))
        cause = reply.problem.partition(". ")[0]
        await hear.waits(f"{cause[0].upper()}{cause[1:]}. Waiting {counted(ceil(seconds), 'second')} to try again.")
        await asyncio.sleep(seconds)
        await hear.waits("")


class _Attempt:
    """Gathers what arrives, so that a failure at any point keeps the text so far."""

    def __init__(self, settings: Settings, visitor_key: str, hear: Hear) -> None:
        self._settings, self._visitor_key, self._hear = settings, visitor_key, hear
        self._parts: list[str] = []
        self._usage = Usage()
        self._model = self._stop_reason = ""
        self._category: str | None = None
        self._begun = self._produced = self._ended = False
        self._started, self.retry_after = time.monotonic(), 0.0

    async def make(self, request: dict[str, Any], with_images: bool) -> Failure | None:
        seconds = self._settings.turn_seconds * max(1, request["max_tokens"] / _TOKENS_PER_DEADLINE)
        try:
            async with asyncio.timeout(seconds):  # Pings would keep a read timeout alive for ever.
                return await self._stream(request)
        except TimeoutError:
            return failures.TOO_SLOW
        except anthropic.APIStatusError as error:
            facts = error.status_code, error.type, error.error_code, error.request_id
            log.warning("The AI server answered with status %s, type %.60r, code %.60r (request %s)", *facts)
            with suppress(ValueError):
                self.retry_after = float(error.response.headers.get("retry-after", 0))
            return failures.of_error(error, with_images)
        except (anthropic.APITimeoutError, httpx2.TimeoutException):
            return failures.SILENT
        except (anthropic.APIConnectionError, httpx2.HTTPError):
            return failures.CUT if self._begun else failures.UNREACHABLE
        except (anthropic.AnthropicError, ValueError, LookupError, AttributeError, TypeError):  # A malformed stream.
            return failures.CUT if self._begun else failures.NOT_AN_API

    async def _stream(self, request: dict[str, Any]) -> Failure | None:
        """Events are read raw: making a model of each took a third of a busy process's time."""
        async with (
            _client(self._settings, self._visitor_key) as client,
            await client.messages.create(**request, stream=True) as stream,
        ):
            async for event in stream.raw_events(stream.response):
                if event.event == "error":
                    raise anthropic.APIStatusError(event.data, response=stream.response, body=event.json())
                if event.event and event.data:
                    self._take(event.event, event.json(), request["model"])
        if not self._begun:
            return failures.NOT_AN_API
        return failures.of_stop_reason(self._stop_reason if self._ended else "")

    def _take(self, kind: str, event: dict[str, Any], model: str) -> None:
        if kind == "content_block_delta" and event["delta"]["type"] == "text_delta" and event["delta"]["text"]:
            self._parts.append(storable(event["delta"]["text"]))
            self._hear.said(self._parts[-1])
        elif kind == "content_block_start":
            self._produced = True
        elif kind == "message_start":
            self._begun, self._model = True, shortened(storable(event["message"].get("model") or ""), 80)
            self._count(event["message"].get("usage"))
            self._hear.began(self._usage, self.cost(model), self._model or model)
        elif kind == "message_delta":
            self._stop_reason = storable(event["delta"].get("stop_reason") or "")
            self._category = (event["delta"].get("stop_details") or {}).get("category")
            self._count(event.get("usage"))
        elif kind == "message_stop":
            self._ended = True

    def _count(self, usage: dict[str, Any] | None) -> None:
        counts = {ours: (usage or {}).get(theirs) for ours, theirs in _COUNTS.items()}
        self._usage = self._usage.but(**{name: max(int(count), 0) for name, count in counts.items() if count})

    def cost(self, model: str) -> float:
        return price_of(model, self._settings.prices, self._usage.total - self._usage.output).of(self._usage)

    def reply(self, model: str, estimate: Estimate, failure: Failure | None) -> Reply:
        text, usage = "".join(self._parts), self._usage
        cost = self.cost(model)
        if self._begun and not (self._stop_reason and usage.total):
            cost = estimate.cut_short_usd(text, time.monotonic() - self._started)
        if self._stop_reason == "refusal":  # What came before it may be cut anywhere, and is not to be used.
            text, cost = "", cost if self._produced or self._category not in FREE_REFUSALS else 0
        names = {
            "server": self._settings.destination.removesuffix(" (Anthropic)"),
            "model": model,
            "key": "your key" if self._visitor_key else "the host's key",
        }
        problem = failure.message.format(**names) if failure else ""
        return Reply(
            text, self._model or model, usage, cost, self._stop_reason, problem, bool(failure and failure.lasting)
        )
