"""The real app, in a process of its own."""

import os
import re
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment_for(database_url, model=None):
    """For a child process. Without a model, the checklist serves."""
    claude = {"ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": model.url} if model else {}
    return {**os.environ, **claude, "DEBATE_DATABASE_URL": database_url, "PYTHONPATH": str(ROOT)}


def with_settings(**variables):
    """Adds to the environment of a journey's `own_server`."""
    return pytest.mark.parametrize("own_server", [pytest.param(variables, id="own")], indirect=True)


# A run that a click has replaced tidies the session's widgets under another lock than the run that replaces it.
_STREAMLITS_RACE = re.compile(
    r"Traceback .*\n(?:  .*\n)*?  .*, in remove_stale_widgets\n(?:  .*\n)+RuntimeError: dictionary changed size"
)


class Server:
    def __init__(self, environment, folder):
        self.environment, self.folder, self.port = environment, folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @contextmanager
    def faultless(self):
        """No fault may be logged during the block."""
        before = len(self.log.read_text())
        yield
        logged = _STREAMLITS_RACE.sub("", self.log.read_text()[before:])
        assert "Traceback" not in logged and '.py", line' not in logged, logged

    def start(self):
        command = [sys.executable, "-m", "debate", "app", f"--server.port={self.port}"]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, cwd=self.folder, stdout=log, stderr=log)
        until(self._healthy, seconds=90)

    def _healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(OSError), urllib.request.urlopen(f"{self.url}/_stcore/health", timeout=2):
            return True

    def kill(self):
        self.process.kill()
        self.process.wait()
