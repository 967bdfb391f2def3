import threading

import httpx2
import pytest
import uvicorn
from starlette.applications import Starlette

from debate import api
from debate.service import app as wiring
from debate.settings import Settings
from tests import samples
from tests.hosting.parts import Cable


@pytest.fixture
def cable(postgres_url):
    cable = Cable(postgres_url)
    yield cable
    cable.close()


@pytest.fixture
def open_api(database_url, model):
    """`open_api(**settings)` serves the routes without the page, and returns a client with the token `one`."""
    started = []

    def start(**changes):
        given = {"database_url": database_url, "api_key": "dummy", "base_url": model.url, "api_tokens": "one,two"}
        settings = Settings(**given | changes)
        server = uvicorn.Server(
            uvicorn.Config(Starlette(routes=api.routes(lambda: settings)), "127.0.0.1", 0, ws="none", log_config=None)
        )
        thread = threading.Thread(target=server.run, daemon=True)
        thread.start()
        samples.until(lambda: server.started)
        url = f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
        client = httpx2.Client(base_url=url, headers={"X-API-Key": "one"}, timeout=60, trust_env=False)
        started.append((server, thread, client, settings))
        return client

    yield start
    for server, thread, client, settings in started:
        client.close()
        server.should_exit = True
        thread.join()
        if app := wiring._apps.pop(settings, None):
            app.close()
