"""The process behind the page: its settings, start-up, logs and response headers."""

import gc
import logging
import os
import sys
import threading
import time
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from streamlit.errors import StreamlitSecretNotFoundError

from debate.errors import Refused, Unavailable
from debate.service.app import App, app_for
from debate.settings import Settings, without_strays

log = logging.getLogger(__name__)
_screen_loaded = threading.Event()
_QUIET_START_SECONDS, _LOADING_SECONDS = 10, 0.7
_HEADERS = {
    # Streamlit and its components need inline code. What matters is that no request can go to another host.
    "Content-Security-Policy": (
        "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
        "style-src 'self' 'unsafe-inline' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'"
    ),
    "Referrer-Policy": "same-origin",  # The address of a share link is its secret.
    "X-DNS-Prefetch-Control": "off",
}


def hosts_secrets() -> dict[str, Any]:
    """A slip in the file is refused, since going on without its access code would leave the door open."""
    try:
        secrets = st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        if error.error_id == "no-secrets-found":
            return {}
        raise Refused("The host's secrets cannot be read. The host should check that they are valid TOML.") from None
    return without_strays(secrets)


@cache
def hosted_settings() -> Settings:
    return Settings.read({**os.environ, **hosts_secrets()})


def hosted_app() -> App:
    return app_for(hosted_settings())


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    start_up()
    print(f"Spec Debate is at {_local_address()}", flush=True)
    yield


@cache
def start_up() -> None:
    """The page calls this too, for hosts that run it as a plain script."""
    # Drawing one visitor's page would otherwise hold up every stream for 5 ms at each of its reads and writes.
    sys.setswitchinterval(0.001)
    gc.set_threshold(20_000)  # A full collection stops every stream for a seventh of a second.
    _keep_errors_words_out_of_logs()
    threading.Thread(target=_warm_up, name="debate-warm-up", daemon=True).start()


def let_first_screen_load() -> None:
    """The imports that follow take seconds, and would hold up the scripts that the browser is still fetching."""
    if not _screen_loaded.is_set():
        time.sleep(_LOADING_SECONDS)
        _screen_loaded.set()


def _local_address() -> str:
    host = st.get_option("server.address") or ""
    host = "localhost" if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    return f"{scheme}://{host}:{st.get_option('server.port')}/{st.get_option('server.baseUrlPath').strip('/')}"


def _warm_up() -> None:
    while True:
        try:
            app = hosted_app()  # This starts retention, which must not wait for a visitor.
            break
        except Unavailable:
            time.sleep(5)
        except Refused as refusal:
            log.error("%s", refusal)
            return
    _screen_loaded.wait(_QUIET_START_SECONDS)
    import_module("debate.backends.checklist.review")
    if app.settings.has_model:
        import_module("debate.backends.claude.client")


def _keep_errors_words_out_of_logs() -> None:
    """An error's message may quote the spec. Streamlit and uvicorn log it before any handler of ours is asked."""
    make_record = logging.getLogRecordFactory()

    def without_message(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = make_record(*arguments, **options)
        if record.exc_info:
            kind, _, frames = record.exc_info
            record.exc_info, record.exc_text = None, f"{kind and kind.__name__}\n{''.join(traceback.format_tb(frames))}"
        return record

    logging.setLogRecordFactory(without_message)


class OwnHostOnly:
    """Middleware. Should a spec or a reply ever get an image onto the page, the browser will not fetch it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.append(name, value)
            await send(message)

        await self._app(scope, receive, with_headers)
