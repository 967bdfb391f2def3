"""One streamed call through the SDK."""

import asyncio
import logging
import os
import ssl
from contextlib import suppress
from functools import cache
from typing import Any

import anthropic
import httpx2

from debate.backends import Hear
from debate.backends.claude import failures
from debate.backends.claude.failures import Failure
from debate.backends.claude.prices import price_of
from debate.core.briefs import Brief, Reply
from debate.core.turns import Estimate, Usage
from debate.settings import Settings
from debate.text.words import shortened, storable

log = logging.getLogger(__name__)
logging.getLogger("anthropic").setLevel(logging.INFO)  # At DEBUG the SDK logs whole requests.
_PAUSES = (0.5, 1.5)
_LONGEST_PAUSE = 15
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


class Call:
    """Gathers what arrives, so that a failure at any point keeps the text so far."""

    def __init__(self, settings: Settings, visitor_key: str, hear: Hear) -> None:
        self._settings, self._visitor_key, self._hear = settings, visitor_key, hear
        self._parts: list[str] = []
        self._usage = Usage()
        self._model = self._stop_reason = ""
        self._begun = self._ended = False

    async def make(self, request: dict[str, Any], brief: Brief, estimate: Estimate) -> Reply:
        config = dict(request["output_config"])
        if brief.shape:
            config["format"] = {"type": "json_schema", "schema": anthropic.transform_schema(brief.shape)}
        request = {**request, "output_config": config or anthropic.omit}
        failure: Failure | None = failures.TOO_SLOW
        with suppress(TimeoutError):
            async with asyncio.timeout(self._settings.turn_seconds):  # Pings would keep a read timeout alive for ever.
                failure = await self._with_retries(request, bool(brief.images))
        return self._reply(request["model"], estimate, failure)

    async def _with_retries(self, request: dict[str, Any], with_images: bool) -> Failure | None:
        """Only a call that never began is tried again, so a retry costs nothing."""
        pauses = list(_PAUSES)
        while True:
            asked = 0.0
            try:
                return await self._stream(request)
            except anthropic.APIStatusError as error:
                log.warning("The AI server answered with status %s (request %s)", error.status_code, error.request_id)
                failure = failures.of_error(error, with_images)
                with suppress(ValueError):
                    asked = float(error.response.headers.get("retry-after", 0))
            except (anthropic.APITimeoutError, httpx2.TimeoutException):
                failure = failures.SILENT
            except (anthropic.APIConnectionError, httpx2.HTTPError):
                failure = failures.CUT if self._begun else failures.UNREACHABLE
            except (
                anthropic.AnthropicError,
                ValueError,
                LookupError,
                AttributeError,
                TypeError,
            ):  # Malformed lines in the stream.
                failure = failures.CUT if self._begun else failures.NOT_AN_API
            if self._begun or not failure.retry or not pauses or not asked <= _LONGEST_PAUSE:
                return failure
            await asyncio.sleep(max(asked, pauses.pop(0)))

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
        elif kind == "message_start":
            self._begun, self._model = True, shortened(storable(event["message"].get("model") or ""), 80)
            self._count(event["message"].get("usage"))
            self._hear.began(self._usage, self._cost(model))
        elif kind == "message_delta":
            self._stop_reason = storable(event["delta"].get("stop_reason") or "")
            self._count(event.get("usage"))
        elif kind == "message_stop":
            self._ended = True

    def _count(self, usage: dict[str, Any] | None) -> None:
        counts = {ours: (usage or {}).get(theirs) for ours, theirs in _COUNTS.items()}
        self._usage = self._usage.but(**{name: max(int(count), 0) for name, count in counts.items() if count})

    def _cost(self, model: str) -> float:
        return price_of(model, self._settings.prices, self._usage.total - self._usage.output).of(self._usage)

    def _reply(self, model: str, estimate: Estimate, failure: Failure | None) -> Reply:
        text, usage = "".join(self._parts), self._usage
        cost = self._cost(model)
        if self._begun and not (self._stop_reason and usage.total):
            cost = estimate.cut_short_usd(text)
        names = {
            "server": self._settings.destination.removesuffix(" (Anthropic)"),
            "model": model,
            "key": "your key" if self._visitor_key else "the host's key",
        }
        problem = failure.message.format(**names) if failure else ""
        return Reply(
            text, self._model or model, usage, cost, self._stop_reason, problem, bool(failure and failure.lasting)
        )
