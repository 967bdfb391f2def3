import csv
import io
from zoneinfo import ZoneInfo

from playwright.sync_api import expect
from sqlalchemy import select

from debate.core.agents import agents_from_toml, get_all_agents
from debate.service import decide
from debate.store.schema import rounds
from tests.conftest import play
from tests.dashboard.test_health import play_panel
from tests.screen import download, headline, lane, open_tab, start_review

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
    assert not [each for each in fetched if each.startswith("http://127.0.0.1:1/")]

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


def test_she_builds_a_panel_without_a_model_and_it_lasts(serve, new_page):
    page, url = new_page(), serve(ANTHROPIC_API_KEY="", ANTHROPIC_BASE_URL="").url
    names, dialog = page.locator(".sd-reviewer h4").filter(has_text=". "), page.get_by_role("dialog")
    page.goto(f"{url}/reviewers")
    page.get_by_label("In one sentence").fill("A translator who looks for text that will not travel")
    button(page, "Write reviewer").click()
    dialog.get_by_label("Name").fill("Languages")
    dialog.get_by_label("Tags").fill("wording, Wording")
    button(dialog, "Save").click()
    expect(dialog.get_by_text("listed twice")).to_be_visible()
    dialog.get_by_label("Tags").fill("wording")
    button(dialog, "Save").click()
    expect(page.get_by_text("the checklist has no rules for Languages")).to_be_visible()

    button(page, "Edit QA Engineer").click()
    dialog.get_by_label("Name").fill("Tester")
    button(dialog, "Save").click()
    button(page, "Let Tester speak earlier").click()
    expect(names).to_have_text(["1. Tester", "2. Product Manager", "3. Engineer", "4. Languages"])
    page.get_by_text("On panel Languages").click()
    expect(names).to_have_count(3)
    expect(page.get_by_text("the checklist has no rules")).to_be_hidden()
    exported = download(page, "Export panel")
    assert [each.name for each in agents_from_toml(exported.decode())] == ["Tester", "Product Manager", "Engineer"]

    button(page, "Reset panel").click()
    button(dialog, "Reset").click()
    expect(names).to_have_text(["1. Product Manager", "2. QA Engineer", "3. Engineer"])
    button(page, "Import panel").click()
    for data, told in [(b"[[agents]", "not valid TOML"), (exported, "Your panel will be: Tester")]:
        dialog.locator("input[type=file]").set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": data})
        expect(dialog.get_by_text(told)).to_be_visible()
    button(dialog, "Use this panel").click()
    expect(names.first).to_have_text("1. Tester")
    start_review(page, url)
    expect(page.get_by_text("Worst first", exact=True)).to_be_visible()
    open_tab(page, "The debate")
    expect(lane(page, "Tester")).to_be_visible()
