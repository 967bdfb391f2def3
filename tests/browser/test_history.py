from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from debate.core.agents import get_all_agents
from debate.service import colleague, decide, share
from tests.support.jobs.panel import play_panel
from tests.support.rounds import play
from tests.support.samples import SPEC
from tests.support.screen import PHONE, card, counts, csv_rows, go_to, open_round, open_tab
from tests.support.waiting import until

MARKUP = "<img src=http://127.0.0.1:1/a> ![b](http://127.0.0.1:1/b) *c*"


def button(page, name):
    return page.get_by_role("button", name=name)


def names(page):
    return page.locator(".sd-of-spec").get_by_role("heading")


def test_a_first_visit_to_history_leads_to_a_review_that_is_hers(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/history")
    button(page, "Review a spec").click()
    page.get_by_label("Your spec").fill(SPEC)
    button(page, "Start debate").click()
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")
    page.reload()
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")


@pytest.fixture
def odd(her, model):
    """The first of two rounds whose names are markup, in a history of four rounds."""
    play(her)
    play(replace(her, owner="stranger"), title="Not hers")
    odd = play(her, title=MARKUP, agents=(get_all_agents()[0].but(name="<img src=//127.0.0.1:1>"),))
    decide.decide(her, odd.id, "PM-1", "accept")
    decide.decide(her, odd.id, "PM-2", "ask", who=MARKUP)
    play(her, title=MARKUP, agents=odd.agents, after=odd.id)
    play_panel(her, model, title="Blind")
    return odd


def test_she_finds_and_exports_rounds_on_a_phone(server, new_page, secret, odd):
    page, fetched = new_page(secret, viewport=PHONE, timezone_id="Asia/Kolkata"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{server.url}/history")
    expect(names(page)).to_have_text(["Blind", MARKUP, "Locker pickup"])
    expect(page.get_by_text(f"Waiting on {MARKUP} since today")).to_be_visible()
    page.get_by_text("2 rounds", exact=True).click()
    local = f"{odd.created.astimezone(ZoneInfo('Asia/Kolkata')):%H:%M}"
    expect(page.locator(f'.sd-of-round[data-id="{odd.id}"]')).to_contain_text(local)
    assert {row["spec"] for row in csv_rows(page)} == {"Locker pickup", MARKUP, "Blind"}

    open_tab(page, "Trends")
    expect(page.get_by_text("That is more than 50%")).to_be_visible()
    page.get_by_label("Search").first.fill("127.0.0.1")
    expect(page.get_by_text("That is more than 50%")).to_be_hidden()
    page.get_by_test_id("stEChartsChart").filter(has_text="Left open").hover()
    expect(page.locator("span").get_by_text("Left open")).to_be_visible()
    open_tab(page, "Points")
    expect(page.get_by_text("2 points, each as it now stands")).to_be_visible()
    assert [row["status"] for row in csv_rows(page, "Download these")] == ["accepted", "waiting"]
    assert {row["spec"] for row in csv_rows(page)} == {MARKUP}
    open_tab(page, "Rounds")
    table = csv_rows(page, "Download this table")
    assert [(row["Spec"], row["Round"]) for row in table] == [(MARKUP, "2"), (MARKUP, "1")] and local in table[1][
        "When"
    ]
    assert not [address for address in fetched if address.startswith("http://127.0.0.1:1/")]


def test_she_deletes_and_opens_specs_by_keyboard(server, page, odd):
    page.goto(f"{server.url}/history")
    page.get_by_label("Search").first.fill("127.0.0.1")
    expect(names(page)).to_have_text([MARKUP])
    button(page, "Open").focus()
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("dialog")).to_contain_text(f"Delete round 2 of {MARKUP}?")
    page.keyboard.press("Enter")
    expect(button(page, "Delete round 2")).to_be_focused()
    for key in ("Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_text("1 round", exact=True)).to_be_visible()
    button(page, "Delete spec").press("Enter")
    button(page, "Delete for good").press("Enter")
    expect(page.get_by_text("No specs match")).to_be_visible()
    button(page, "Clear filters").press("Enter")
    expect(names(page)).to_have_text(["Blind", "Locker pickup"])
    button(page, "Open Locker pickup").press("Enter")
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")


def test_history_tells_her_of_an_answer_and_open_lands_on_the_card(server, page, her):
    first = play(her)
    for point_id in ("QA-2", "ENGINEER-1"):
        decide.decide(her, first.id, point_id, "ask", who="Priya")
    play(her, after=first.id)
    page.goto(f"{server.url}/history")
    expect(page.get_by_text("Waiting on Priya since today")).to_be_visible()
    colleague.answer(her, share.create_link(her, first.id, "Priya"), "QA-2", "Five tries", "Priya Nair")
    expect(page.get_by_text("Priya Nair answered", exact=True)).to_be_visible()
    expect(page.locator("dialog", has_text="What Priya Nair answered in this round is erased")).to_have_count(1)
    button(page, "Open Locker pickup").click()
    expect(card(page, "QA-2").get_by_role("button", name="Use this")).to_be_visible()

    go_to(page, "History")
    open_tab(page, "Waiting on others")
    expect(page.get_by_role("heading", name="Priya 1 question")).to_be_visible()
    button(page, "Open No text provider is named").click()
    expect(card(page, "ENGINEER-1").get_by_role("button", name="Dismiss")).to_be_visible()


def test_cleared_filters_stay_cleared_and_a_search_shows_the_decision(server, page, her):
    decide.decide(her, play(her).id, "PM-2", "dismiss", "Finance owns this")
    page.goto(f"{server.url}/history")
    button(page, "Filters").click()
    page.get_by_role("combobox", name="Reviewer").click()
    page.get_by_role("option", name="QA Engineer").click()
    page.keyboard.press("Escape")
    expect(button(page, "Filters (1)")).to_be_visible()
    page.get_by_role("heading", name="History").click()
    expect(page.get_by_role("combobox", name="Reviewer")).to_be_hidden()
    assert len(csv_rows(page)) == 2
    button(page, "Clear filters").click()
    expect(button(page, "Clear filters")).to_be_hidden()
    assert len(csv_rows(page)) == 5
    page.get_by_label("Search").first.fill("finance")
    expect(page.locator(".sd-hits")).to_contain_text("Finance owns this")


def test_she_discards_an_answer_and_gives_her_name(server, page, new_page, her):
    decide.decide(her, round_id := play(her).id, "PM-1", "ask", who="Ben")
    colleague.answer(her, token := share.create_link(her, round_id, "Ben"), "PM-1", "Not me", "")
    open_round(page, server.url, round_id)
    card(page, "PM-1").get_by_role("button", name="Discard").click()
    expect(card(page, "PM-1")).to_contain_text("Waits on Ben")
    expect(card(page, "PM-1")).not_to_contain_text("Not me")
    button(page, "Share").click()
    page.get_by_label("Your name").fill(MARKUP)
    page.keyboard.press("Tab")
    until(lambda: share.author_name(her))
    ben = new_page()
    ben.goto(f"{server.url}/answer?token={token}")
    expect(ben.get_by_text(f"From {MARKUP}, about “Locker pickup”")).to_be_visible()
