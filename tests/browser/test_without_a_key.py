"""The first five minutes on a host with no model."""

import json

from playwright.sync_api import expect

from debate.core.agents import Agent
from debate.core.sources import SOURCES
from debate.documents.kinds import read_here
from debate.service import examples, reviewers
from tests.support import files
from tests.support.chatbot import REPLY
from tests.support.samples import SPEC, VERDICT
from tests.support.screen import (
    card,
    choose,
    copy,
    counts,
    csv_rows,
    download,
    lane,
    open_tab,
    press,
    start_review,
)


def test_the_demo_reaches_the_payoff_on_a_small_phone(offline_server, new_page):
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto(offline_server.url)
    expect(page.get_by_role("button", name="Try the demo")).to_be_in_viewport(ratio=1)
    press(page, "Try the demo")
    expect(lane(page, "Product Manager")).to_contain_text("Speaking")
    expect(page.locator(".sd-chair")).to_be_visible()
    name = page.locator("li[data-open]").get_attribute("data-point")
    choose(page, name, "Reply")
    expect(card(page, name)).to_contain_text("needs a live AI model")
    choose(page, name, "Accept")
    press(page, "Update spec")
    expect(page.locator(".sd-text ins").first).to_be_visible()
    text = download(page, "Download spec").decode()
    press(page, "New round")
    expect(counts(page)).to_contain_text("1 fixed, 0 new")
    expect(page.get_by_text("This is a recording.")).to_be_visible()
    assert [(row["id"], row["source"]) for row in csv_rows(page) if row["status"] == "fixed"] == [
        (name, SOURCES["demo"].label)
    ]
    open_tab(page, "Hand off")
    accepted = read_here(files.settled(download(page, "Word with tracked changes"), accept=True)).text
    assert accepted.split() == text.split() != examples.demo()[0].spec.split()


def paste(page, text):
    page.get_by_label("Paste its reply here").fill(text)
    press(page, "Read the reply")


def test_she_reviews_and_updates_her_spec_with_her_own_chatbot(offline_server, page):
    page.goto(offline_server.url)
    page.get_by_label("Your spec").fill(SPEC)
    press(page, "Use my own chatbot")
    expect(page.get_by_text("goes wherever you paste it")).to_be_visible()
    paste(page, prompt := copy(page, page.get_by_role("button", name="Copy prompt")))
    expect(page.get_by_role("alert")).to_contain_text("This is the prompt itself")
    page.reload()
    expect(page.get_by_label("Paste its reply here")).to_have_value(prompt)
    paste(page, REPLY[: REPLY.index("=== Engineer")])
    expect(page.get_by_text("Ask your chatbot for the rest")).to_be_visible()
    expect(page.get_by_label("Paste its reply here")).to_have_value("")
    paste(page, REPLY[REPLY.index("=== Engineer") :])
    expect(page.locator(".sd-chair")).to_have_text(VERDICT)
    choose(page, "PM-1", "Accept")
    press(page, "Update spec")
    assert SPEC in prompt and "The author decided" in copy(page, page.get_by_role("button", name="Copy prompt"))
    edit = {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"}
    paste(page, json.dumps({"edits": [edit]}))
    expect(page.locator(".sd-text ins")).to_have_text("5")
    assert {row["source"] for row in csv_rows(page)} == {SOURCES["chatbot"].label}


def test_the_checklist_says_what_it_checked_takes_her_wording_and_offers_more(offline_server, page, her):
    reviewers.add(her, Agent(id="legal", name="Legal", role="legal", prompt="Read the small print."))
    page.goto(offline_server.url)
    expect(page.get_by_text("only an AI model can speak for them: Legal.")).to_be_visible()
    start_review(
        page, offline_server.url, "# Doors\n\n## Requirements\n\nThe door must open quickly. It locks at night.\n"
    )
    expect(page.get_by_text("misses most of what an AI model finds")).to_be_visible()
    choose(page, page.locator("li[data-point]", has_text="quickly").get_attribute("data-point"), "Answer")
    expect(box := page.get_by_label("Reword the sentence")).to_have_value("The door must open quickly.")
    box.fill("The door must open in 2 seconds.")
    press(page, "Update spec")
    assert download(page, "Download spec").decode().endswith("The door must open in 2 seconds. It locks at night.\n")
    press(page, "Add a key")
    expect(page.get_by_label("Your Anthropic API key", exact=True)).to_be_visible()
    press(page, "Use my own chatbot")
    assert "open in 2 seconds" in copy(page, page.get_by_role("button", name="Copy prompt"))
