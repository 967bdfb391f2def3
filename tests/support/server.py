"""The real app, in a process of its own."""

import socket
import subprocess
import sys
import urllib.request
from contextlib import suppress
from pathlib import Path

from tests.support.waiting import until

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    def __init__(self, environment, folder):
        self.environment, self.folder, self.port = environment, folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self.start()

    def start(self):
        command = [sys.executable, "-m", "debate", "app", f"--server.port={self.port}", "--server.address=127.0.0.1"]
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
