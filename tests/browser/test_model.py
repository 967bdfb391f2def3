"""When the AI server is busy, and when the host wants to try it."""

from playwright.sync_api import expect

from debate.service import decide, update
from tests.support import check
from tests.support.model import Say
from tests.support.rounds import hold, play
from tests.support.samples import EDITOR, PM, PM_REPLY
from tests.support.screen import PHONE, headline, lane, open_round, press, start_review

BUSY = Say(status=429, headers={"retry-after": "60"})


def test_a_lane_says_that_it_waits_and_stop_ends_the_wait(server, model, new_page, secret):
    page = new_page(secret, viewport=PHONE)
    model.answer(PM, BUSY)
    start_review(page, server.url)
    expect(lane(page, "Product Manager").get_by_text("Waiting 60 seconds to try again")).to_be_visible()
    press(page, "Stop")
    expect(headline(page)).to_have_text("Stopped")
    hold(model, PM, PM_REPLY, at=120)
    model.answer(lambda seen: seen is model.requests[1], Say(ending="overloaded_error"))
    press(page, "Resume")
    expect(lane(page, "Product Manager")).to_contain_text("Readers are promised")
    expect(lane(page, "Product Manager")).not_to_contain_text("Waiting")
    assert len(model.requests) == 3


def test_the_editors_wait_is_told_above_the_board(server, model, page, her):
    round_id = play(her).id
    decide.decide(her, round_id, "PM-1", "accept")
    model.answer(EDITOR, BUSY)
    update.update_spec(her, round_id)
    open_round(page, server.url, round_id)
    expect(page.get_by_text("Waiting 60 seconds to try again")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_text("Waiting 60 seconds to try again")).to_be_hidden()


def test_only_a_token_runs_the_check(server, model, page):
    check.script(model)
    model.answer(check.LOOK, "I see no image.")
    page.goto(f"{server.url}/check")
    press(page, "Run the check")
    expect(page.get_by_text("That is not one of the tokens")).to_be_visible()
    assert model.requests == []
    page.get_by_label("A token from DEBATE").fill("one")
    press(page, "Run the check")
    expect(page.get_by_text("forms that rounds use were filled in")).to_be_visible()
    expect(page.get_by_text("Images failed")).to_be_visible()
