import gc
import os
import threading
import uuid
from contextlib import closing
from pathlib import Path

import httpx2
import pytest
import uvicorn
from hypothesis import settings as hypothesis_settings
from sqlalchemy import create_engine, make_url
from starlette.applications import Starlette

import debate.service.app
from debate import api
from debate.service.app import App, Viewer
from debate.settings import Settings
from tests.support import samples
from tests.support.databases import Cable
from tests.support.model import Model
from tests.support.server import environment_for
from tests.support.waiting import until

POSTGRES = os.environ.get("TEST_POSTGRES_URL")
BROWSER_TESTS = Path(__file__).parent / "browser"

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "DEBATE_"))]:
    del os.environ[name]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or every child process would compile the whole package.


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects by marker.
def pytest_collection_modifyitems(items):
    """Mark each test by what it needs: Chromium, PostgreSQL or both."""
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker(pytest.mark.browser)
        # A fixture that serves both databases asks for `postgres_url` only when it runs, so look at its parameter.
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "postgres_url" in item.fixturenames or "postgresql" in parameters.values():
            item.add_marker(pytest.mark.postgres)


def pytest_collection_finish():
    """Spare the collector from searching the libraries' objects again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture
def unscripted_model():
    with closing(Model()) as server:
        yield server


@pytest.fixture
def model(unscripted_model):
    """The scripted server, ready with the three default reviews of `samples.SPEC`."""
    server = unscripted_model
    server.answer(samples.PM, samples.PM_REPLY)
    server.answer(samples.QA, samples.QA_REPLY)
    server.answer(samples.ENGINEER, samples.ENGINEER_REPLY)
    server.answer(samples.CHAIR, samples.chair)
    yield server


@pytest.fixture
def postgres_url():
    if not POSTGRES:
        pytest.skip("Set TEST_POSTGRES_URL to a PostgreSQL server on which tests may create databases")
    url, name = make_url(POSTGRES), f"test_{uuid.uuid4().hex}"
    admin = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    yield url.set(database=name).render_as_string(hide_password=False)
    with admin.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless the test is marked with `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'data' / 'rounds.db'}"


@pytest.fixture
def visit(database_url, model):
    """`visit(**settings)` starts another replica on the test's database, and returns a viewer of it."""
    apps = []

    def start(owner="ana", **settings):
        apps.append(
            App(Settings(**{"database_url": database_url, "api_key": "dummy", "base_url": model.url, **settings}))
        )
        return Viewer(apps[-1], owner)

    yield start
    for app in apps:
        app.close()


@pytest.fixture
def viewer(visit):
    return visit()


@pytest.fixture
def offline(visit):
    return visit(api_key="", base_url="")


@pytest.fixture
def environment(database_url, model):
    """For a child process. Remove the two ANTHROPIC_ entries to have the checklist serve."""
    return environment_for(database_url, model)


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
        until(lambda: server.started)
        url = f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
        client = httpx2.Client(base_url=url, headers={"X-API-Key": "one"}, timeout=60, trust_env=False)
        started.append((server, thread, client, settings))
        return client

    yield start
    for server, thread, client, settings in started:
        client.close()
        server.should_exit = True
        thread.join()
        if app := debate.service.app._apps.pop(settings.database, None):
            app.close()
