"""The updated spec is one document, with each change marked in place."""

import re

from playwright.sync_api import expect

from debate.service import decide
from tests.support import samples
from tests.support.rounds import play
from tests.support.samples import EDITOR, SPEC
from tests.support.screen import card, choose, download, expand, headline, open_round, press, type_into

EDITS = [
    {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"},
    {"observations": ["QA-2"], "action": "replace", "passage": "TBD", "text": "Six"},
]


def downloaded(page):
    """The file, having checked that its words are those on the screen that are not struck."""
    text = download(page, "Download spec").decode()
    unstruck = """spec => {
        const copy = spec.cloneNode(true)
        for (const struck of copy.querySelectorAll("del")) struck.remove()
        return copy.textContent
    }"""
    assert re.findall(r"\w+", page.locator(".sd-text").evaluate(unstruck)) == re.findall(r"\w+", text)
    return text


def test_she_goes_through_the_changes_settles_a_conflict_and_restores_an_old_draft(server, page, her, model):
    decide.decide(her, round_id := play(her).id, "PM-1", "accept")
    decide.decide(her, round_id, "QA-2", "answer", "Six")
    model.answer(EDITOR, {"edits": EDITS})
    open_round(page, server.url, round_id)
    press(page, "Update spec")
    added, change = page.locator(".sd-text ins"), page.get_by_role("group", name="This change")
    expect(added).to_have_text(["5", "Six"])

    added.first.click()
    expect(change).to_contain_text("The pickup window has two lengths")
    press(change, "Keep")
    expect(change).to_contain_text("You decided: Six")
    press(change, "Undo")
    expect(added).to_have_text(["5"])
    assert downloaded(page) == SPEC.replace("has 3", "has 5")
    press(change, "Bring it back")
    expect(added).to_have_text(["5", "Six"])
    page.keyboard.press("p")
    expect(change).to_contain_text("The pickup window has two lengths")
    page.keyboard.press("n")
    expand(page, "Reword")
    type_into(page.get_by_label("New wording"), "Seven")
    expect(added).to_have_text(["5", "Seven"])

    decide.decide(her, round_id, "QA-1", "answer", "A lost code is sent again for a week.")
    clash = {"observations": ["PM-1", "QA-1"], "reason": "The code outlasts the book.", "rule": "Codes last 5 days."}
    model.answer(EDITOR, {"conflicts": [clash], "edits": []})
    page.reload()
    press(page, "Update spec")
    press(page, "Settle it")
    expect(card(page, "CONFLICT-1")).to_contain_text("Serves both decisions")
    choose(page, "CONFLICT-1", "Accept")
    model.answer(EDITOR, samples.edit("CONFLICT-1", "6-digit code.", "6-digit code. Codes last 5 days."))
    press(page, "Update spec")
    expect(added.first).to_have_text("Codes last 5 days")
    text = downloaded(page).replace("any hour", "night")

    page.goto(server.url)
    page.get_by_label("Your spec").fill(text.replace("Seven", "TBD"))
    press(page, "Start debate")
    expect(page.get_by_role("alert")).to_contain_text("This draft loses 1 decision")
    press(page, "Restore and go on")
    expect(headline(page)).to_be_visible()
    assert downloaded(page) == text
