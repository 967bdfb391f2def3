import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from debate.jobs.request import Request
from debate.service import decide, examples, run
from tests.support import samples
from tests.support.model import Say
from tests.support.rounds import hold, play
from tests.support.screen import (
    card,
    choose,
    counts,
    download,
    headline,
    lane,
    open_card,
    open_round,
    open_shared_debate,
    open_tab,
    pick_job,
    share,
    start_review,
)


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"(^| ){name}( expand_\w+)?$"))


def node(page, name):
    return page.locator(f'.sd-node[title="{name}"]')


def shows(page, name, state):
    expect(node(page, name).first.get_by_text(state)).to_be_visible()


def steer(page, note, fate):
    page.get_by_label("A note for the reviewers").fill(note)
    button(page, "Send note").click()
    expect(page.locator(".sd-steering", has_text=note)).to_contain_text(fate)


def debate(page):
    open_tab(page, "The debate")
    said = page.locator('[class*="st-key-lane-hex"][class*="-said-"]')
    expect(said).to_have_count(4)
    expect(said.nth(2)).to_contain_text("Which provider")
    return headline(page).inner_text(), said.all_inner_texts(), page.locator(".sd-map li").all_text_contents()


def test_she_steers_a_round(server, page, model):
    first = model.answer(samples.PM, Say(samples.PM_REPLY, hold_at=0))
    last = model.answer(samples.ENGINEER, Say(samples.ENGINEER_REPLY, hold_at=120))
    start_review(page, server.url)
    shows(page, "Product Manager", "Thinking")
    shows(page, "QA Engineer", "Waiting")
    expect(button(page, "Start debate")).to_be_hidden()
    steer(page, "Think of wheelchairs", "Queued")
    expect(page.get_by_label("A note for the reviewers")).to_have_value("")
    page.get_by_label("A note for the reviewers").fill("Half typed")
    first.release.set()
    shows(page, "Engineer", "Speaking")
    expect(page.get_by_label("A note for the reviewers")).to_have_value("Half typed")
    expect(page.locator(".sd-steering")).to_contain_text("Applied “Think of wheelchairs” from QA Engineer on")
    assert ["wheelchairs" in request.text for request in model.requests] == [False, True, True]
    chair = Say(hold_at=0)
    model.answer(samples.CHAIR, lambda seen: replace(chair, text=json.dumps(samples.chair(seen))))
    last.release.set()
    shows(page, "Chair", "Thinking")
    steer(page, "Too late for this", "unless somebody speaks again")
    chair.release.set()
    expect(page.locator(".sd-steering", has_text="Too late").first).to_contain_text("Unused")


def test_a_replay_ends_as_the_round_did_and_calls_no_model(server, page, model, her):
    last = hold(model, samples.ENGINEER, samples.ENGINEER_REPLY, at=120)
    page.goto(f"{server.url}/?round={run.start(her, Request(samples.SPEC))}")
    shows(page, "Engineer", "Speaking")
    page.wait_for_timeout(1500)  # With the page's loading, long enough for the replay to be caught in this turn.
    last.release.set()
    expect(page.locator(".sd-chair")).to_be_visible()
    choose(page, "PM-2", "Dismiss")
    expect(counts(page)).to_have_text("1 blocker, 3 major")
    live, calls = debate(page), len(model.requests)
    assert live[2][2] == "Engineer: done. Read Product Manager, QA Engineer."

    button(page, "Replay").click()
    expect(page.get_by_text("Recording.")).to_be_visible()
    expect(lane(page, "Engineer").first).to_contain_text("Speaking…")
    expect(page.locator(".st-key-recording").get_by_role("button", name="Replay")).to_be_visible()
    assert debate(page) == live
    button(page, "Back to your round").click()
    expect(button(page, "Share")).to_be_visible()
    assert len(model.requests) == calls


def test_a_guest_reads_and_branches_her_round_until_she_takes_the_link_back(server, page, new_page, model, her):
    round_id, calls = play(her).id, len(model.requests)
    decide.decide(her, round_id, "PM-2", "dismiss")
    open_round(page, server.url, round_id)
    her_csv, live = download(page, "Download CSV"), debate(page)
    button(page, "Share").click()
    expect(page.get_by_text("Later changes stay private")).to_be_visible()
    button(page, "Create link").click()
    link = page.get_by_text("?token=").inner_text()
    guest = new_page()
    guest.goto(link)
    expect(guest.get_by_role("region", name="For engineers")).to_contain_text("Locker pickup")
    expect(guest.locator(".stMain")).not_to_contain_text(re.compile("The debate|Nothing measures the goal"))
    page.get_by_label("Also show the debate").check()
    open_shared_debate(guest, link)
    expect(open_card(guest, "PM-2")).to_contain_text("Dismissed")
    assert download(guest, "Download CSV") == her_csv
    offered = guest.locator(".stMain :is(button, input, textarea):not(.sd-head, h3 *):visible").all_inner_texts()
    assert {re.sub(r"\b[a-z_]+\s*\n|\s*\n[a-z_]+$", "", label).strip() for label in offered} <= {
        *("Replay", "Branch my own", "Download CSV", "Points", "The debate", "Copy spec", "Download spec"),
        "The spec",
    }
    assert debate(guest) == live
    button(guest, "Branch my own").click()
    choose(guest, "PM-1", "Dismiss")
    expect(counts(guest)).to_have_text("3 major")

    open_shared_debate(guest, link)
    expect(headline(guest)).to_have_text(live[0])
    button(guest, "Open your copy").click()
    expect(card(guest, "PM-1")).to_contain_text("Dismissed")
    open_shared_debate(guest, link)
    expect(button(guest, "Branch again")).to_be_visible()
    button(page, "Revoke").click()
    expect(button(page, "Create link")).to_be_visible()
    for _ in range(2):  # In the tab that was open already, then afresh.
        expect(guest.get_by_text("This link does not work")).to_be_visible()
        expect(guest.locator("body")).not_to_contain_text(re.compile("locker", re.I))
        guest.reload()
    assert len(model.requests) == calls


def test_stop_closes_every_parallel_stream_and_a_viewer_sees_it_happen(server, page, new_page, model):
    replies = {samples.PM: samples.PM_REPLY, samples.QA: samples.QA_REPLY, samples.ENGINEER: samples.ENGINEER_REPLY}
    for agent, reply in replies.items():
        model.answer(agent, Say(reply, hold_at=110))
    guest, names = new_page(), ("Product Manager", "QA Engineer", "Engineer")
    page.goto(server.url)
    page.get_by_label("Your spec").fill(samples.SPEC)
    page.get_by_label("What to do").click()
    page.get_by_role("option", name="panel").click()
    expect(page.get_by_text("without seeing each other")).to_be_visible()
    button(page, "Start debate").click()
    share(page, guest, with_debate=True)
    for name in names:
        shows(page, name, "Speaking")
        shows(guest, name, "Speaking")
    assert len({node(page, name).bounding_box()["x"] for name in names}) == 1
    expect(button(guest, "Stop").or_(button(guest, "Send note"))).to_have_count(0)
    button(page, "Stop").click()
    assert [request.hung_up.wait(20) for request in model.requests] == [True] * 3
    open_tab(guest, "The debate")
    for name in names:
        shows(guest, name, "Stopped")
    shows(guest, "Chair", "Not run")


def test_with_no_key_every_example_plays_and_none_enters_her_history(offline_server, page):
    page.goto(offline_server.url)
    title, spec = next(iter(examples.specs().items()))
    page.get_by_text("More examples").click()
    page.get_by_role("button", name=title, exact=True).click()
    expect(page.get_by_label("Your spec")).to_have_value(spec)
    page.reload()
    for job in sorted(examples.recorded() - {"review"}):
        page.get_by_text("More examples").click()
        page.locator(f".st-key-example-{job} button").click()
        expect(page.locator("[class*='st-key-words-'] p").first).to_be_visible()
        button(page, "Skip to the end").click()
        expect(button(page, "Replay")).to_be_visible()
        expect(page.get_by_text(examples.SOURCE)).to_be_visible()
        expect(page.locator("body")).not_to_contain_text(re.compile(r"claude-|\d tokens|went wrong|not in your hist"))
        button(page, "Try your own").click()
    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("No specs yet")).to_be_visible()


def test_with_no_key_a_job_that_needs_a_model_says_so(offline_server, page):
    page.goto(offline_server.url)
    pick_job(page, "Cut scope")
    expect(page.get_by_text("This job needs an AI model")).to_be_visible()
