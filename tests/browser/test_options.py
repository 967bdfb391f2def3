from io import BytesIO
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.support import samples
from tests.support.files import unzipped
from tests.support.jobs.options import BUILD, BUY, QUESTION, script
from tests.support.rounds import play
from tests.support.screen import (
    card,
    choose,
    counts,
    download,
    headline,
    open_card,
    open_round,
    pick_job,
    press,
    share,
    type_into,
)

THREE_DAYS = "Staff empty lockers after 3 days."


def test_she_weighs_a_choice(server, model, page):
    script(model, {BUILD: (5, 5, 3, 10), BUY: (6, 6, 7, 6)})
    page.goto(server.url)
    pick_job(page, "Choose between options")
    for label, text in {"Your question": QUESTION, "Option 1": BUILD, "Option 2": BUY}.items():
        type_into(page.get_by_label(label), text)
    page.get_by_role("button", name="Start debate").click()
    expect(headline(page)).to_have_text(f"Best option: {BUY}")
    calls = len(model.requests)
    page.get_by_role("slider", name="Quality").press("ArrowRight")
    expect(headline(page)).to_have_text(f"Best option with your weights: {BUILD}")
    page.get_by_role("radio", name=BUILD).check()
    type_into(why := page.get_by_label("Why (optional)"), "We want to own it")
    page.get_by_role("radio", name=BUY).check()
    expect(why).to_have_value("")
    page.reload()
    archive = ZipFile(BytesIO(download(page, "Download all as a zip")))
    assert BUY in archive.read("decision.md").decode() and "quality 2" in archive.read("synthesis.md").decode()
    assert len(model.requests) == calls
    for name in ("Feasibility", "Risk", "Speed", "Quality"):
        page.get_by_role("slider", name=name).press("Home")
    expect(page.get_by_role("alert")).to_contain_text("At least one criterion")
    expect(page.get_by_role("slider", name="Quality")).to_have_value("2")
    page.get_by_role("slider", name="Risk").press("End")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_label("Or something else").fill("Phone them")
    page.get_by_role("radio", name=BUY).click()
    assert BUY.encode() in unzipped(download(page, "Download all as a zip"))["decision.md"]


def test_she_debates_a_card_changes_her_mind_and_deleting_its_spec_takes_the_debate(server, model, page, new_page, her):
    script(model, {THREE_DAYS: (9,) * 4})
    play(her, title="Another spec")
    open_round(page, server.url, play(her).id)
    card(page, "PM-1").get_by_role("button", name="Debate this").click()
    expect(headline(page)).to_have_text(f"Best option: {THREE_DAYS}")
    page.get_by_role("radio", name=THREE_DAYS).check()
    page.get_by_role("button", name="Back to your spec").click()
    expect(card(page, "PM-1")).to_contain_text(f"Debated. Best option: {THREE_DAYS}")
    expect(card(page, "PM-1").get_by_role("button", name=THREE_DAYS, pressed=True)).to_be_visible()
    choose(page, "PM-1", "Undo")
    expect(card(page, "PM-1")).not_to_contain_text("You chose")
    press(page, "Open the debate")
    expect(page.get_by_text("no longer has this choice")).to_be_visible()
    press(page, "Accept it there again")
    expect(page.get_by_text("is also accepted on the card")).to_be_visible()
    press(page, "Withdraw my choice")
    expect(page.get_by_role("radio", name=THREE_DAYS)).not_to_be_checked()
    type_into(page.get_by_label("Or something else"), "Four days")
    expect(page.get_by_text("is also accepted on the card")).to_be_visible()
    share(page, guest := new_page())
    assert b"Four days" in unzipped(download(guest, "Download all as a zip"))["decision.md"]

    press(page, "Back to your spec")
    expect(card(page, "PM-1")).to_contain_text("You chose: Four days")
    model.answer(samples.EDITOR, samples.edit("PM-1", "has 3 days", "has 4 days"))
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_text("4")
    press(page, "New round")
    expect(counts(page)).to_contain_text("0 fixed")
    assert "has 4 days" in model.asked(samples.PM)[-1].text
    expect(open_card(page, "PM-1")).to_contain_text("Debated.")

    page.get_by_role("link", name="History").click()
    expect(page.get_by_text("2 specs")).to_be_visible()
    page.get_by_text("2 rounds, 1 debate", exact=True).click()
    page.get_by_role("button", name="Delete spec").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("tabpanel").get_by_role("heading")).to_have_text(["Another spec"])
