import shutil
import subprocess

import httpx2
import pytest
from playwright.sync_api import expect

from tests.support import samples, screen
from tests.support.api import PATH, events_in, read_until
from tests.support.databases import on_disk
from tests.support.rounds import hold
from tests.support.screen import go_to


@pytest.mark.skipif(not shutil.which("curl"), reason="Needs curl on PATH")
def test_curl_sees_deltas_live_a_kill_loses_no_decision_and_delete_clears_the_disk(
    serve, new_page, model, database_url
):
    server, page, qa = serve(DEBATE_API_TOKENS="one"), new_page(), hold(model)
    command = ["curl", "-sN", "--compressed", "--noproxy", "*", "-m", "120", "-H", "Authorization: Bearer one"]
    command += ["-d", '{"context": "The quokka ledger closes at noon."}', server.url + PATH]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as curl:
        seen = read_until(events_in(curl.stdout), "text-delta", "qa")
        assert samples.QA_REPLY[:60].startswith(seen[-1]["text"]) and not model.asked(samples.ENGINEER)
        curl.terminate()

    screen.start_review(page, server.url)
    screen.choose(page, "PM-2", "Dismiss")
    expect(page.get_by_text("1 of 2 decided")).to_be_visible()
    address = page.url
    page.goto("about:blank")
    server.kill()
    qa.release.set()
    server.start()

    page.goto(address)
    expect(page.get_by_text("This round was interrupted")).to_be_visible()
    expect(page.get_by_text("1 of 2 decided")).to_be_visible()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_text("1 of 5 decided")).to_be_visible()
    assert len(model.asked(samples.PM)) == 2  # Once for curl, and once for the page.

    with httpx2.Client(headers={"X-API-Key": "one"}, trust_env=False, timeout=60) as client:
        url = f"{server.url}{PATH}/{seen[0]['roundId']}"
        last = list(events_in(client.get(f"{url}/events").iter_lines()))[-1]
        assert (last["type"], last["status"]) == ("error", "interrupted")
        assert b"quokka" in on_disk(database_url)
        client.delete(url)
    assert b"quokka" not in on_disk(database_url) and b"library books" in on_disk(database_url)
    go_to(page, "Privacy")
    page.get_by_role("button", name="Delete everything").click()
    page.get_by_role("button", name="Yes, delete everything").click()
    expect(page.get_by_text("Everything of yours is deleted")).to_be_visible()
    left = on_disk(database_url) + server.log.read_bytes()
    assert [line for line in samples.SPEC.splitlines() if len(line) > 12 and line.lstrip("#- ").encode() in left] == []
    assert server.log.read_text().splitlines() == [f"Spec Debate is at {server.url}/"] * 2
