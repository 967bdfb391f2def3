"""Servers, a browser and figures, for the benchmarks to share."""

import os
import socket
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from debate.service.app import App, Viewer
from debate.settings import Settings
from tests.support.screen import chromium_path
from tests.support.server import ROOT, free_port
from tests.support.waiting import until

PAGES = Path(__file__).parent / "pages"


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def _process(arguments, port, environment=None):
    command = [sys.executable, "-m", *arguments]
    process = subprocess.Popen(command, cwd=ROOT, env={**os.environ, **(environment or {})}, stdout=subprocess.DEVNULL)
    try:
        until(lambda: _listening(port), seconds=60)
        yield process
    finally:
        process.kill()
        process.wait()


@contextmanager
def hosted(**more):
    """The environment of a host whose model is the paced server."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder, _process(["benchmarks.paced", str(port)], port):
        yield {
            "ANTHROPIC_API_KEY": "dummy",
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
            "DEBATE_DATABASE_URL": f"sqlite:///{folder}/rounds.db",
            "DEBATE_ROUND_CAP_USD": "10",
            "DEBATE_MONTH_CAP_USD": "10000",
            "DEBATE_ROUNDS_PER_PROCESS": "500",
            "PYTHONPATH": str(ROOT),
            "PYTHONDONTWRITEBYTECODE": "",  # An installed package has its bytecode.
            **more,
        }


@contextmanager
def viewer_of(environment):
    with closing(App(Settings.read(environment))) as app:
        yield Viewer(app, "benchmark")


@contextmanager
def site(script, environment):
    """Yields the address of a Streamlit script, and its process."""
    port = free_port()
    arguments = ["streamlit", "run", str(script), f"--server.port={port}", "--server.address=127.0.0.1"]
    with _process(arguments, port, environment) as process:
        yield f"http://127.0.0.1:{port}", process


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=["--disable-gpu"])


def percentile(values, share):
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def spread(milliseconds):
    return f"p50 {percentile(milliseconds, 0.5):.0f} ms, p95 {percentile(milliseconds, 0.95):.0f} ms"


def megabytes(process_id, field="VmRSS"):
    """Linux only."""
    return int(Path(f"/proc/{process_id}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024
