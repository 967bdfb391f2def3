"""A 20-second round from the terminal, as a whole process, beside a script that streams four replies with the SDK."""

import os
import subprocess
import sys
import time
from statistics import median

from benchmarks import paced, rig

BARE = f"""
import anthropic, sys
client, spec = anthropic.Anthropic(), sys.stdin.read()
for who in {[*paced.WHO, paced.PM]}:
    with client.messages.stream(model="paced", max_tokens=1, messages=[{{"role": "user", "content": spec + who}}]) as s:
        s.until_done()
"""


def seconds(environment, *arguments):
    began = time.perf_counter()
    options = {"env": os.environ | environment, "check": True, "capture_output": True, "text": True}
    subprocess.run([sys.executable, *arguments], input=f"{paced.SPEC}\nBRISK", **options)
    return time.perf_counter() - began


with rig.hosted() as environment:
    pairs = [(seconds(environment, "-m", "debate", "review", "-"), seconds(environment, "-c", BARE)) for _ in range(3)]
ours, baseline = map(median, zip(*pairs, strict=True))
print(f"Round {ours:.2f} s, bare loop {baseline:.2f} s: {ours / baseline:.3f}x (target 1.05x)")
