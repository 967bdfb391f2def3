"""The review in a real browser, against the real app."""

import re

from playwright.sync_api import expect

from tests.support.model import Model, Say
from tests.support.samples import EDITOR, ENGINEER, PM, PM_REPLY, QA, QA_REPLY, SPEC, VERDICT
from tests.support.screen import (
    PHONE,
    card,
    choose,
    counts,
    csv_rows,
    download,
    headline,
    lane,
    open_card,
    press,
    stands,
    start_review,
    type_into,
)


def test_from_paste_to_csv_with_an_accept_during_a_stream_and_a_reload(server, model, new_page):
    listener = Model()
    hostile = f"![x]({listener.url}/a.png) <img src={listener.url}/b> 5$ and 10$ :smile:"
    spec = f"{SPEC}\n{hostile}\n"
    reply = QA_REPLY.replace("Why: A reader", f"Why: {hostile} A reader")
    qa = model.answer(QA, Say(reply, hold_at=reply.index("[EDGE_CASE]")))
    page = new_page()
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(server.url)
    press(page, "Start debate")
    expect(page.get_by_text("The spec is empty")).to_be_visible()
    page.get_by_label("Your spec").fill(spec)
    page.get_by_role("button", name="Start debate").dblclick()

    expect(lane(page, "QA Engineer")).to_contain_text("How should a reader get a code again?")
    expect(lane(page, "QA Engineer")).to_contain_text("5$ and 10$")
    expect(lane(page, "Product Manager")).not_to_contain_text(re.compile(r"Why:|Quote:|\*\*|\[REQ"))
    choose(page, "PM-1", "Accept")
    expect(page.get_by_text("1 of 2 decided")).to_be_visible()
    page.reload()
    expect(page.get_by_text("1 of 2 decided")).to_be_visible()
    expect(lane(page, "QA Engineer")).to_contain_text("The text message may never arrive")
    choose(page, "PM-2", "Answer")
    card(page, "PM-2").get_by_label("Your answer").fill("Half of it typed")
    qa.release.set()
    expect(page.locator(".sd-chair")).to_have_text(VERDICT)
    expect(card(page, "PM-2").get_by_label("Your answer")).to_have_value("Half of it typed")
    order = page.locator(".sd-what")
    expect(order.nth(1)).to_have_text("Nothing measures the goal")
    press(page, "Show the new order")
    expect(page.locator(".sd-group h3")).to_have_text(["Yours to decide (1)", "Defaults (1)", "For others (3)"])
    expect(page.get_by_text("2 of 5 decided")).to_be_visible()

    stale = page.context.new_page()
    stale.goto(page.url)
    expect(card(stale, "QA-2")).to_be_visible()
    choose(page, "QA-2", "Dismiss")
    stands(stale, "QA-2", "dismissed")
    choose(stale, "QA-1", "Ask someone")
    stands(page, "QA-1", "waiting")
    card(stale, "QA-1").get_by_role("button", name="Undo").click()
    statuses = {row["id"]: row["status"] for row in csv_rows(stale)}
    assert [statuses[name] for name in ("PM-1", "QA-1", "QA-2")] == ["accepted", "open", "dismissed"]
    assert len(model.requests) == 4
    assert not [url for url in fetched if url.startswith(listener.url)]
    listener.close()

    stranger = new_page()
    stranger.goto(page.url)
    expect(stranger.get_by_text("not in your history")).to_be_visible()
    expect(stranger.get_by_text("Locker pickup")).to_have_count(0)


def test_the_whole_loop(server, model, page):
    start_review(page, server.url)
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")
    card(page, "PM-1").get_by_text("Staff empty lockers after 3 days.").click()
    expect(open_card(page, "QA-2").get_by_role("button", name="Accept")).to_have_count(0)
    expect(page.locator("mark.sd-chosen")).to_have_text(["Wrong codes", "TBD"])
    choose(page, "QA-2", "Answer")
    type_into(card(page, "QA-2").get_by_label("Your answer"), "Five in a row.")
    choose(page, "PM-2", "Dismiss")
    type_into(card(page, "PM-2").get_by_label("Reason"), "The council measures it")
    choose(page, "QA-1", "Ask someone")
    expect(page.get_by_text("3 of 5 decided, 1 waiting")).to_be_visible()
    expect(counts(page)).to_have_text("1 blocker, 3 major")
    expect(card(page, "QA-1")).to_contain_text("To ask Front desk")

    edits = [
        {"observations": ["PM-1"], "action": "replace", "passage": "**5 days**", "text": "**3 days**"},
        {"observations": ["QA-2"], "action": "replace", "passage": "TBD", "text": "Five in a row"},
    ]
    model.answer(EDITOR, {"edits": edits})
    press(page, "Update spec")
    expect(page.locator(".sd-text del")).to_have_text(["5", "TBD"])
    expect(page.locator(".sd-text ins")).to_have_text(["3", "Five in a row"])
    assert "The author decided: Staff empty lockers after 3 days." in model.asked(EDITOR)[0].task
    revised = SPEC.replace("**5", "**3").replace("TBD", "Five in a row")
    assert download(page, "Download spec").decode() == revised

    page.reload()
    choose(page, "QA-1", "Answer")
    card(page, "QA-1").get_by_role("textbox").fill("Staff can resend it.")
    edit = {"observations": ["QA-1"], "action": "continue", "passage": "6-digit code.", "text": "Staff can resend it."}
    model.answer(EDITOR, {"edits": [edit]})
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_count(3)
    again = "[SUGGESTION] minor: Success is undefined\nRepeats: PM-2"
    model.answer(PM, f'[FIXED] PM-1: One length.\nQuote: "after 3 days"\n\n{again}')
    model.answer(QA, '[FIXED] QA-1: Resent.\nQuote: "Staff can resend it"\n\n[CONCERN] major: Who unlocks the keypad')
    engineer = model.answer(ENGINEER, Say("[STILL_OPEN] ENGINEER-1: No provider yet.", hold_at=5))
    press(page, "New round")
    expect(lane(page, "Engineer")).to_contain_text("Thinking")
    expect(card(page, "QA-3")).to_be_visible()
    engineer.release.set()
    expect(counts(page)).to_have_text("2 fixed, 1 new · 3 major")
    expect(open_card(page, "ENGINEER-1")).to_contain_text("Still open: No provider yet.")
    page.get_by_text("Fixed since the last round (2)").click()
    expect(open_card(page, "PM-1")).to_contain_text("Fixed: One length.")
    expect(page.get_by_text(re.compile("Nothing measures the goal|Success is undefined"))).to_have_count(0)
    assert "The council measures it" in model.asked(PM)[-1].task


def test_stop_retry_and_pasting_a_spec_back(server, model, new_page, secret):
    pm = model.answer(PM, Say(PM_REPLY, hold_at=120))
    model.answer(QA, Say(ending="overloaded_error"))
    page = new_page(secret, viewport=PHONE)
    start_review(page, server.url)
    expect(lane(page, "Product Manager")).to_contain_text("Readers are promised")
    press(page, "Stop")
    expect(headline(page)).to_have_text("Stopped")
    assert model.requests[0].hung_up.wait(10)
    pm.release.set()
    press(page, "Resume")
    expect(page.get_by_text(re.compile("QA Engineer could not finish.*overloaded"))).to_be_visible()
    model.answer(QA, QA_REPLY)
    press(page, "Retry QA Engineer")
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")
    choose(page, "PM-1", "Dismiss")
    expect(counts(page)).to_have_text("3 major, 1 minor")

    page.goto(server.url)
    type_into(page.get_by_label("Your spec"), SPEC + "\nLockers are lit at night.\n")
    press(page, "Options")
    type_into(page.get_by_label("Background"), "We have nine branches.")
    page.keyboard.press("Escape")
    press(page, "Start debate")
    expect(page.get_by_text("Is this a new draft of “Locker pickup”?")).to_be_visible()
    press(page, "Yes, go on with that spec")
    expect(counts(page)).to_have_text("0 fixed, 0 new · 3 major, 1 minor")
    assert "We have nine branches." in model.asked(PM)[-1].task

    press(page, "Start another")
    expect(page.get_by_label("Your spec")).to_have_value("")
    type_into(page.get_by_label("Your spec"), SPEC)
    press(page, "Start debate")
    press(page, "No, it is a different spec")
    expect(counts(page)).to_have_text("1 blocker, 3 major, 1 minor")
    assert "nine branches" not in model.asked(PM)[-1].task
