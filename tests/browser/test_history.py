from dataclasses import replace
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from debate.core.agents import get_all_agents
from debate.service import decide
from tests.support.jobs.panel import play_panel
from tests.support.rounds import play
from tests.support.samples import SPEC
from tests.support.screen import PHONE, csv_rows, headline, open_tab

MARKUP = "<img src=http://127.0.0.1:1/a> ![b](http://127.0.0.1:1/b) *c*"


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_first_visit_to_history_leads_to_a_review_that_is_hers(server, new_page):
    page = new_page()
    page.goto(f"{server.url}/history")
    button(page, "Review a spec").click()
    page.get_by_label("Your spec").fill(SPEC)
    button(page, "Start debate").click()
    expect(headline(page)).to_have_text("1 blocker, 3 major, 1 minor")
    page.reload()
    expect(headline(page)).to_have_text("1 blocker, 3 major, 1 minor")


@pytest.fixture
def odd(her, model):
    """The first of two rounds whose names are markup, in a history of four rounds."""
    play(her)
    play(replace(her, owner="stranger"), title="Not hers")
    odd = play(her, title=MARKUP, agents=(get_all_agents()[0].but(name="<img src=//127.0.0.1:1>"),))
    decide.decide(her, odd.id, "PM-1", "accept")
    decide.decide(her, odd.id, "PM-2", "ask", who="Front desk")
    play(her, title=MARKUP, agents=odd.agents, after=odd.id)
    play_panel(her, model, title="Blind")
    return odd


def test_she_finds_and_exports_rounds_on_a_phone(server, new_page, secret, odd):
    page, fetched = new_page(secret, viewport=PHONE, timezone_id="Asia/Kolkata"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{server.url}/history")
    expect(page.get_by_text("4 rounds of 3 specs")).to_be_visible()
    expect(page.get_by_text("Front desk: Nothing measures the goal")).to_be_visible()
    local = f"{odd.created.astimezone(ZoneInfo('Asia/Kolkata')):%H:%M}"
    expect(page.locator(f".st-key-row-{odd.id}")).to_contain_text(local)
    assert {row["spec"] for row in csv_rows(page)} == {"Locker pickup", MARKUP, "Blind"}

    open_tab(page, "Panel health")
    expect(page.get_by_text("That is more than 50%")).to_be_visible()
    page.get_by_label("Search").first.fill("127.0.0.1")
    expect(page.get_by_text("where no reviewer sees what the others wrote")).to_be_visible()
    open_tab(page, "Trends")
    page.get_by_test_id("stEChartsChart").filter(has_text="Undecided").hover()
    expect(page.locator("span").get_by_text("Undecided")).to_be_visible()
    open_tab(page, "Observations")
    expect(page.get_by_text("2 observations, each shown once")).to_be_visible()
    assert [row["status"] for row in csv_rows(page, "Download these")] == ["accepted", "waiting"]
    assert {row["spec"] for row in csv_rows(page)} == {MARKUP}
    assert not [address for address in fetched if address.startswith("http://127.0.0.1:1/")]


def test_she_deletes_and_opens_rounds_by_keyboard(server, new_page, secret, odd):
    page = new_page(secret, viewport=PHONE)
    page.goto(f"{server.url}/history")
    page.get_by_label("Search").first.fill("127.0.0.1")
    expect(button(page, "Delete round 1")).to_have_count(1)
    button(page, "Delete round 1").press("Enter")
    button(page, "Keep it").press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    button(page, "Delete round 1").press("Enter")
    button(page, "Delete all 2 rounds").press("Enter")
    expect(page.get_by_text("No rounds match")).to_be_visible()
    button(page, "Clear filters").press("Enter")
    expect(page.get_by_text("2 rounds of 2 specs")).to_be_visible()
    button(page, "Open round 1 of Locker pickup").last.press("Enter")
    expect(headline(page)).to_have_text("1 blocker, 3 major, 1 minor")
