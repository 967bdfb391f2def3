import shutil
import subprocess

import httpx2
import pytest
from playwright.sync_api import expect

from debate.core.events import RoundEnded, RoundStarted, TurnEnded
from debate.core.fold import fold
from debate.jobs.request import new_round_id
from debate.service import read, run
from debate.store import leases as runs
from debate.store import log
from debate.store.log import add_copy
from tests import samples, screen
from tests.conftest import play
from tests.formats.test_panel import contest, rebut, without_blockers
from tests.hosting.parts import PATH, events_in, go_to, hold, leases, on_disk, read_until


def crashed_after(viewer, entries):
    """A new round with just this much of a log, and the lease of a server that is gone."""
    round_id = new_round_id()
    start = RoundStarted(setup=entries[0].event.setup.but(id=round_id, chain=round_id))
    with viewer.app.database.writing() as connection:
        if entries[1:]:
            add_copy(connection, viewer.owner, [entries[0]._replace(event=start), *entries[1:]])
        else:
            log.create(connection, viewer.owner, start.setup, {})
        if not isinstance(entries[-1].event, RoundEnded):
            runs.add(connection, runs.Lease(round_id, round_id, "", viewer.owner, "elsewhere 1", 0, False, {}))
    return round_id


def outcome(round_):
    points = sorted(
        (point.id, point.title, point.severity, point.status, point.quotes) for point in round_.observations
    )
    return round_.status, round_.verdict, {(turn.agent_id, turn.text) for turn in round_.turns}, points


@pytest.mark.parametrize(
    ("database_url", "job"),
    [("sqlite", "review"), ("postgresql", "review"), ("sqlite", "panel")],
    indirect=["database_url"],
)
def test_a_log_cut_after_any_event_resumes_to_the_same_outcome_and_repeats_no_finished_turn(viewer, model, job):
    if job == "panel":
        without_blockers(model)
        contest(model, converged=True)
        rebut(model, samples.QA, "concedes", "A")
    whole = play(viewer, job=job)
    entries, calls = read.entries_since(viewer, whole.id, 0), len(model.requests)
    assert whole.status == "complete" and calls == len(whole.turns) >= 3
    for cut in range(1, len(entries) + 1):
        model.requests.clear()
        round_id = crashed_after(viewer, entries[:cut])
        assert read.open_round(viewer, round_id).status == ("interrupted" if entries[cut:] else "complete")
        run.resume(viewer, round_id)
        assert outcome(read.finished(viewer, round_id)) == outcome(whole), cut
        finished = {turn.key for turn in fold(entries[:cut]).turns if turn.done}
        later = [each.event for each in read.entries_since(viewer, round_id, cut)]
        assert not finished & {event.key for event in later if isinstance(event, TurnEnded)}, cut
        assert len(model.requests) == calls - len(finished), cut
    assert leases(viewer) == []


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
