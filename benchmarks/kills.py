"""Kills the real server ten times, each while a round streams and she dismisses points in Chromium.

It starts again at once. She goes on clicking meanwhile, and resumes the round. Every click must be recorded
once, no finished turn asked for again, and the month charged what the rounds cost.
"""

import random
import re
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from functools import partial

from playwright.sync_api import expect

from benchmarks import rig
from benchmarks.kills_rig import KILLS, kill_and_start, on_each_database, slowly, spending_faults
from debate.service import identity, read
from tests.support import samples, screen
from tests.support.model import Model
from tests.support.server import Server, environment_for
from tests.support.waiting import until

CLICKS = 8
PROMPTS = {"pm": samples.PM, "qa": samples.QA, "engineer": samples.ENGINEER, "chair": samples.CHAIR}


def one_kill(server, page, her, model, delay):
    """Counts what happened, and what went wrong."""
    model.requests.clear()
    unlike_the_last = " ".join(secrets.token_hex(4) for _ in range(20))
    screen.start_review(page, server.url, f"# Locker\n\nThe reader has 3 days.\n\n{unlike_the_last}")
    round_id, clicked = re.search(r"round=(\w+)", page.url)[1], [f"PM-{number + 1}" for number in range(CLICKS)]
    expect(screen.card(page, clicked[-1])).to_be_visible()
    with ThreadPoolExecutor(1) as beside:
        killed = beside.submit(kill_and_start, server, her, round_id, delay)
        for point_id in clicked:
            screen.choose(page, point_id, "Dismiss")
            page.wait_for_timeout(500)
    left = killed.result()
    if left.status != "complete":
        screen.press(page, "Resume")
    expect(page.get_by_text(samples.VERDICT).first).to_be_visible()
    until(lambda: read.open_round(her, round_id).status == "complete")
    screen.all_saved(page)
    round_ = read.open_round(her, round_id)
    decisions = [len(round_.observation(point_id).decisions) for point_id in clicked]
    return Counter(
        {
            "rounds interrupted": left.status == "running",
            "clicks": CLICKS,
            "clicks not yet saved at the kill": sum(not left.observation(point_id).decisions for point_id in clicked),
            "turns finished before the kill": sum(turn.done for turn in left.debate),
            "turns cut short and asked for again": sum(not turn.done for turn in left.debate),
            "FAULT clicks lost": decisions.count(0),
            "FAULT clicks recorded twice": sum(count > 1 for count in decisions),
            "FAULT points lost": len({point.id for point in left.observations} - {p.id for p in round_.observations}),
            "FAULT finished turns paid for again": sum(
                len(model.asked(PROMPTS[turn.agent.id])) != 1 for turn in left.debate if turn.done
            ),
        }
    )


def ten_kills(database_url, folder, browser):
    secret, chance, counts = secrets.token_urlsafe(32), random.Random(0), Counter()
    with closing(Model()) as model, browser.new_page() as page:
        model.answer(samples.PM, samples.many_points(CLICKS))
        model.answer(samples.QA, slowly(samples.QA_REPLY))
        model.answer(samples.ENGINEER, slowly(samples.ENGINEER_REPLY))
        model.answer(samples.CHAIR, samples.chair)
        environment = environment_for(database_url, model)
        page.set_default_timeout(90_000)
        page.add_init_script(f"localStorage.setItem('st_extras___visitor-1', '\"{secret}\"')")
        with Server(environment, folder) as server, server.faultless(), rig.viewer_of(environment) as viewer:
            her = replace(viewer, owner=identity.browser_owner(viewer.app, secret))
            for _ in range(KILLS):
                counts.update(one_kill(server, page, her, model, chance.uniform(0, 5)))
            counts.update(spending_faults(her))
    return counts


expect.set_options(timeout=60_000)
with rig.chromium() as browser:
    on_each_database(partial(ten_kills, browser=browser))
