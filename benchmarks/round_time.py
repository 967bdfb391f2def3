"""A three-agent round from its start to its last word, beside a bare SDK loop over the same replies."""

import time

import anthropic

from benchmarks import paced, rig
from tests.support.rounds import play


def bare(client, spec):
    for who in paced.WHO:
        with client.messages.stream(
            model="paced", max_tokens=1, messages=[{"role": "user", "content": spec + who}]
        ) as s:
            s.until_done()


def seconds(run):
    run("INSTANT")  # Imports.
    began = time.perf_counter()
    run("")
    return time.perf_counter() - began


with rig.hosted() as environment, rig.viewer_of(environment) as viewer:
    client = anthropic.Anthropic(api_key="dummy", base_url=environment["ANTHROPIC_BASE_URL"])
    baseline = seconds(lambda word: bare(client, paced.SPEC + word))
    ours = seconds(lambda word: play(viewer, paced.SPEC + word))
print(f"Round {ours:.2f} s, bare loop {baseline:.2f} s: {ours / baseline:.3f}x (target 1.05x)")
