"""How soon History is usable with 10,000 rounds stored, 1,000 of them the visitor's.

    python -m benchmarks.history
    HERS=10000 python -m benchmarks.history

One spec goes through four rounds against the scripted server, and its rows are then copied under new ids, owners and
dates, each with 8,000 characters to search. Chromium drives the real app. A step ends when what it asked
for is on screen.
"""

import json
import os
import secrets
import statistics
import tempfile
import time
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from playwright.sync_api import expect
from sqlalchemy import insert, select

from benchmarks import rig
from debate.service import decide
from debate.service.app import App, Viewer
from debate.settings import Settings
from debate.store.schema import events, rounds, specs
from tests.support import samples
from tests.support.model import Model
from tests.support.rounds import play
from tests.support.screen import download, open_tab, start_review
from tests.support.server import ROOT, Server

STORED, HERS, ROUNDS_PER_SPEC, RUNS = 10_000, int(os.environ.get("HERS", "1000")), 4, 5

TEXT = samples.SPEC.casefold() * 20


def reviewer(tag):
    """Six observations in a first round and two in each later one, so the four rounds hold 18, 24, 30 and 36."""
    numbers = count(1)

    def reply(request):
        new = [next(numbers) for _ in range(2 if "earlier-rounds" in request.task else 6)]
        return "\n\n".join(
            f"[{tag}] {('blocker', 'major', 'minor')[number % 3]}: Nobody owns step {number} of the {tag} rules\n"
            f"Why: Engineers would have to guess.\nAsk: Front desk — Who owns step {number}?"
            for number in new
        )

    return reply


def one_spec(app):
    viewer, round_ = Viewer(app, "template"), None
    for _ in range(ROUNDS_PER_SPEC):
        round_ = play(viewer, after=round_ and round_.id)
        new = [point for point in round_.observations if point.standing == "new"]
        for point, kind in zip(new, ["accept", "dismiss", "ask", "accept"], strict=False):
            decide.decide(viewer, round_.id, point.id, kind)
    with app.database.reading() as connection:
        spec = connection.execute(select(specs).filter_by(id=round_.spec_id)).mappings().one()
        heads = connection.execute(select(rounds).filter_by(spec_id=spec["id"]).order_by("created")).mappings().all()
        logs = select(events).where(events.c.round_id.in_([head["id"] for head in heads]), events.c.type != "text")
        return spec, heads, connection.execute(logs).mappings().all()


def fill(app, owner):
    template, heads, logs = one_spec(app)
    with app.database.writing() as connection:
        for spec in range(STORED // ROUNDS_PER_SPEC):
            hers = spec % (STORED // HERS) == 0
            ids = {head["id"]: secrets.token_hex(6) for head in heads}
            age = (spec + 1) * 3 * 3600
            own = {"owner": owner if hers else f"other-{spec % 300}", "touched": template["touched"] - age}
            keys = {name: ids[template[name]] for name in ("id", "last_round")}
            connection.execute(insert(specs), {**template, **keys, **own})
            for head in heads:
                created, summary = head["created"] - age, json.loads(head["summary"])
                keys = {name: ids[head[name]] for name in ("id", "spec_id")}
                moment = datetime.fromtimestamp(created, UTC).isoformat()
                facts = {"title": f"Locker pickup {spec}", "created": moment, "changed": moment}
                summary = summary | keys | facts | {"parent": ids.get(summary["parent"])}
                own = {"created": created, "summary": json.dumps(summary), "searched": f"{TEXT} clause{spec}."}
                connection.execute(insert(rounds), {**head, **keys, **own})
            connection.execute(insert(events), [copied(row, ids) for row in logs])


def copied(row, ids):
    body = row["body"]
    for old, new in ids.items():
        body = body.replace(old, new)
    return {**row, "round_id": ids[row["round_id"]], "body": body}


@contextmanager
def full_history(folder):
    """A page whose visitor has her thousand rounds, and the one that she started to get an id."""
    url = f"sqlite:///{folder / 'rounds.db'}"
    with closing(Model()) as model, rig.chromium() as browser:
        model.answer(samples.CHAIR, samples.chair)
        for who, tag in {samples.PM: "REQUIREMENT", samples.QA: "EDGE_CASE", samples.ENGINEER: "DEPENDENCY"}.items():
            model.answer(who, reviewer(tag))
        server = Server({**os.environ, "DEBATE_DATABASE_URL": url, "PYTHONPATH": str(ROOT)}, folder)
        try:
            page = browser.new_page(viewport={"width": 1360, "height": 900})
            start_review(page, server.url)
            with closing(App(Settings(database_url=url, api_key="dummy", base_url=model.url))) as app:
                with app.database.reading() as connection:
                    owner = connection.scalar(select(specs.c.owner))
                fill(app, owner)
            yield page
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

    last_control, second_page = ".st-key-page-specs button", f"Locker pickup {20 * STORED // HERS}"
    for _ in range(RUNS):
        step("Open History", page.get_by_role("link", name="History").click, ".sd-of-spec")
        step("Next page", page.locator(last_control).last.click, ".sd-of-spec h3", second_page)
        step("Search the text", lambda: page.get_by_label("Search").first.fill("staff clause2490."), ".sd-hits")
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
        print(f"{name:20} median {statistics.median(times):.2f} s, first {times[0]:.2f} s, slowest {max(times):.2f} s")
    if HERS == STORED:  # The CSV reads every log, which then takes longer than the browser is given.
        return
    page.get_by_role("link", name="History").click()
    page.wait_for_selector(last_control)
    started = time.perf_counter()
    rows = download(page, "Download CSV").count(b"\r\n") - 1
    print(f"CSV of all rounds    {time.perf_counter() - started:.1f} s for {rows:,} rows")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, full_history(Path(folder)) as page:
        measure(page)
    print(f"{RUNS} runs on {os.cpu_count()} cores, with a load average of {os.getloadavg()[0]:.1f}")
