from playwright.sync_api import expect

from tests.support.samples import SPEC
from tests.support.screen import headline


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
    expect(headline(page)).to_be_focused()
    expect(page.get_by_text("misses most of what an AI model finds")).to_be_visible()

    expect(page.locator(".sd-list:not([data-live])")).to_be_visible()
    first = page.locator("li[data-point]").first
    tab_to(page, dismiss := first.get_by_role("button", name="Dismiss"))
    assert dismiss.bounding_box()["y"] < page.locator(".sd-bottom").bounding_box()["y"] - 40
    page.keyboard.press("Enter")
    expect(first).to_contain_text("Dismissed")
    expect(page.locator("[data-open] .sd-head")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(first.get_by_role("button", name="Undo")).to_be_focused()
    page.keyboard.press("Enter")
    expect(first).not_to_contain_text("Dismissed")
    expect(first.locator(".sd-head")).to_be_focused()
