from playwright.sync_api import expect

from tests.support import samples
from tests.support.jobs import panel, prune
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.screen import (
    choose,
    counts,
    csv_rows,
    download,
    expand,
    headline,
    open_card,
    open_round,
    press,
    share,
    stands,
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


def test_she_answers_the_panel_with_a_remark_and_goes_on_to_a_second_one(server, page, new_page, model):
    panel.leave_it_to_her(model)
    panel.rebut(model, samples.QA, "revises", revised="Three days <b>and</b> a reminder.")
    start(page, server.url, "Independent panel", "Start debate")
    expect(page.get_by_role("heading", name="How long may a book wait?")).to_be_visible()
    page.get_by_text("1 reviewer changed their mind").click()
    expect(page.locator(".sd-dispute")).to_contain_text("Now: Three days <b>and</b> a reminder.")
    page.get_by_role("radio").first.check()
    page.get_by_label("A remark, or your own answer").fill("Four in summer.")
    press(page, "Go on")
    expect(page.locator(".sd-chair")).to_have_text("Four days it is.")
    stands(page, "PM-1", "accepted")
    expect(box := open_card(page, "PM-1").get_by_label("Your answer")).to_have_value("Five days.\nFour in summer.")
    type_into(box, "Six days")
    model.answer(samples.EDITOR, samples.edit("PM-1", "has 3 days", "has 6 days"))
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_text("6")
    assert "The author decided: Six days" in model.asked(samples.EDITOR)[0].task

    model.answer(samples.CHAIR, samples.chair)
    model.answer(samples.PM, '[FIXED] PM-1: It says six.\nQuote: "The reader has 6 days"')
    press(page, "New round")
    expect(counts(page)).to_contain_text("1 fixed")
    assert len(model.asked("This is a blind opening")) == 6
    share(page, guest := new_page(), with_debate=True)
    row = next(row for row in csv_rows(guest) if row["id"] == "PM-1")
    assert (row["status"], row["note"]) == ("fixed", "Six days")


def test_she_cuts_scope_overrules_a_cut_and_reviews_the_smaller_spec(server, page, new_page, model):
    prune.script(model)
    start(page, server.url, "Cut scope", "List the requirements")
    type_into(page.get_by_role("textbox", name="Requirement 1"), "Text a code; drop 2")
    rows = page.locator(".sd-candidate")
    rows.nth(2).get_by_label("Confirmed").check()
    type_into(page.get_by_label("Requirement 5", exact=True), "Braille keys")
    rows.nth(4).get_by_label("Leave out").check()
    page.reload()
    expect(rows.nth(2).get_by_label("Confirmed")).to_be_checked()
    share(page, guest := new_page())
    expect(headline(guest)).to_have_text("Waiting for its author")
    expect(guest.locator(".sd-rulings")).to_contain_text("3. A quick door")
    expect(guest.locator("body")).not_to_contain_text("confirm 1,3")

    press(page, "Test each requirement")
    expect(headline(page)).to_have_text(
        "Of 4 requirements: keep 1; 3 for you to decide (the panel would defer 1, cut 1)"
    )
    open_card(page, "SCOPE-1").get_by_role("button", name="Remove this requirement").click()
    expect(headline(page)).to_contain_text("Of 4 requirements: cut 1; 3 for you")
    expect(page.get_by_role("button", name="Look through and accept")).to_have_count(0)
    expect(open_card(page, "SCOPE-3").get_by_role("button", name="Accept", exact=True)).to_have_count(0)
    for point_id, choice in (
        ("SCOPE-1", "Keep as it is"),
        ("SCOPE-3", "Keep as it is"),
        ("SCOPE-2", "Accept"),
        ("SCOPE-4", "Accept"),
        ("SCOPE-4", "Dismiss"),
    ):
        choose(page, point_id, choice)
    expect(headline(page)).to_have_text("Of 4 requirements: keep 3, defer 1")
    expect(headline(guest)).to_have_text("Waiting for its author")
    press(page, "Share")
    press(page, "Update link")
    expect(headline(guest)).to_have_text("Of 4 requirements: keep 3, defer 1")
    page.keyboard.press("Escape")
    expand(page, "The ledger of all 4")
    expect(page.locator(".sd-rulings tr").last).to_contain_text("The panel advised: cut.")
    assert b'"Text a code; drop 2"' in download(page, "Ledger as CSV")
    model.answer(samples.EDITOR, Say(status=400))
    press(page, "Review the smaller spec")
    expect(page.get_by_role("alert")).to_contain_text("Choose Update spec first")
    press(page, "Update spec")
    expect(page.get_by_role("region", name="Spec")).to_contain_text("Later (not in this release)")
    smaller = download(page, "Download spec").decode()
    kept, later = smaller.split("## Later")
    assert "3 days" not in kept and "Books per locker" in kept
    assert later.endswith("- A pickup window (“The reader has 3 days to collect the book.”)\n")
    press(page, "Review the smaller spec")
    stands(page, "QA-1", "open")
    assert smaller.strip() in model.asked(samples.CHAIR)[0].text


def test_she_cuts_what_the_panel_keeps_and_thinks_better_of_it(server, page, her, model):
    prune.script(model)
    open_round(page, server.url, go_on(her, play(her, job="prune"), "ok").id)
    expand(page, "Defer or cut what the panel keeps")
    page.locator(".sd-kept").get_by_role("button", name="Cut").click()
    expect(headline(page)).to_contain_text("Of 4 requirements: cut 1;")
    choose(page, "SCOPE-1", "Undo")
    expect(headline(page)).to_contain_text("Of 4 requirements: keep 1;")
