"""Each request of the whole job over HTTP, at 1,000 words and 30 points and at ten times that.

The model answers at once, so the times are the product's own. A first pass, which imports, is not counted.
"""

import statistics
import time
from contextlib import closing

import httpx2

from benchmarks import rig, sized

RUNS, POINTS, TOKEN = 3, (30, 300), "a-token-for-the-benchmark-only"


def journey(client, points):
    seconds = {}

    def send(name, method, path, **body):
        began = time.perf_counter()
        response = client.request(method, f"/api/ai/debate{path}", json=body or None).raise_for_status()
        seconds[name] = time.perf_counter() - began
        return response

    review = send("Review, to the stream's end", "POST", "", context=sized.spec_of(points))
    assert "debate-done" in review.text
    path = f"/{review.headers['X-Round-Id']}"
    observations = send("The round as JSON", "GET", path).json()["observations"]
    assert len(observations) == points
    send("As CSV", "GET", f"{path}?format=csv")
    send("As Markdown", "GET", f"{path}?format=markdown")
    send("List", "GET", "")
    for point in observations[::2]:
        send("The last of its decisions", "POST", f"{path}/decisions", observation=point["id"], kind="accept")
    send("revise", "POST", f"{path}/revise")
    send("ask", "POST", f"{path}/ask", text="Why?")
    assert send("finish", "POST", f"{path}/finish").json()["clean_copy"]
    send("Delete", "DELETE", path)
    return seconds


with (
    closing(sized.instant_model()) as model,
    rig.hosted(ANTHROPIC_BASE_URL=model.url, DEBATE_ROUND_CAP_USD="1000", DEBATE_API_TOKENS=TOKEN) as environment,
    rig.site(rig.ROOT / "app.py", environment) as (url, _),
    httpx2.Client(base_url=url, headers={"X-API-Key": TOKEN}, timeout=120, trust_env=False) as client,
):
    journey(client, POINTS[0])
    columns = {points: [journey(client, points) for _ in range(RUNS)] for points in POINTS}
print(f"{'Points':32}" + "".join(f"{points:>10}" for points in columns))
for name in columns[POINTS[0]][0]:
    print(f"{name:32}" + "".join(f"{statistics.median(run[name] for run in runs):8.2f} s" for runs in columns.values()))
print(f"Medians of {RUNS} runs")
