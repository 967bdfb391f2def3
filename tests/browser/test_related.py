"""Her other documents, her questions, and a reader's."""

import json

from playwright.sync_api import expect

from debate.service import colleague, decide
from debate.service import share as links
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import PM, SPEC
from tests.support.screen import PHONE, card, choose, lane, open_card, open_round, open_tab, press, share

POLICY = "# Loans policy\n\nA reserved book is held for 7 days.\n\nFines are never charged to children."
CLASH = """\
[REQUIREMENTS] major: The policy holds books for longer
Why: Readers are promised two deadlines.
Quote: "The reader has 3 days to collect the book."
Quote: "A reserved book is held for 7 days."
Fix: Readers have 7 days to collect a book.
"""
ASKED = "The author has written to you"


def test_attach_a_document_open_its_passage_ask_keep_a_suggestion_and_hear_from_a_reader(server, page, new_page, model):
    model.answer(PM, CLASH)
    page.goto(server.url)
    page.get_by_label("Your spec").fill(SPEC)
    press(page, "Related documents")
    texts = {"Policy.md": POLICY, "Manual.md": "Long words.\n\n" * 15_001}
    files = [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in texts.items()]
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(files)
    expect(page.get_by_text("Sent with it: Policy.md.")).to_contain_text("over that limit: Manual.md")
    page.locator('[class*="st-key-document-"]', has_text="Manual.md").get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Manual.md")).to_have_count(0)
    page.keyboard.press("Escape")
    press(page, "Start debate")

    box = page.get_by_label("Ask about this spec")
    expect(box).to_be_visible()
    open_card(page, "PM-1").get_by_role("button", name="Policy.md").click()
    expect(page.get_by_label("Related document").locator("mark")).to_contain_text("held for 7 days")
    press(page, "Back to your spec")
    choose(page, "PM-1", "Dismiss")

    changes = [
        {"passage": "open quickly", "text": "open within 2 seconds", "action": "replace"},
        {"passage": "at any hour.", "text": "It is free.", "action": "continue"},
    ]
    answer = json.dumps({"kind": "changes", "answer": "I suggest two small changes here.", "changes": changes})
    held = model.answer(ASKED, Say(answer, hold_at=answer.index("changes here")))
    box.fill("Tighten it.")
    page.get_by_role("button", name="Ask", exact=True).click()
    expect(page.get_by_text("I suggest two small")).to_be_visible()
    box.fill("And then")
    page.reload()
    expect(page.get_by_text("I suggest two small")).to_be_visible()
    held.release.set()
    page.locator('[data-look="proposed"]', has_text="2 seconds").click()
    page.get_by_label("This suggestion").get_by_role("button", name="Keep").click()
    press(page, "Discard it")
    expect(page.get_by_text("You kept 1 of 2.")).to_be_visible()
    expect(page.locator(".sd-text")).not_to_contain_text("It is free")
    expect(box).to_have_value("And then")

    open_tab(page, "The debate")
    expect(lane(page, "Product Manager").first).to_contain_text("Policy.md: “A reserved book")
    open_tab(page, "Hand off")
    expect(page.get_by_label("What changes elsewhere")).to_contain_text("held for 7 days")

    guest = new_page(viewport=PHONE, color_scheme="dark")
    share(page, guest, with_debate=True)
    expect(open_card(guest, "PM-1").locator(".sd-cited")).to_contain_text("Policy.md")
    expect(guest.locator(".sd-cited button, .sd-conversation")).to_have_count(0)
    expect(guest.get_by_text("Ask the author")).to_be_visible()
    guest.get_by_role("radio", name="The spec").click()
    guest.get_by_label("For engineers").get_by_text("6-digit code").select_text()
    guest.get_by_text("about this passage").click()
    guest.get_by_label("Your question").fill("What about readers with no phone?")
    guest.get_by_label("Your name").fill("Ben")
    press(guest, "Send question")
    expect(guest.get_by_text("Sent. The author")).to_be_visible()
    open_tab(page, "Decide")
    expect(open_card(page, "READER-1")).to_contain_text("6-digit code")
    expect(card(page, "READER-1")).to_contain_text("Ben")


def test_a_colleagues_further_objection_gets_a_card_of_its_own(server, page, her, model):
    round_id = play(her).id
    decide.decide(her, round_id, "QA-1", "ask", who="Ben")
    colleague.answer(her, links.create_link(her, round_id, "Ben"), "QA-1", "Staff resend it. Four is too few.", "Ben")
    more = {"speaker": "Ben", "their_quote": "Four is too few.", "title": "More books", "rules": ["Six books fit."]}
    answer = {"kind": "feedback", "answer": "One more ask.", "asks": [more], "settling_quote": "Staff resend it."}
    held = model.answer(ASKED, Say(json.dumps(answer), hold_at=1))
    open_round(page, server.url, round_id)
    choose(page, "QA-1", "Use this")
    expect(open_card(page, "QA-1")).to_contain_text("Sorting the answer.")
    held.release.set()
    expect(card(page, "ASK-1")).to_contain_text("More books")
    expect(card(page, "QA-1")).to_have_attribute("data-status", "accepted")
