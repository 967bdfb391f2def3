"""The tests' scripted model, in a process of its own.

With "POINTS n" in the spec, each reviewer raises a third of n points at once. Otherwise a round takes about 0.7 s.
"""

import random
import re
import subprocess
import sys
from contextlib import contextmanager

from tests.support import samples
from tests.support.model import Model, Say

REPLIES = {samples.PM: samples.PM_REPLY, samples.QA: samples.QA_REPLY, samples.ENGINEER: samples.ENGINEER_REPLY}
WORDS = sorted(set(re.findall(r"[a-z]{3,}", " ".join([samples.SPEC, *REPLIES.values()]))))


def points(count, seed):
    """All on one passage and in words from one small stock, so that each is a candidate for repeating the others."""
    chance = random.Random(seed)
    point = '[CONCERN] major: {}\nWhy: {}.\nQuote: "The reader has 3 days"\nFix: {}.\n'
    return "\n".join(point.format(*(" ".join(chance.sample(WORDS, n)) for n in (8, 30, 12))) for _ in range(count))


def reply(seen):
    if not (who := next((who for who in REPLIES if who in seen.task), None)):
        return samples.chair(seen)
    if many := re.search(r"POINTS (\d+)", seen.text):
        return Say(points((int(many[1]) + list(REPLIES).index(who)) // 3, who), piece=2000)
    return Say(REPLIES[who], piece=len(REPLIES[who]) // 10 + 1, pause=0.02)


@contextmanager
def serving():
    """Yields its address."""
    command = [sys.executable, "-m", "benchmarks.scripted"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().strip()


if __name__ == "__main__":
    model = Model()
    model.answer("", reply)
    print(model.url, flush=True)
    sys.stdin.read()
