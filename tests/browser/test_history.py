import csv
import io
from zoneinfo import ZoneInfo

from playwright.sync_api import expect
from sqlalchemy import select

from debate.core.agents import get_all_agents
from debate.service import decide
from debate.store.schema import rounds
from tests.support.jobs.panel import play_panel
from tests.support.rounds import play
from tests.support.screen import download, headline, open_tab, start_review

MARKUP = "<img src=http://127.0.0.1:1/a> ![b](http://127.0.0.1:1/b) *c*"


def button(page, name):
    return page.get_by_role("button", name=name)


def rows(page, label):
    return list(csv.DictReader(io.StringIO(download(page, label).decode("utf-8-sig"))))


def test_she_finds_exports_opens_and_deletes_rounds_on_a_phone(serve, new_page, visit, model):
    page, url, fetched = new_page(timezone_id="Asia/Kolkata"), serve().url, []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{url}/history")
    button(page, "Review a spec").click()
    page.get_by_label("Your spec").wait_for()
    start_review(page, url)
    expect(headline(page)).to_have_text("1 blocker, 3 major, 1 minor")
    with visit().app.database.reading() as connection:
        viewer = visit(connection.scalar(select(rounds.c.owner)))
    play(visit("stranger"), title="Not hers")
    odd = play(viewer, title=MARKUP, agents=(get_all_agents()[0].but(name="<img src=//127.0.0.1:1>"),))
    decide.decide(viewer, odd.id, "PM-1", "accept")
    decide.decide(viewer, odd.id, "PM-2", "ask", who="Front desk")
    play(viewer, title=MARKUP, agents=odd.agents, after=odd.id)
    play_panel(viewer, model, title="Blind")

    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(f"{url}/history")
    expect(page.get_by_text("4 rounds of 3 specs")).to_be_visible()
    expect(page.get_by_text("Front desk: Nothing measures the goal")).to_be_visible()
    local = f"{odd.created.astimezone(ZoneInfo('Asia/Kolkata')):%H:%M}"
    expect(page.locator(f".st-key-row-{odd.id}")).to_contain_text(local)
    assert {row["spec"] for row in rows(page, "Download CSV")} == {"Locker pickup", MARKUP, "Blind"}

    open_tab(page, "Panel health")
    expect(page.get_by_text("That is more than 50%")).to_be_visible()
    page.get_by_label("Search").first.fill("127.0.0.1")
    expect(page.get_by_text("where no reviewer sees what the others wrote")).to_be_visible()
    open_tab(page, "Trends")
    page.get_by_test_id("stEChartsChart").filter(has_text="Undecided").hover()
    expect(page.locator("span").get_by_text("Undecided")).to_be_visible()
    open_tab(page, "Observations")
    expect(page.get_by_text("2 observations, each shown once")).to_be_visible()
    assert [row["status"] for row in rows(page, "Download these")] == ["accepted", "waiting"]
    assert {row["spec"] for row in rows(page, "Download CSV")} == {MARKUP}
    assert not [address for address in fetched if address.startswith("http://127.0.0.1:1/")]

    open_tab(page, "Rounds")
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
