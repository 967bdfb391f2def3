"""Each terminal command as a whole process, at 1,000 words and 30 points and at ten times that.

The model answers at once, so the times are the program's own. Each run starts from a fresh copy of the database.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks import rig, sized
from debate.service import decide
from debate.service.app import LOCAL_OWNER
from tests.support.rounds import play

RUNS, POINTS = 5, (30, 300)
TARGETS = {"decide": 0.7, "show": 0.7}
COMMANDS = {
    "--help": "--help",
    "decide": "decide ROUND QA-1 dismiss",
    "show": "show ROUND",
    "show, JSON": "show ROUND --format json",
    "show, CSV": "show ROUND --format csv",
    "history": "history",
    "review, no AI": "review spec.md",
    "revise": "revise ROUND",
    "ask": "ask ROUND Why?",
    "finish": "finish ROUND",
}


def timed(arguments, folder, environment):
    """Return the median seconds on the clock and of CPU. A first run, which may compile, is not counted."""
    times = []
    for _ in range(RUNS + 1):
        shutil.rmtree(folder / "data")
        shutil.copytree(folder / "start", folder / "data")
        began, used = time.perf_counter(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        ran = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        times.append((time.perf_counter() - began, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - used))
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def measure(points, folder, model_url, names):
    offline = {
        **os.environ,
        "DEBATE_DATABASE_URL": f"sqlite:///{folder}/data/rounds.db",
        "DEBATE_ROUND_CAP_USD": "100",
        "DEBATE_MONTH_CAP_USD": "1000",
        "PYTHONPATH": str(rig.ROOT),
        "PYTHONDONTWRITEBYTECODE": "",  # An installed package has its bytecode.
    }
    hosted = {**offline, "ANTHROPIC_API_KEY": "dummy", "ANTHROPIC_BASE_URL": model_url}
    (folder / "spec.md").write_text(spec := sized.spec_of(points), "utf-8")
    with rig.viewer_of(hosted) as viewer:
        round_ = play(viewer := replace(viewer, owner=LOCAL_OWNER), spec)
        assert len(round_.observations) == points
        for point in round_.observations[::2]:
            decide.decide(viewer, round_.id, point.id, "accept")
    shutil.copytree(folder / "data", folder / "start")
    times = {"python -c pass": timed(["-c", "pass"], folder, offline)}
    for name in names:
        words = COMMANDS[name].replace("ROUND", round_.id).split()
        times[name] = timed(["-m", "debate", *words], folder, offline if "no AI" in name else hosted)
    return times


if __name__ == "__main__":
    sizes = []
    with closing(sized.instant_model()) as model:
        for points in POINTS:
            with tempfile.TemporaryDirectory() as folder:
                sizes.append(measure(points, Path(folder), model.url, sys.argv[1:] or COMMANDS))
    print(f"{'':16}" + "".join(f"{f'{points} points':24}" for points in POINTS) + "Target")
    for name in sizes[0]:
        figures = "".join("{:5.2f} s ({:5.2f} s CPU)   ".format(*times[name]) for times in sizes)
        print(f"{name:16}{figures}" + (f"{TARGETS[name]} s" if name in TARGETS else ""))
    print(f"Medians of {RUNS} runs on {os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f}")
