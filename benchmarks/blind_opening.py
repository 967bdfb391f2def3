"""How long a blind opening of four agents takes beside one of a single agent, on a paced server on loopback.

Run from the repository's root: python -m benchmarks.blind_opening
"""

import statistics
import sys
import tempfile
import time

from debate.core.agents import Agent
from debate.core.events import TurnEnded, TurnStarted
from debate.jobs.request import Request
from debate.service import read, run
from debate.service.app import App, Viewer
from debate.settings import Settings
from tests.support import samples
from tests.support.model import Model, Say, Seen

RUNS, TARGET = 5, 1.3
FIRST_TOKEN_SECONDS, PIECE, PAUSE = 1.0, 4, 1 / 60
"""A second before the reply begins, then 60 pieces of four characters a second: about a model's pace."""
REPLY = samples.PM_REPLY + "\n" + samples.QA_REPLY + "\n" + samples.ENGINEER_REPLY


def paced(_: Seen) -> Say:
    time.sleep(FIRST_TOKEN_SECONDS)
    return Say(REPLY, piece=PIECE, pause=PAUSE)


def opening_seconds(viewer: Viewer, size: int) -> float:
    """From the start of the first opening turn to the end of the last, as the round's log has them."""
    agents = tuple(Agent(id=f"r{number}", name=f"Reviewer {number}", role="reviewer") for number in range(size))
    round_id = run.start(viewer, Request(samples.SPEC, "panel", agents))
    entries = read.entries_since(viewer, read.finished(viewer, round_id).id, 0)
    began = next(at for _, at, event in entries if isinstance(event, TurnStarted))
    ended = [
        at
        for _, at, event in entries
        if isinstance(event, TurnEnded) and event.key.startswith("opening/") and event.status == "done"
    ]
    if len(ended) != size:
        sys.exit("An opening turn failed, so there is nothing to time.")
    return (max(ended) - began).total_seconds()


def main() -> int:
    model = Model()
    model.answer("blind opening", paced)
    model.answer(samples.CHAIR, "Not timed.")
    with tempfile.TemporaryDirectory() as folder:
        app = App(Settings(database_url=f"sqlite:///{folder}/rounds.db", api_key="dummy", base_url=model.url))
        viewer = Viewer(app, "benchmark")
        opening_seconds(viewer, 1)  # The first call imports the SDK.
        pairs = [(opening_seconds(viewer, 1), opening_seconds(viewer, 4)) for _ in range(RUNS)]
        app.close()
    model.close()
    one, four = map(statistics.median, zip(*pairs, strict=True))
    print(f"Median of {RUNS}: one agent {one:.2f} s, four {four:.2f} s, ratio {four / one:.2f} (target {TARGET})")
    print(f"Worst pair: {max(b / a for a, b in pairs):.2f}")
    return int(four / one > TARGET)


if __name__ == "__main__":
    sys.exit(main())
