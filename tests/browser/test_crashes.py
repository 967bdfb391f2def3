from dataclasses import replace

import httpx2
from playwright.sync_api import expect

from debate.service import decide, identity, read, update
from tests.support.api import PATH, events_in, read_until
from tests.support.databases import on_disk
from tests.support.rounds import hold, play
from tests.support.samples import EDITOR, PM, QA, SPEC
from tests.support.screen import (
    all_saved,
    choose,
    counts,
    download,
    headline,
    open_round,
    press,
    stands,
)
from tests.support.server import with_settings
from tests.support.waiting import until


@with_settings(DEBATE_API_TOKENS="one")
def test_a_kill_loses_no_edit_or_decision_and_leaves_nothing_that_delete_cannot_clear(
    own_server, page, secret, viewer, model, database_url
):
    server, her = own_server, replace(viewer, owner=identity.browser_owner(viewer.app, secret))
    first, revised = play(her), SPEC.replace("has 3 days", "has 5 days")
    decide.decide(her, first.id, "PM-1", "accept")
    edit = {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"}
    model.answer(EDITOR, {"edits": [edit]})
    update.update_spec(her, first.id)
    read.finished(her, first.id)

    qa, url, token = hold(model), server.url + PATH, {"headers": {"X-API-Key": "one"}, "trust_env": False}
    with httpx2.stream("POST", url, json={"context": "The quokka ledger closes at noon."}, timeout=60, **token) as sent:
        url += f"/{read_until(events_in(sent.iter_lines()), 'text-delta', 'qa')[0]['roundId']}"
    model.answer(PM, '[FIXED] PM-1: One length.\nQuote: "has 5 days"')
    open_round(page, server.url, first.id)
    press(page, "New round")
    until(lambda: len(model.asked(QA)) == 3)
    expect(page.get_by_text("Fixed since the last round")).to_be_visible()
    choose(page, "PM-2", "Dismiss")
    all_saved(page)
    address = page.url
    page.goto("about:blank")
    server.kill()
    qa.release.set()
    server.start()

    page.goto(address)
    expect(headline(page)).to_contain_text("Interrupted")
    expect(page.get_by_text("This round was interrupted")).to_be_visible()
    stands(page, "PM-2", "dismissed")
    press(page, "Resume")
    expect(counts(page)).to_have_text("1 fixed, 0 new · 3 major")
    assert len(model.asked(PM)) == 3  # Once for each of her rounds, and once for the API's.
    assert download(page, "Download spec").decode() == revised

    last = list(events_in(httpx2.get(f"{url}/events", timeout=60, **token).iter_lines()))[-1]
    assert (last["type"], last["status"]) == ("error", "interrupted")
    assert b"quokka" in on_disk(database_url)
    httpx2.delete(url, timeout=60, **token)
    assert b"quokka" not in on_disk(database_url) and b"library books" in on_disk(database_url)
    assert server.log.read_text().splitlines() == [f"Spec Debate is at http://localhost:{server.port}/"] * 2
