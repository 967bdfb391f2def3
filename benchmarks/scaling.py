"""The checklist, quote finding and the diff on 15,000 words, beside the same on 1,500."""

import random
import time
import tracemalloc
from pathlib import Path

from debate.backends.checklist.review import run_checklist
from debate.text.diff import word_diff
from debate.text.quotes import find_quote

SOURCES = sorted((Path(__file__).parents[1] / "tests/backends/checklist/specs").glob("*.md"))
LINES = [line for path in SOURCES for line in path.read_text("utf-8").splitlines() if line]


def spec_of(words, seed):
    """Lines of the checklist's test specs. Each seed gives a text that no cache has seen."""
    chance, lines = random.Random(seed), []
    while words > 0:
        lines.append(chance.choice(LINES))
        words -= len(lines[-1].split())
    return "\n".join(lines)


def checklist(spec):
    for role in ("pm", "qa", "engineer"):
        run_checklist(spec, role, (), (), frozenset())


def quotes(spec):
    for line in spec.splitlines()[-48:]:
        find_quote(spec, line.upper())


def diff(spec):
    word_diff(spec, "\n".join(line + " Or not." * (at % 10 == 0) for at, line in enumerate(spec.splitlines())))


def measured(work, words):
    times = []
    for seed in range(3):
        spec, began = spec_of(words, seed), time.perf_counter()
        work(spec)
        times.append(time.perf_counter() - began)
    spec = spec_of(words, "memory")
    tracemalloc.start()
    work(spec)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return sorted(times)[1], peak


print("Targets: 2 s, and 12x")
for work in (checklist, quotes, diff):
    work(spec_of(1500, "warm"))
    (short, little), (long, much) = measured(work, 1500), measured(work, 15_000)
    print(f"{work.__name__}: {long:.3f} s, {long / short:.1f}x the time, {much / little:.1f}x the memory")
