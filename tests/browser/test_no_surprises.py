"""Nothing that arrives from the server changes what a key or click of hers means, or takes away what she typed."""

import json
import random
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from sqlalchemy import make_url

from debate.jobs.request import Request
from debate.service import identity, read, run
from tests.support import samples
from tests.support.model import Say
from tests.support.rounds import hold, play
from tests.support.screen import (
    all_saved,
    card,
    choose,
    go_to,
    lane,
    open_card,
    open_round,
    open_tab,
    press,
    stands,
    start_review,
)

FIVE_DAYS, THREE_DAYS = "Readers have 5 days to collect a book.", "Staff empty lockers after 3 days."
SET_ASIDE = {"id": "PM-1", "reason": "Too small.", "quote": "", "kind": "not_worth_her_time"}
SHORTCUTS = "adesujk12nr"
# Streamlit gathers the browser's changes until a timer sends them together.
HOLD_THE_NEXT_LOOK = """() => {
  const setTimer = setTimeout
  window.setTimeout = (run, wait) => {
    if (!String(run).includes("scheduledFragmentId") || window.sendHeld) return setTimer(run, wait)
    window.sendHeld = run
    console.log("held")
  }
}"""


@pytest.fixture
def her_alone(viewer, secret):
    """The visitor at `page`, on the database of `own_server`."""
    return replace(viewer, owner=identity.browser_owner(viewer.app, secret))


def decisions(viewer, round_id):
    """Every decision in the log, by point."""
    points = read.open_round(viewer, round_id).observations
    return {point.id: [(made.kind, made.text) for made in point.decisions] for point in points if point.decisions}


def hold_chair(model, **said):
    """A chair that says this once the event that is returned is set."""
    held = Say(hold_at=0)
    model.answer(samples.CHAIR, lambda seen: replace(held, text=json.dumps(samples.ranking(**said))))
    return held.release


def ranked(*point_ids):
    return [{"id": point_id, "role": "", "severity": "major"} for point_id in point_ids]


class RandomAuthor:
    """Types and clicks at random, and keeps an account of what she meant."""

    def __init__(self, page, seed, point_ids):
        self.page, self.random, self.untouched = page, random.Random(seed), point_ids
        self.random.shuffle(self.untouched)
        self.clicked, self.typed = {}, {"note": "", "reply": "", "answer": ""}

    def box(self, name):
        if name == "note":
            return self.page.get_by_label("A note for the reviewers")
        if name == "reply":
            return card(self.page, "PM-1").get_by_label("Reply to")
        return card(self.page, "PM-2").get_by_label("Your answer")

    def go_to_box(self, name):
        if name != "note" and not self.box(name).count():
            choose(self.page, "PM-1" if name == "reply" else "PM-2", name.capitalize())
        expect(self.box(name)).to_have_value(self.typed[name])
        self.box(name).click()
        self.page.keyboard.press("Control+End")

    def type_letters(self, name):
        letters = "".join(self.random.choices(SHORTCUTS, k=self.random.randint(2, 5)))
        self.page.keyboard.type(letters, delay=25)
        self.typed[name] += letters

    def decide_one(self):
        point_id, choice = self.untouched.pop(), self.random.choice(["Accept", "Dismiss", "Ask someone"])
        choose(self.page, point_id, choice)
        self.clicked[point_id] = [choice.split()[0].lower()]

    def work_through(self, name, event, shown):
        """Decide a point, then type in this box from before the event until after the page has shown it."""
        self.decide_one()
        self.go_to_box(name)
        self.type_letters(name)
        event()
        for _ in range(60):
            self.type_letters(name)
            if shown.count():
                break
        expect(shown).to_be_attached()
        self.type_letters(name)
        expect(self.box(name)).to_have_value(self.typed[name])


def test_random_typing_and_clicking_decides_only_what_she_aimed_at(own_server, page, her_alone, model):
    model.answer(samples.PM, samples.many_points(10))
    speaking = model.answer(samples.QA, Say(samples.QA_REPLY, hold_at=60, piece=20, pause=0.02))
    failing = model.answer(samples.ENGINEER, Say("[CONCERN] ma", hold_at=5, ending="overloaded_error"))
    chair = hold_chair(model, decide_now=ranked(*(f"PM-{number}" for number in range(10, 0, -1))))
    open_round(page, own_server.url, round_id := run.start(her_alone, Request(samples.SPEC)))
    expect(card(page, "PM-10")).to_be_visible()
    author = RandomAuthor(page, seed=7, point_ids=[f"PM-{number}" for number in range(3, 11)])
    boxes = author.random.sample(["note", "reply", "answer"], 2)

    author.work_through(boxes[0], speaking.release.set, card(page, "QA-2"))
    author.work_through(boxes[1], failing.release.set, page.locator('.sd-node[title="Chair"]', has_text="Thinking"))
    author.work_through("note", chair.set, page.get_by_role("button", name="Retry Engineer"))
    model.answer(samples.ENGINEER, samples.ENGINEER_REPLY)
    chair = hold_chair(model, decide_now=ranked(*(f"PM-{number}" for number in range(2, 11))), set_aside=[SET_ASIDE])
    press(page, "Retry Engineer")
    expect(card(page, "ENGINEER-1")).to_be_visible()
    author.work_through("reply", chair.set, page.locator('li[data-point="PM-1"][data-status="closed"]'))
    author.work_through("answer", own_server.kill, page.locator('[data-test-connection-state="PINGING_SERVER"]'))
    author.decide_one()
    author.work_through("answer", own_server.start, page.locator(".sd-status:empty"))
    author.go_to_box("note")
    author.decide_one()
    all_saved(page)

    logged = decisions(her_alone, round_id)
    answers = logged.pop("PM-2")
    assert {point_id: [kind for kind, _ in made] for point_id, made in logged.items()} == author.clicked
    assert answers[-1] == ("answer", author.typed["answer"])
    assert all(kind == "answer" and author.typed["answer"].startswith(text) for kind, text in answers)
    assert author.typed["reply"] in page.evaluate("JSON.stringify(sessionStorage)")
    reviewers = (samples.PM, samples.QA, samples.ENGINEER, samples.CHAIR)
    assert len(model.requests) == sum(len(model.asked(reviewer)) for reviewer in reviewers)
    assert not read.open_round(her_alone, round_id).notes


@pytest.mark.parametrize(("key", "rule"), [("2", THREE_DAYS), ("a", FIVE_DAYS)])
@pytest.mark.parametrize(
    "said",
    [
        {"decide_now": ranked("QA-1", "PM-1"), "better_rules": ["PM-1.2"]},
        {"decide_now": ranked("QA-1"), "set_aside": [SET_ASIDE]},
    ],
    ids=["reordered", "set aside"],
)
def test_the_open_card_keeps_its_meaning_when_the_chair_has_spoken(server, page, her, model, said, key, rule):
    chair = hold_chair(model, **said)
    open_round(page, server.url, round_id := run.start(her, Request(samples.SPEC)))
    expect(card(page, "ENGINEER-1")).to_be_visible()
    chair.set()
    expect(page.locator(".sd-chair")).to_be_visible()
    expect(card(page, "PM-1")).to_have_attribute("data-open", "")
    page.wait_for_timeout(700)  # Keys do nothing on a card that has only just opened by itself.
    page.keyboard.press(key)
    stands(page, "PM-1", "accepted")
    all_saved(page)
    assert decisions(her, round_id) == {"PM-1": [("accept", rule)]}


def test_a_click_does_nothing_on_a_control_that_came_under_her_resting_pointer(server, page, her, model):
    open_round(page, server.url, play(her).id)
    accept = card(page, "PM-1").get_by_role("button", name="Accept", exact=True)
    expect(accept).to_be_visible()
    place = accept.bounding_box()
    page.goto("about:blank")
    held = hold(model, samples.PM, samples.PM_REPLY, at=0)
    open_round(page, server.url, round_id := run.start(her, Request(samples.SPEC)))
    page.mouse.move(place["x"] + 20, place["y"] - 45)
    held.release.set()
    expect(page.locator(".sd-chair")).to_be_visible()
    expect(page.locator(".sd-rule:hover")).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    all_saved(page)
    assert decisions(her, round_id) == {}
    page.mouse.down()
    page.mouse.up()
    stands(page, "PM-1", "accepted")


def test_two_tabs_that_answer_one_card_keep_both_answers_until_she_chooses(server, page, her):
    round_id, other = play(her).id, page.context.new_page()
    for tab, text in [(page, "Three tries."), (other, "Five tries.")]:
        open_round(tab, server.url, round_id)
        choose(tab, "QA-2", "Answer")
        tab.keyboard.type(text)
    for tab in (page, other):
        press(tab, "Done")
        all_saved(tab)
    expect(card(other, "QA-2")).to_contain_text("Two versions")
    expect(open_card(other, "QA-2").get_by_role("alert")).to_contain_text("Three tries.")
    expect(card(other, "QA-2").get_by_label("Your answer")).to_have_value("Five tries.")
    press(other, "Use that instead")
    all_saved(other)
    decision = read.open_round(her, round_id).observation("QA-2").decision
    assert (decision.text, decision.rival) == ("Three tries.", "")


def test_she_types_and_clicks_through_an_outage(own_server, page, her_alone):
    open_round(page, own_server.url, round_id := play(her_alone).id)
    choose(page, "QA-2", "Answer")
    page.evaluate("""new MutationObserver(() => {
      window.dialogCame ||= document.body.textContent.includes("Connection error")
    }).observe(document.body, { childList: true, subtree: true })""")
    own_server.kill()
    typed = ""
    while not page.evaluate("window.dialogCame") and len(typed) < 400:
        page.keyboard.type("sad", delay=30)
        typed += "sad"
    page.keyboard.type("dad" * 6, delay=30)
    assert page.evaluate("window.dialogCame")
    expect(card(page, "QA-2").get_by_label("Your answer")).to_have_value(typed := typed + "dad" * 6)
    choose(page, "PM-1", "Accept")
    own_server.start()
    all_saved(page)
    assert decisions(her_alone, round_id) == {"PM-1": [("accept", FIVE_DAYS)], "QA-2": [("answer", typed)]}


@contextmanager
def failing_writes(database_url):
    """Each new event fails with an operational error, as it does on a full disk."""
    with closing(sqlite3.connect(make_url(database_url).database, isolation_level=None)) as database:
        database.execute("CREATE TRIGGER full BEFORE INSERT ON events BEGIN INSERT INTO nowhere VALUES (1); END")
        yield
        database.execute("DROP TRIGGER full")


def test_pages_still_show_while_writes_fail_and_her_decision_is_saved_later(server, page, her):
    open_round(page, server.url, round_id := play(her).id)
    with failing_writes(her.app.settings.database_url):
        choose(page, "PM-1", "Accept")
        go_to(page, "History")
        expect(page.get_by_role("button", name="Open Locker pickup")).to_be_visible()
        open_round(page, server.url, round_id)
        stands(page, "PM-1", "accepted")
        expect(page.locator(".sd-status")).to_contain_text("Saving…")
        assert decisions(her, round_id) == {}
    all_saved(page)
    assert decisions(her, round_id) == {"PM-1": [("accept", FIVE_DAYS)]}


def test_a_point_in_the_plain_form_can_be_accepted(server, page, her, model):
    model.answer(samples.PM, "[CONCERN]: Nobody cleans the lockers. They will be dirty within a month.")
    open_round(page, server.url, round_id := play(her).id)
    assert open_card(page, "PM-1").inner_text().count("Nobody cleans the lockers") == 1
    choose(page, "PM-1", "Accept")
    all_saved(page)
    assert read.open_round(her, round_id).observation("PM-1").status == "accepted"


def test_a_checklist_card_can_be_accepted(offline_server, page):
    start_review(page, offline_server.url)
    point_id = page.locator("li[data-open]").get_attribute("data-point")
    choose(page, point_id, "Accept")
    all_saved(page)
    page.reload()
    stands(page, point_id, "accepted")


def test_a_card_is_decided_beside_the_lanes_while_its_reviewer_still_speaks(server, page, her, model):
    hold(model, samples.PM, samples.PM_REPLY, at=samples.PM_REPLY.index("Why: Nobody"))
    open_round(page, server.url, round_id := run.start(her, Request(samples.SPEC)))
    expect(lane(page, "Product Manager")).to_contain_text("Speaking")
    expect(lane(page, "Product Manager")).to_be_in_viewport(ratio=1)
    accept = card(page, "PM-1").get_by_role("button", name="Accept", exact=True)
    expect(accept).to_be_in_viewport(ratio=1)
    place = accept.bounding_box()
    assert place["y"] + place["height"] <= page.locator(".sd-bottom").bounding_box()["y"]
    accept.click()
    all_saved(page)
    assert decisions(her, round_id) == {"PM-1": [("accept", FIVE_DAYS)]}
    assert not model.asked(samples.QA)


def test_a_tab_that_she_opens_just_as_the_page_looks_for_news_is_drawn(server, page, her):
    open_round(page, server.url, play(her).id)
    expect(page.get_by_role("tab", name="The debate")).to_be_visible()
    with page.expect_console_message(lambda message: message.text == "held"):
        page.evaluate(HOLD_THE_NEXT_LOOK)
    open_tab(page, "The debate")
    page.evaluate("sendHeld()")
    expect(lane(page, "Product Manager")).to_be_visible()
