"""She and a colleague finish one spec, each in a browser of their own."""

import re

from playwright.sync_api import expect

from debate.documents.kinds import read_here
from tests.support import files
from tests.support.rounds import play
from tests.support.samples import EDITOR, ENGINEER, PM, QA, SPEC
from tests.support.screen import (
    PHONE,
    card,
    choose,
    copy,
    counts,
    download,
    expand,
    open_round,
    open_tab,
    press,
    type_into,
)

ANSWER = "Staff <b>resend</b> it."


def test_ask_answer_on_a_phone_use_update_round_two_and_hand_off(server, page, new_page, her, model):
    open_round(page, server.url, play(her).id)
    type_into(page.get_by_label("Name of the spec"), "Night lockers")
    choose(page, "PM-1", "Accept")
    choose(page, "QA-1", "Ask someone")
    card(page, "QA-1").get_by_label("Waiting on").fill("Ben")
    message = copy(page, card(page, "QA-1").get_by_role("button", name="Copy link"))
    assert message.startswith("Hi Ben, I have 1 question for you about “Night lockers”.")

    phone = new_page(viewport=PHONE)
    phone.goto(message.split()[-1])
    expect(phone.get_by_role("heading", name="How should a reader get a code again?")).to_be_visible()
    expect(phone.get_by_text("About “Night lockers”")).to_be_visible()
    expect(phone.locator("body")).not_to_contain_text(re.compile("library|3 days|Wrong codes", re.I))
    phone.get_by_label("Answer", exact=True).fill(ANSWER)
    press(phone, "Send")
    expect(phone.get_by_text(f"Sent: {ANSWER}")).to_be_visible()

    expect(card(page, "QA-1")).to_contain_text("Ben answered")
    choose(page, "QA-1", "Use this")
    expect(page.get_by_text("2 of 5 decided")).to_be_visible()
    edits = [
        {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"},
        {"observations": ["QA-1"], "action": "continue", "passage": "6-digit code.", "text": "Staff resend it."},
    ]
    model.answer(EDITOR, {"edits": edits})
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_count(2)
    assert f"The author decided: {ANSWER}" in model.asked(EDITOR)[0].task
    model.answer(PM, '[FIXED] PM-1: One length.\nQuote: "has 5 days"')
    model.answer(QA, '[FIXED] QA-1: Resent.\nQuote: "Staff resend it"')
    model.answer(ENGINEER, "[STILL_OPEN] ENGINEER-1: No provider yet.")
    press(page, "New round")
    expect(counts(page)).to_have_text("2 fixed, 0 new · 2 major, 1 minor")
    expand(page, "Edit by hand")
    final = SPEC.replace("has 3", "has 5").replace("digit code.", "digit code. Staff resend it.").replace("TBD", "5")
    page.get_by_label("Edit the spec").fill(final)

    open_tab(page, "Hand off")
    expect(page.get_by_text("3 changes since the first draft")).to_be_visible()
    assert copy(page, page.get_by_role("button", name="Copy spec")) == final
    word = download(page, "Word with tracked changes")
    for accept, text in ((True, final), (False, SPEC)):
        assert re.findall(r"\w+", read_here(files.settled(word, accept)).text) == re.findall(r"\w+", text)
    assert "Night lockers" in download(page, "Decisions").decode()

    press(page, "Share")
    press(page, "Create link")
    phone.goto(copy(page, page.get_by_role("group", name="The spec").get_by_role("button", name="Copy link")))
    assert copy(phone, phone.get_by_role("button", name="Copy for engineers")) == final
    page.get_by_role("group", name="The spec").get_by_role("button", name="Revoke").click()
    expect(phone.get_by_text("This link does not work")).to_be_visible()
    phone.goto(message.split()[-1])
    expect(phone.get_by_text("Nothing is waiting for you")).to_be_visible()
