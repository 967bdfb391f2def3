"""The server. It opens its port before the product is imported, so that a browser loads Streamlit meanwhile."""

import asyncio
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

import streamlit as st
from starlette.middleware import Middleware
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from debate.ui.shell import network


def main() -> None:
    from debate.ui.shell.site import show_site

    show_site(Path(__file__).parent / "pages")


def on_error(error: Exception) -> bool:
    from debate.ui.shell.site import show_fault

    return show_fault(error)


def start_up() -> None:
    """Also import all that the first screen needs."""
    from debate.ui.jobs import all_screens
    from debate.ui.shell import server

    server.start_up()
    import_module("debate.ui.shell.site")
    import_module("debate.ui.round.page")
    import_module("debate.ui.start.page")
    all_screens()


@cache
def api_router() -> Router:
    from debate import api
    from debate.ui.shell import server

    server.start_up()
    return Router(api.routes(server.hosted_settings), redirect_slashes=False)


class Api:
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await asyncio.to_thread(api_router))(scope, receive, send)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    threading.Thread(target=start_up, name="debate-start-up", daemon=True).start()
    print(f"Spec Debate is at {network.local_address()}", flush=True)
    yield


app = st.App(
    main,
    routes=[Route("/api/{rest:path}", Api())],
    middleware=[Middleware(network.Guard)],
    lifespan=lifespan,
    on_script_error=on_error,
)
