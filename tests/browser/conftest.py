"""Journeys share a browser and two servers in each worker. Each has a browser context, and so a visitor, of its own."""

import json
import os
import re
import secrets
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from debate.service.app import App, Viewer
from debate.service.identity import browser_owner
from debate.settings import Settings
from tests.support.databases import held_leases
from tests.support.model import Model
from tests.support.screen import chromium_path
from tests.support.server import Server, environment_for
from tests.support.waiting import until

# A page lives for seconds, which is too short for V8's optimising compilers to pay for themselves.
FLAGS = ["--disable-gpu", "--disable-quic", "--js-flags=--no-turbofan --no-maglev"]
CONTEXT = {"viewport": {"width": 1360, "height": 900}, "reduced_motion": "reduce"}


@pytest.fixture(scope="session")
def shared_model():
    with closing(Model()) as model:
        yield model


@pytest.fixture(scope="session")
def shared_app(shared_model, tmp_path_factory):
    """A replica of the shared servers, in this process."""
    url = f"sqlite:///{tmp_path_factory.mktemp('data') / 'rounds.db'}"
    with closing(App(Settings(database_url=url, api_key="dummy", base_url=shared_model.url))) as app:
        yield app


@pytest.fixture
def unscripted_model(shared_model, shared_app):
    """Without its script a round that is left running fails, and so cannot call the model during the next journey."""
    yield shared_model
    with shared_model.resetting():
        until(lambda: not held_leases(Viewer(shared_app, "")))


@pytest.fixture(scope="session")
def shared_server(shared_app, shared_model, tmp_path_factory):
    environment = environment_for(shared_app.settings.database_url, shared_model) | {"DEBATE_API_TOKENS": "one"}
    with Server(environment, tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_offline_server(shared_app, tmp_path_factory):
    with Server(environment_for(shared_app.settings.database_url), tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server, model):
    """The app with the scripted model and the API token `one`."""
    with shared_server.faultless():
        yield shared_server


@pytest.fixture
def offline_server(shared_offline_server):
    """The app with no model."""
    with shared_offline_server.faultless():
        yield shared_offline_server


@pytest.fixture
def own_server(request, environment, tmp_path):
    """On the database of `viewer`, for a journey that kills it or, with `with_settings`, needs other settings."""
    with Server(environment | getattr(request, "param", {}), tmp_path) as server, server.faultless():
        yield server


@pytest.fixture(scope="package")
def browser():
    """Not for the session: while Playwright is open, no other test could run an event loop in this thread."""
    path = chromium_path()
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def new_page(browser):
    """`new_page(**context_options)` is a first visit, unless given a `secret`. None may reach beyond loopback."""
    contexts, requested = [], []

    def open_page(secret=None, **options):
        contexts.append(context := browser.new_context(**CONTEXT | options))
        context.on("request", lambda request: requested.append(request.url))
        if secret:
            keep = f"localStorage.setItem('st_extras___visitor-1', JSON.stringify({json.dumps(secret)}))"
            context.add_init_script(f"if (window === top && location.protocol === 'http:') {keep}")
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert [url for url in requested if not url.startswith(("http://127.0.0.1:", "data:", "blob:"))] == []
    assert [url for url in requested if re.match(r"http://[^/]+/media/", url)] == []  # It is open to anybody.


@pytest.fixture
def secret():
    """What her browser keeps from an earlier visit."""
    return secrets.token_urlsafe(32)


@pytest.fixture
def page(new_page, secret):
    return new_page(secret)


@pytest.fixture
def her(shared_app, model, secret):
    """The visitor at `page`, as a viewer, to set up through the service whatever a journey is not about."""
    return Viewer(shared_app, browser_owner(shared_app, secret))
