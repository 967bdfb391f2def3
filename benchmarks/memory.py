"""The process's memory over 500 rounds, each on a spec of its own."""

import gc
import os

from benchmarks import paced, rig
from debate.jobs import results
from debate.service import decide
from tests.support.rounds import play

with rig.hosted() as environment, rig.viewer_of(environment) as viewer:
    for number in range(1, 501):
        round_ = play(viewer, f"{paced.SPEC * 10}\nINSTANT {number}")
        decide.decide(viewer, round_.id, "PM-1", "accept")
        results.as_markdown(round_)
        if number in (50, 100, 200, 300, 400, 500):
            gc.collect()
            print(f"After {number} rounds: {rig.megabytes(os.getpid()):.1f} MB", flush=True)
