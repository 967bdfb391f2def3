"""Nothing that she types or decides is lost, and a file matches the screen."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from debate.service import decide, identity, read, share, update
from tests.support.rounds import play
from tests.support.samples import EDITOR, SPEC
from tests.support.screen import (
    all_saved,
    card,
    choose,
    copy,
    counts,
    csv_rows,
    download,
    expand,
    go_to,
    open_card,
    open_round,
    pick_job,
    press,
    stands,
    type_into,
)
from tests.support.waiting import until

FIVE_DAYS = {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"}


@pytest.fixture
def updated(her, model):
    round_id = play(her).id
    decide.decide(her, round_id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    update.update_spec(her, round_id)
    return read.finished(her, round_id)


def test_what_she_is_still_typing_is_in_the_file_that_she_asks_for(server, page, updated):
    open_round(page, server.url, updated.id)
    choose(page, "PM-2", "Dismiss")
    card(page, "PM-2").get_by_label("Reason").fill("The council measures it")
    assert "The council measures it" in next(row for row in csv_rows(page) if row["id"] == "PM-2").values()
    page.locator(".sd-text ins").click()
    expand(page, "Reword")
    page.get_by_label("New wording").fill("has a week")
    text = SPEC.replace("has 3 days", "has a week")
    assert download(page, "Download spec").decode() == text
    expand(page, "Edit by hand")
    expect(box := page.get_by_label("Edit the spec")).to_have_value(text)
    box.fill(text := text.replace("| 4 |", "| 6 |"))
    assert copy(page, page.get_by_role("button", name="Copy spec")) == text


def test_edits_by_hand_in_two_tabs_are_merged_or_refused_but_never_overwritten(server, page, her, updated):
    open_round(page, server.url, updated.id)
    expand(page, "Edit by hand")
    box, text = page.get_by_label("Edit the spec"), updated.current_text
    box.fill(text.replace("| 4 |", "| 6 |"))
    update.type_in(her, updated.id, text, text.replace("any hour", "night"))
    box.blur()
    expect(box).to_have_value(text := text.replace("| 4 |", "| 6 |").replace("any hour", "night"))
    box.fill(text.replace("night", "noon"))
    update.type_in(her, updated.id, text, text.replace("night", "dawn"))
    box.blur()
    expect(page.get_by_role("alert")).to_contain_text("changed elsewhere")
    expect(box).to_have_value(text.replace("night", "noon"))
    page.reload()
    assert copy(page, page.get_by_role("button", name="Copy my text")) == text.replace("night", "noon")
    expand(page, "Edit by hand")
    expect(box).to_have_value(text.replace("night", "noon"))
    press(page, "Show the saved text")
    expect(box).to_have_value(text.replace("night", "dawn"))
    assert not [name for name in page.evaluate("Object.keys(localStorage)") if "outbox" in name]


def test_an_answer_to_a_question_that_has_just_closed_is_handed_back(server, page, her):
    decide.decide(her, round_id := play(her).id, "QA-1", "ask", who="Ben")
    page.goto(f"{server.url}/answer?token={share.create_link(her, round_id, 'Ben')}")
    page.get_by_label("Answer", exact=True).fill("Staff resend it.")
    decide.decide(her, round_id, "QA-1", "dismiss")
    press(page, "Send")
    expect(page.locator(".sd-status")).to_contain_text("no longer open")
    assert copy(page, page.get_by_role("button", name="Copy my text")) == "Staff resend it."


def test_her_own_wording_comes_back_with_accept(server, page, her):
    decide.decide(her, round_id := play(her).id, "PM-1", "accept", "A week for all.")
    decide.decide(her, round_id, "PM-1", "dismiss")
    open_round(page, server.url, round_id)
    choose(page, "PM-1", "Accept")
    expect(open_card(page, "PM-1").get_by_label("Change the wording")).to_have_value("A week for all.")


def test_a_click_lands_although_leaving_a_box_takes_an_error_away(server, page, updated):
    open_round(page, server.url, updated.id)
    expand(page, "Edit by hand")
    type_into(box := page.get_by_label("Edit the spec"), "")
    expect(page.get_by_role("alert")).to_contain_text("empty")
    box.fill("Short.")
    page.locator(".sd-by-hand summary").hover()
    page.mouse.down()
    until(lambda: not page.evaluate("Object.keys(localStorage).some((name) => name.includes('outbox'))"))
    expect(page.get_by_role("alert")).to_be_visible()
    page.mouse.up()
    expect(page.get_by_role("alert", include_hidden=True)).to_have_count(0)


def test_she_places_an_edit_that_could_not_be_applied(server, page, her, model):
    decide.decide(her, round_id := play(her).id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS | {"passage": "is nowhere"}]})
    open_round(page, server.url, round_id)
    press(page, "Update spec")
    expand(page, "Place it myself")
    page.get_by_label("Edit the spec").fill(SPEC.replace("has 3", "has 5"))
    press(page, "It is in now")
    expect(counts(page)).to_have_text("3 major, 1 minor")
    expand(page, "Edit by hand")
    expect(page.locator(".sd-text ins")).to_have_text("5")


def test_what_she_does_while_the_server_is_away_is_saved_when_it_is_back(own_server, page, secret, viewer):
    her = replace(viewer, owner=identity.browser_owner(viewer.app, secret))
    open_round(page, own_server.url, round_id := play(her).id)
    expect(card(page, "PM-1")).to_be_visible()
    own_server.kill()
    choose(page, "PM-1", "Accept")
    choose(page, "QA-2", "Answer")
    type_into(card(page, "QA-2").get_by_label("Your answer"), "Five in a row.")
    expect(page.locator(".sd-status")).to_contain_text("Saving…")
    own_server.start()
    all_saved(page)
    assert {row["id"] for row in csv_rows(page) if row["status"] == "accepted"} == {"PM-1", "QA-2"}

    own_server.kill()
    choose(page, "PM-2", "Dismiss")
    card(page, "PM-2").get_by_label("Reason").fill("Typed as she left")
    page.goto("about:blank")
    own_server.start()
    open_round(page, own_server.url, round_id)
    stands(page, "PM-2", "dismissed")
    all_saved(page)
    round_ = read.open_round(her, round_id)
    assert [round_.observation(name).decision.text for name in ("QA-2", "PM-2")] == [
        "Five in a row.",
        "Typed as she left",
    ]


def test_a_reload_keeps_every_box_that_she_has_not_left(server, page, updated):
    page.goto(server.url)
    page.get_by_label("Your spec").fill("Half a spec")
    page.reload()
    expect(page.get_by_label("Your spec")).to_have_value("Half a spec")
    pick_job(page, "Draft from an idea")
    page.get_by_label("Your idea").fill("Half an idea")
    page.get_by_text("Draw a sketch").click()
    canvas, drawn = page.get_by_label("Your sketch"), "canvas => canvas.toDataURL()"
    blank = canvas.evaluate(drawn)
    canvas.drag_to(canvas, source_position={"x": 20, "y": 20}, target_position={"x": 200, "y": 90})
    sketch = canvas.evaluate(drawn)
    page.reload()
    expect(page.get_by_label("Your idea")).to_have_value("Half an idea")
    assert canvas.evaluate(drawn) == sketch != blank

    open_round(page, server.url, updated.id)
    choose(page, "QA-1", "Reply")
    page.keyboard.type("Half a reply")
    page.reload()
    expect(card(page, "QA-1").get_by_role("textbox")).to_have_value("Half a reply")
    choose(page, "QA-2", "Answer")
    page.keyboard.type("Half an answer")
    page.reload()
    expect(card(page, "QA-2").get_by_label("Your answer")).to_have_value("Half an answer")


def test_an_error_stands_beside_its_cause_and_goes_with_it(server, page, her):
    open_round(page, server.url, play(her).id)
    press(page, "Update spec")
    expect(page.locator(".sd-bottom").get_by_role("alert")).to_contain_text("Nothing is accepted yet")
    go_to(page, "History")
    expect(page.get_by_role("heading", name="History")).to_be_visible()
    expect(page.get_by_text("Nothing is accepted yet")).to_have_count(0)
