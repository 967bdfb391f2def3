"""The input cost of a round on a 10,000-token spec, worked out from its real requests by the documented cache rules.

A token is taken as four characters. A prefix up to a breakpoint is written the first time, and read after that.
"""

import json

from benchmarks import paced, rig
from debate.backends.claude.prices import PRICES
from tests.support import samples
from tests.support.model import Model
from tests.support.rounds import play

model = Model()
for words, name in paced.WHO.items():
    model.answer(words, (paced.REPLIES / f"{name}.txt").read_text("utf-8"))
model.answer(samples.CHAIR, samples.chair)
with rig.hosted(ANTHROPIC_BASE_URL=model.url) as environment, rig.viewer_of(environment) as viewer:
    round_ = play(viewer, (paced.SPEC * 100)[:40_000])

price, written, cached, uncached = PRICES["claude-sonnet-5-6"], set(), 0, 0
for request in model.requests[:-1]:
    last = max(at for at, block in enumerate(request.blocks) if "cache_control" in block)
    prefix = "".join([request.body["system"], *(block["text"] for block in request.blocks[: last + 1])])
    entry = (request.body["model"], json.dumps(request.body.get("output_config")), prefix)
    cached += len(prefix) * (price.cache_read if entry in written else price.cache_write)
    cached += (len(request.text) - len(prefix)) * price.input
    uncached += len(request.text) * price.input
    written.add(entry)
chair = len(model.requests[-1].text) * price.input  # Its rules and schema differ, so it shares no cache.
heard = [observation for turn in round_.turns[:2] for observation in turn.observations]
whole = sum(point.text in model.requests[2].task and point.way_forward in model.requests[2].task for point in heard)
print(f"Reviewers: ${cached / 4e6:.4f}, uncached ${uncached / 4e6:.4f}: {cached / uncached:.2f}x (target about 0.5x)")
print(f"With the chair: {(cached + chair) / (uncached + chair):.2f}x")
print(f"Cache writes: {len(written)}. Observations that the last agent heard whole: {whole} of {len(heard)}")
