"""The input cost of a round on a 10,000-token spec, worked out from its real requests by the documented cache rules.

A token is taken as four characters. A prefix up to a breakpoint is written the first time, and read after that.
"""

import json

from benchmarks import paced, rig
from debate.backends.claude.prices import PRICES
from debate.service import related
from tests.support import samples
from tests.support.model import Model
from tests.support.rounds import play

model = Model()
for words, name in paced.WHO.items():
    model.answer(words, (paced.REPLIES / f"{name}.txt").read_text("utf-8"))
model.answer(samples.CHAIR, samples.chair)
SPEC, PRICE = (paced.SPEC * 100)[:40_000], PRICES["claude-sonnet-5-6"]


def input_cost(requests):
    """Return the dollars with the cache, the dollars without it, and the number of prefixes written."""
    written, cached, uncached = set(), 0, 0
    for request in requests:
        settings = (request.body["model"], json.dumps(request.body.get("output_config")))
        prefixes = [
            "".join([request.body["system"], *(block["text"] for block in request.blocks[: at + 1])])
            for at, block in enumerate(request.blocks)
            if "cache_control" in block
        ]
        read = max((len(prefix) for prefix in prefixes if (settings, prefix) in written), default=0)
        marked = max(map(len, prefixes), default=0)
        cached += read * PRICE.cache_read + (marked - read) * PRICE.cache_write
        cached += (len(request.text) - marked) * PRICE.input
        uncached += len(request.text) * PRICE.input
        written.update((settings, prefix) for prefix in prefixes)
    return cached / 4e6, uncached / 4e6, len(written)


def compared(requests):
    cached, uncached, _ = input_cost(requests)
    return f"${cached:.4f}, uncached ${uncached:.4f}: {cached / uncached:.2f}x"


with rig.hosted(ANTHROPIC_BASE_URL=model.url) as environment, rig.viewer_of(environment) as viewer:
    round_ = play(viewer, SPEC)
    alone = len(model.requests)
    document = related.keep(viewer, "Handbook", " ".join((paced.SPEC.split() * 1000)[:20_000]))
    play(viewer, SPEC, related=(document,))

heard = [observation for turn in round_.turns[:2] for observation in turn.observations]
whole = sum(point.text in model.requests[2].task and point.way_forward in model.requests[2].task for point in heard)
print(f"Reviewers: {compared(model.requests[: alone - 1])} (target about 0.5x)")
print(f"With the chair: {compared(model.requests[:alone])}")  # Its rules and schema differ, so it shares no cache.
writes = input_cost(model.requests[:alone])[2]
print(f"Cache writes: {writes}. Observations that the last agent heard whole: {whole} of {len(heard)}")
print(f"Reviewers, with 20,000 words attached: {compared(model.requests[alone:-1])}")
print(f"With the chair, and 20,000 words attached: {compared(model.requests[alone:])}")
