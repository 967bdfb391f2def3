"""History with 2,000 specs of the visitor's, and 500 of other people's.

    python -m benchmarks.history
    SPECS=200 python -m benchmarks.history

Two specs of 1,000 words and 30 points are decided and updated against the scripted server. One has one round, and the
other, which stands for every fifth spec, has three. Their rows are then copied under new ids, owners and dates.
Chromium drives the real app. A step ends when what it asked for is on screen.
"""

import json
import os
import secrets
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect
from sqlalchemy import insert, select

from benchmarks import rig, sized
from debate.service import decide, read, update
from debate.service.app import App, Viewer
from debate.settings import Settings
from debate.store.schema import events, rounds, specs
from tests.support.rounds import play
from tests.support.screen import open_tab, start_review
from tests.support.server import ROOT, Server

HERS, RUNS = int(os.environ.get("SPECS", "2000")), 3
DECISIONS = [("accept", "")] * 4 + [("dismiss", "Left for a later release."), ("ask", "")]


def one_spec(app, length):
    viewer, round_, text = Viewer(app, "template"), None, sized.spec_of(30)
    for _ in range(length):
        round_ = play(viewer, text, after=round_ and round_.id)
        new = [point for point in round_.observations if point.standing == "new"]
        for point, (kind, note) in zip(new[:-2], cycle(DECISIONS)):
            decide.decide(viewer, round_.id, point.id, kind, note)
        update.update_spec(viewer, round_.id)
        text = read.finished(viewer, round_.id).current_text
    with app.database.reading() as connection:
        spec = connection.execute(select(specs).filter_by(id=round_.spec_id)).mappings().one()
        heads = connection.execute(select(rounds).filter_by(spec_id=spec["id"]).order_by("created")).mappings().all()
        logs = select(events).where(events.c.round_id.in_([head["id"] for head in heads]), events.c.type != "text")
        return spec, heads, connection.execute(logs).mappings().all()


def fill(app, owner):
    short, long = one_spec(app, 1), one_spec(app, 3)
    with app.database.writing() as connection:
        for spec in range(HERS + HERS // 4):
            template, heads, logs = short if spec % 5 else long
            ids = {head["id"]: secrets.token_hex(6) for head in heads}
            age = (spec + 1) * 3 * 3600
            own = {"owner": owner if spec < HERS else f"other-{spec % 300}", "touched": template["touched"] - age}
            keys = {name: ids[template[name]] for name in ("id", "last_round")}
            connection.execute(insert(specs), {**template, **keys, **own})
            for head in heads:
                created, summary = head["created"] - age, json.loads(head["summary"])
                keys = {name: ids[head[name]] for name in ("id", "spec_id")}
                moment = datetime.fromtimestamp(created, UTC).isoformat()
                facts = {"title": f"Locker pickup {spec}", "created": moment, "changed": moment}
                summary = summary | keys | facts | {"parent": ids.get(summary["parent"])}
                searched = f"{head['searched']} clause{spec}."
                own = {"created": created, "summary": json.dumps(summary), "searched": searched}
                connection.execute(insert(rounds), {**head, **keys, **own})
            connection.execute(insert(events), [copied(row, ids) for row in logs])


def copied(row, ids):
    body = row["body"]
    for old, new in ids.items():
        body = body.replace(old, new)
    return {**row, "round_id": ids[row["round_id"]], "body": body}


@contextmanager
def full_history(folder):
    """A page whose visitor has her specs and the one that she started to get an id, and the server's process id."""
    url = f"sqlite:///{folder / 'rounds.db'}"
    with closing(sized.instant_model()) as model, rig.chromium() as browser:
        server = Server({**os.environ, "DEBATE_DATABASE_URL": url, "PYTHONPATH": str(ROOT)}, folder)
        try:
            page = browser.new_page(viewport={"width": 1360, "height": 900})
            start_review(page, server.url)
            with closing(App(Settings(database_url=url, api_key="dummy", base_url=model.url))) as app:
                with app.database.reading() as connection:
                    owner = connection.scalar(select(specs.c.owner))
                fill(app, owner)
            yield page, server.process.pid
        finally:
            server.kill()


def measure(page):
    seconds = {}

    def step(name, act, selector, text=""):
        started = time.perf_counter()
        act()
        # Polled in the page at every frame: Playwright's own waits back off to half a second.
        page.wait_for_function(
            "([selector, text]) => [...document.querySelectorAll(selector)].some(e => e.textContent.includes(text))",
            arg=[selector, text],
        )
        seconds.setdefault(name, []).append(time.perf_counter() - started)
        page.wait_for_timeout(1000)

    last_control, second_page = ".st-key-page-specs button", "Locker pickup 20"
    for _ in range(RUNS):
        step("Open History", page.get_by_role("link", name="History").click, ".sd-of-spec")
        step("Next page", page.locator(last_control).last.click, ".sd-of-spec h3", second_page)
        step("Search the text", lambda: page.get_by_label("Search").first.fill("staff clause149."), ".sd-hits")
        step("Clear filters", page.get_by_role("button", name="Clear filters").click, last_control)
        step("Waiting on others", lambda: open_tab(page, "Waiting on others"), ".sd-of-point", "Asked")
        step("Points", lambda: open_tab(page, "Points"), ".sd-of-point", "To decide")
        step("Rounds", lambda: open_tab(page, "Rounds"), "[data-testid=stDataFrame] canvas")
        step("Trends", lambda: open_tab(page, "Trends"), "[data-testid=stEChartsChart] svg")
        step("Reload the browser", page.reload, ".sd-of-spec")
        page.goto(page.url.removesuffix("history"))  # A new visit, so that History is opened with nothing cached.
        expect(page.get_by_label("Your spec")).to_be_visible(timeout=60_000)
        page.wait_for_timeout(1000)
    for name, times in seconds.items():
        print(f"{name:20} median {statistics.median(times):.2f} s, slowest {max(times):.2f} s (target 1 s)")


def measure_csv(page, process_id):
    page.get_by_role("link", name="History").click()
    page.wait_for_selector(".st-key-page-specs button", timeout=60_000)
    Path(f"/proc/{process_id}/clear_refs").write_text("5")  # Sets the server's peak memory to what it uses now.
    before, started = rig.megabytes(process_id), time.perf_counter()
    with page.expect_download(timeout=180_000) as download:
        page.get_by_role("button", name="Download CSV").click()
    path = download.value.path()
    seconds, memory = time.perf_counter() - started, rig.megabytes(process_id, "VmHWM") - before
    data = path.read_bytes()
    rows = data.count(b"\r\n") - 1
    print(f"CSV of {rows:,} rows and {len(data) / 2**20:.0f} MB: {seconds:.1f} s (target 5 s)", end=", ")
    print(f"{memory:.0f} MB more memory (target 150 MB)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, full_history(Path(folder)) as (page, process_id):
        measure(page)
        measure_csv(page, process_id)
    print(f"{RUNS} runs on {os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f}")
