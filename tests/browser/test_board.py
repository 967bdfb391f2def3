"""Deciding, on a round that has a group of each kind."""

import pytest
from playwright.sync_api import expect

from debate.jobs.request import Request
from debate.service import read, run
from tests.support import samples
from tests.support.rounds import hold, play
from tests.support.screen import (
    all_saved,
    card,
    choose,
    copy,
    csv_rows,
    open_card,
    open_round,
    press,
    stands,
    type_into,
)

FIXES = """
[SUGGESTION] minor: Quickly has no figure
Quote: "The door should open quickly"
Fix: The door opens as soon as the code is right.

[SUGGESTION] minor: The code has no expiry
Quote: "a 6-digit code"
Fix: The code works for 3 days.

[SUGGESTION] minor: Item is an odd heading
Quote: "Item"
Fix: Setting
"""


@pytest.fixture
def round_id(server, her, model, page):
    def chair(seen):
        clash = {"rule": "PM-1.2", "other_rule": "QA-4.1", "reason": "The code dies first."}
        return samples.chair(seen) | {"conflicts": [clash]}

    model.answer(samples.QA, samples.QA_REPLY + FIXES)
    model.answer(samples.CHAIR, chair)
    open_round(page, server.url, round_id := play(her).id)
    expect(card(page, "PM-1")).to_have_attribute("data-open", "")
    return round_id


def rows(page):
    return [row.get_attribute("data-point") for row in page.locator("li[data-point]").all()]


def stored(page, her, round_id):
    all_saved(page)
    return {point.id: point.status for point in read.open_round(her, round_id).observations if point.decision}


def test_a_round_is_decided_by_keyboard_alone(page, her, round_id):
    order = rows(page)
    page.keyboard.press("?")
    expect(page.locator(".sd-keys")).to_contain_text("Take that option")
    page.keyboard.press("2")
    expect(page.locator(".sd-defaults")).to_be_focused()
    expect(page.get_by_role("button", name="Accept 3 defaults")).to_be_visible()  # QA-4 clashes with her choice.
    page.keyboard.press("a")
    expect(card(page, "QA-4").locator(".sd-head")).to_be_focused()
    page.keyboard.press("d")
    expect(card(page, "QA-1").locator(".sd-head")).to_be_focused()
    for key in "adu":  # A question cannot be accepted.
        page.keyboard.press(key)
    stands(page, "QA-1", "open")
    for key in "jkse":
        page.keyboard.press(key)
    page.keyboard.type("Ask a guard")
    page.keyboard.press("Escape")
    accepted = dict.fromkeys(["PM-1", "PM-2", "QA-2", "QA-3", "QA-5"], "accepted")
    assert stored(page, her, round_id) == accepted | {"QA-1": "waiting", "QA-4": "dismissed"}
    points = read.open_round(her, round_id)
    assert [points.observation(name).resolution for name in ("PM-1", "QA-2")] == [
        "Staff empty lockers after 3 days.",
        "Ask a guard",
    ]
    assert rows(page) == order


def test_only_the_defaults_that_she_sees_and_leaves_ticked_are_accepted(page, her, round_id):
    page.get_by_label("Show").select_option("by QA Engineer")
    expect(page.get_by_text("Filter on: 3 hidden")).to_be_visible()
    expect(page.locator(".sd-default")).to_have_text(
        ["The door opens as soon as the code is right.", "The code works for 3 days.", "Setting"]
    )
    page.get_by_label("Setting", exact=True).uncheck()
    page.get_by_label("The code works for 3 days.").uncheck()
    press(page, "Accept 1 default")
    assert stored(page, her, round_id) == {"QA-3": "accepted"}


def test_a_rule_that_conflicts_with_one_that_she_took_says_so_beforehand(page, her, round_id):
    press(page, "Staff empty lockers after 3 days.")
    warning = "Conflicts with what you accepted on “The pickup window has two lengths”"
    expect(page.locator('.sd-default[data-point="QA-4"]')).to_contain_text(warning)
    expect(page.get_by_role("checkbox", name="The code works for 3 days.")).not_to_be_checked()
    expect(page.get_by_role("button", name="Accept 3 defaults")).to_be_visible()
    expect(open_card(page, "QA-4")).to_contain_text(warning)
    assert stored(page, her, round_id) == {"PM-1": "accepted"}


def test_a_point_of_her_own_is_decided_written_in_and_exported(page, model, round_id):
    page.get_by_role("region", name="Spec").get_by_text("Books per locker").click(click_count=3)
    page.get_by_role("region", name="Spec").get_by_role("button", name="Add a point").click()
    page.keyboard.type("An atlas does not fit")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(card(page, "MINE-1")).to_have_attribute("data-open", "")
    expect(page.locator("mark.sd-chosen")).to_have_text("Books per locker")
    choose(page, "MINE-1", "Answer")
    page.keyboard.type("Large books wait at the desk.")
    edit = {"observations": ["MINE-1"], "action": "add_below", "passage": "", "text": "Large books wait at the desk."}
    model.answer(samples.EDITOR, {"edits": [edit]})
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_text("Large books wait at the desk")
    assert [(row["status"], row["title"]) for row in csv_rows(page) if row["id"] == "MINE-1"] == [
        ("accepted", "An atlas does not fit")
    ]


def test_thirty_decisions_20_ms_apart_are_all_saved_while_a_reviewer_speaks(server, page, her, model):
    model.answer(samples.PM, samples.many_points(30))
    held = hold(model)
    open_round(page, server.url, round_id := run.start(her, Request(samples.SPEC)))
    expect(page.locator("li[data-point]")).to_have_count(30)
    page.evaluate("""async () => {
      for (let count = 0; count < 30; count++) {
        document.querySelector(`[data-open] [data-act=${count % 2 ? "dismiss" : "accept"}]`).click()
        await new Promise((go) => setTimeout(go, 20))
      }
    }""")
    held.release.set()
    expected = {f"PM-{number}": "accepted" if number % 2 else "dismissed" for number in range(1, 31)}
    assert stored(page, her, round_id) == expected
    assert {len(point.decisions) for point in read.finished(her, round_id).observations if point.decision} == {1}


def test_done_takes_the_answer_that_she_is_still_typing(page, her, round_id):
    choose(page, "QA-2", "Answer")
    card(page, "QA-2").get_by_label("Your answer").fill("Five in a row.")
    card(page, "QA-2").get_by_role("button", name="Done").click()
    expect(card(page, "QA-2")).not_to_have_attribute("data-open", "")
    assert stored(page, her, round_id) == {"QA-2": "accepted"}


def test_a_link_and_its_message_follow_the_name_that_she_types(page, round_id):
    choose(page, "QA-1", "Ask someone")
    asked = card(page, "QA-1")
    for name, before in [("Ben", "Hi Ana"), ("Ana", "Hi Ben")]:
        asked.get_by_label("Waiting on").fill(name)
        assert copy(page, asked.get_by_role("button", name="Copy link")).startswith(f"Hi {name},")
        expect(asked).to_contain_text(f"Hi {name}")
        expect(asked).not_to_contain_text(before)
    type_into(asked.get_by_label("Waiting on"), "Kim")
    expect(asked).not_to_contain_text("Hi Ana")
