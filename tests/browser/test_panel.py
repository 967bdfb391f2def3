from playwright.sync_api import expect

from tests.support import samples
from tests.support.jobs import panel, prune
from tests.support.screen import (
    card,
    choose,
    download,
    headline,
    type_into,
)


def start(page, url, job, button):
    page.goto(url)
    page.get_by_test_id("stSelectbox").click()
    page.get_by_role("option", name=job).click()
    page.get_by_text("Find the holes in your spec").wait_for(state="hidden")
    type_into(page.get_by_label("Your spec"), samples.SPEC)
    expect(page.get_by_text("Estimated cost")).to_be_visible()
    expect(page.get_by_text("if they need to argue further")).to_have_count(int(job == "Independent panel"))
    page.get_by_role("button", name=button).click()


def test_she_answers_the_panel(server, page, model):
    panel.leave_it_to_her(model)
    panel.rebut(model, samples.QA, "revises", revised="Three days <b>and</b> a reminder.")
    start(page, server.url, "Independent panel", "Start debate")
    expect(page.get_by_role("heading", name="How long may a book wait?")).to_be_visible()
    page.get_by_text("1 reviewer changed their mind").click()
    expect(page.locator(".sd-dispute")).to_contain_text("Now: Three days <b>and</b> a reminder.")
    page.get_by_role("radio", name="Five days.", exact=True).check()
    page.get_by_role("button", name="Go on").click()
    expect(page.locator(".sd-chair")).to_contain_text("Four days it is.")
    expect(card(page, "PM-1")).to_contain_text("Accepted")


def test_she_cuts_scope(server, page, model):
    prune.script(model)
    start(page, server.url, "Cut scope", "List the requirements")
    type_into(page.get_by_role("textbox", name="Requirement 1"), "Text a code; drop 2")
    rows = page.locator(".sd-candidate")
    rows.nth(2).get_by_label("Confirmed").check()
    type_into(page.get_by_label("Requirement 5", exact=True), "Braille keys")
    rows.nth(4).get_by_label("Leave out").check()
    page.reload()
    expect(rows.nth(2).get_by_label("Confirmed")).to_be_checked()
    page.get_by_role("button", name="Test each requirement").click()
    expect(headline(page)).to_have_text("Of 4 requirements: keep 1, defer 1, cut 1; 1 for you to decide")
    choose(page, "SCOPE-4", "Accept")
    expect(page.locator(".sd-rulings tr").last).to_contain_text("Accepted")
    assert b'"Text a code; drop 2"' in download(page, "Ledger as CSV")
