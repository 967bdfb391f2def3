"""What one visitor waits while others do heavy work in the same process, on SQLite, whose one writer they share.

1. She accepts and reopens a point every 20 ms, from the start to the end of another's review of 130 or 500 points.
2. She runs short rounds one after another, for as long as six checklist reviews of 490,000 characters all last.
"""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from statistics import median

from benchmarks import rig, scripted
from debate.service import decide
from tests.support.rounds import play
from tests.support.samples import SPEC

SOURCES = sorted((Path(__file__).parents[1] / "tests/backends/checklist/specs").glob("*.md"))
LINES = [line for path in SOURCES for line in path.read_text("utf-8").splitlines() if line]


def seconds(act, *arguments, **options):
    began = time.perf_counter()
    act(*arguments, **options)
    return time.perf_counter() - began


def review(viewer, spec, **request):
    round_ = play(viewer, spec, **request)
    assert round_.status == "complete", round_.status
    return round_


def accept_beside(her, others, count):
    round_id, waits, kinds = review(her, SPEC).id, [], cycle(("accept", "open"))
    long = others.submit(review, replace(her, owner="other"), f"{SPEC}\nPOINTS {count}")
    while not wait([long], timeout=0.02).done:
        waits.append(1000 * seconds(decide.decide, her, round_id, "PM-1", next(kinds)))
    raised = len(long.result().observations)
    print(f"Accept beside {raised} points: longest {max(waits):.0f} ms of {len(waits)}; {rig.spread(waits)}")


def rounds_beside_checklists(her, others, checklist):
    def short():
        return seconds(review, her, f"{SPEC}\n{time.time()}", checklist=checklist)

    alone = median(short() for _ in range(7))
    specs = ["\n".join(random.Random(f"{n} {checklist}").choices(LINES, k=9000))[:490_000] for n in range(6)]
    began = time.perf_counter()
    heavy = [others.submit(review, replace(her, owner=f"other {n}"), specs[n], checklist=True) for n in range(6)]
    beside = [short()]
    while not wait(heavy, 0, FIRST_COMPLETED).done:
        beside.append(short())
    assert all(len(future.result().spec) > 480_000 for future in heavy)
    print(
        f"A {'checklist' if checklist else 'model'} round: {alone:.2f} s alone; beside six, of {len(beside)}, "
        f"median {median(beside):.2f} s ({median(beside) / alone:.1f}x) and longest {max(beside):.2f} s "
        f"({max(beside) / alone:.1f}x; target 2x). The six took {time.perf_counter() - began:.0f} s"
    )


if __name__ == "__main__":
    sys.setswitchinterval(0.001)  # As the page's server does.
    before = os.getloadavg()[0]
    with tempfile.TemporaryDirectory() as folder, scripted.serving() as url, ThreadPoolExecutor(6) as others:
        settings = {"ANTHROPIC_BASE_URL": url, "DEBATE_DATABASE_URL": f"sqlite:///{folder}/rounds.db"}
        with rig.viewer_of(settings | {"DEBATE_ROUND_CAP_USD": 100, "DEBATE_MONTH_CAP_USD": 10_000}) as her:
            for count in (130, 500):
                accept_beside(her, others, count)
            for checklist in (False, True):
                rounds_beside_checklists(her, others, checklist)
    print(f"Load average: {before:.1f} before, {os.getloadavg()[0]:.1f} after")
