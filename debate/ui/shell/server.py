"""The process behind the page: its settings, start-up and logs."""

import gc
import logging
import os
import sys
import threading
import time
import traceback
from contextlib import suppress
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

import streamlit as st

from debate.errors import Refused, Unavailable
from debate.service.app import App, app_for
from debate.settings import Settings, in_community_cloud_folder, without_strays
from debate.ui.shell.release import remember_release

log = logging.getLogger(__name__)
_screen_loaded, _starting = threading.Event(), threading.Lock()
_QUIET_START_SECONDS, _LOADING_SECONDS = 10, 0.7
_SETTINGS_SECONDS = 2


def hosts_secrets() -> dict[str, Any]:
    """Read at most once a second, since each drawing of a page asks several times."""
    return _secrets_in(int(time.monotonic()))


@lru_cache(maxsize=1)
def _secrets_in(_second: int) -> dict[str, Any]:
    """A slip in the file is refused, since going on without its access code would leave the door open."""
    if st.secrets.load_if_toml_exists():
        return without_strays(st.secrets.to_dict())
    places = map(Path, st.get_option("secrets.files"))
    if any(place.is_file() or any(place.glob("*")) for place in places):
        raise Refused("The host's secrets cannot be read. The host should check that they are valid TOML.")
    return {}


def hosted_settings() -> Settings:
    """As they are now: Streamlit reloads the secrets when their file changes, and mirrors them in the environment."""
    secrets = hosts_secrets()
    return Settings.read({**os.environ, **secrets})


def hosted_app() -> App:
    return app_for(hosted_settings())


def start_up() -> None:
    """Whichever comes first calls it: the server, an API request, or the page where that runs as a plain script."""
    with _starting:
        _start_once()


@cache
def _start_once() -> None:
    # Drawing one visitor's page would otherwise hold up every stream for 5 ms at each of its reads and writes.
    sys.setswitchinterval(0.001)
    gc.set_threshold(20_000)  # A full collection stops every stream for a seventh of a second.
    _keep_errors_words_out_of_logs()
    if in_community_cloud_folder():
        remember_release()
    threading.Thread(target=_warm_up, name="debate-warm-up", daemon=True).start()
    threading.Thread(target=_follow_settings, name="debate-settings", daemon=True).start()


def _follow_settings() -> None:
    """A round that nobody watches must meet a lowered cap or a withdrawn key too."""
    while True:
        time.sleep(_SETTINGS_SECONDS)
        with suppress(Refused):  # Each page says what is wrong.
            hosted_app()


def let_first_screen_load() -> None:
    """The imports that follow take seconds, and would hold up the scripts that the browser is still fetching."""
    if not _screen_loaded.is_set():
        time.sleep(_LOADING_SECONDS)
        _screen_loaded.set()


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
