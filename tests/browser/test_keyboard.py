from playwright.sync_api import expect

from tests.support.samples import SPEC
from tests.support.screen import card


def tab_to(page, control):
    expect(control).to_be_visible()
    for _ in range(60):
        page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return
    raise AssertionError("The keyboard never reached it")


def test_a_checklist_round_by_keyboard_never_loses_her_place(offline_server, page):
    page.goto(offline_server.url)
    tab_to(page, page.get_by_label("Your spec"))
    page.keyboard.insert_text(SPEC)
    tab_to(page, page.get_by_role("button", name="Start debate"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("tab", name="Decide")).to_be_focused()
    expect(page.get_by_text("misses most of what an AI model finds")).to_be_visible()
    expect(page.get_by_text("Worst first", exact=True)).to_be_visible()

    last = card(page, page.locator("[data-point]").last.get_attribute("data-point"))
    accept = last.get_by_test_id("stButtonGroup").locator("button").first
    tab_to(page, accept)
    assert accept.bounding_box()["y"] < page.locator(".st-key-bar").bounding_box()["y"] - 40
    page.keyboard.press("Enter")
    expect(last).to_contain_text("Accepted")
    expect(accept).to_be_focused()
    tab_to(page, last.get_by_role("button", name="Undo"))
    page.keyboard.press("Enter")
    expect(last).not_to_contain_text("Accepted")
    expect(accept).to_be_focused()

    page.get_by_role("button", name="Start another").click()
    expect(page.get_by_label("Your spec")).to_be_visible()
