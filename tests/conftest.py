import os
import shutil
import socket
import subprocess
import sys
import urllib.request
import uuid
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings
from sqlalchemy import create_engine, make_url

from debate.jobs.request import Request
from debate.service import read, run
from debate.service.app import App, Viewer
from debate.settings import Settings
from tests import samples
from tests.model import Model

ROOT = Path(__file__).parents[1]
POSTGRES = os.environ.get("TEST_POSTGRES_URL")

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
for name in [name for name in os.environ if name.startswith(("ANTHROPIC_", "DEBATE_"))]:
    del os.environ[name]


@pytest.fixture
def model():
    """The scripted server, ready with the three default reviews of `samples.SPEC`."""
    server = Model()
    server.answer(samples.PM, samples.PM_REPLY)
    server.answer(samples.QA, samples.QA_REPLY)
    server.answer(samples.ENGINEER, samples.ENGINEER_REPLY)
    yield server
    server.close()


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


on_both_databases = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)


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


def play(viewer, spec=samples.SPEC, **request):
    """Run a round to its end."""
    return read.finished(viewer, run.start(viewer, Request(spec, **request)))


@pytest.fixture
def environment(database_url, model):
    """For a child process. Remove the two ANTHROPIC_ entries to have the checklist serve."""
    ours = {"DEBATE_DATABASE_URL": database_url, "ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": model.url}
    return {**os.environ, **ours, "PYTHONPATH": str(ROOT)}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """The real app, in a process of its own."""

    def __init__(self, environment, folder):
        self.environment, self.folder, self.port = environment, folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "debate", "app", f"--server.port={self.port}", "--server.address=127.0.0.1"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        samples.until(self._healthy, seconds=90)

    def _healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/_stcore/health", timeout=2):
            return True

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def serve(environment, tmp_path):
    """`serve(NAME=value)` starts the app with these added to its environment."""
    servers = []

    def start(**variables):
        servers.append(Server({**environment, **variables}, tmp_path))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
        assert "Traceback" not in server.log.read_text() and '.py", line' not in server.log.read_text()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is a visitor with a browser of her own. None may reach beyond loopback."""
    contexts, requested = [], []

    def open_page(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1360, "height": 900}, **options}))
        contexts[-1].on("request", lambda request: requested.append(request.url))
        return contexts[-1].new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert [url for url in requested if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))] == []
