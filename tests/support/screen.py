"""Driving the page as she would."""

import csv
import io
import shutil

from playwright.sync_api import expect

from tests.support import samples
from tests.support.waiting import until

PHONE = {"width": 390, "height": 844}


def chromium_path():
    """The headless shell comes first: it opens a page with half the work."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


def open_round(page, url, round_id):
    page.goto(f"{url}/?round={round_id}")
    expect(headline(page)).to_be_visible()


def start_review(page, url, spec=samples.SPEC):
    page.goto(url)
    page.get_by_label("Your spec").fill(spec)
    page.get_by_role("button", name="Start debate").click()
    expect(page.locator(".sd-headline")).to_be_visible()


def press(page, name):
    page.get_by_role("button", name=name).click()


def headline(page):
    return page.locator(".sd-headline")


def counts(page):
    return page.locator(".sd-counts")


def card(page, point_id):
    return page.locator(f'li[data-point="{point_id}"]')


def open_card(page, point_id):
    """A default has no row until she unfolds the Defaults."""
    head, line = card(page, point_id).locator(".sd-head"), page.locator(f'.sd-default[data-point="{point_id}"] button')
    folded = page.locator('[data-group="default"] h3 [aria-expanded="false"]')
    expect(head.or_(line).or_(folded).first).to_be_visible()
    if not head.or_(line).count():
        folded.click()
        expect(head.or_(line)).to_be_visible()
    if line.count():
        line.click()
    if head.get_attribute("aria-expanded") == "false":
        head.click()
    return card(page, point_id)


def stands(page, point_id, status):
    expect(card(page, point_id)).to_have_attribute("data-status", status)


def all_saved(page):
    expect(page.locator(".sd-status")).to_be_empty()


def lane(page, name):
    return page.locator('[class*="st-key-lane-hex"]').filter(has=page.locator(".sd-who").get_by_text(name, exact=True))


def choose(page, point_id, choice):
    open_card(page, point_id).get_by_role("button", name=choice, exact=True).click()


def type_into(box, text):
    box.fill(text)
    box.blur()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def expand(page, label):
    page.locator("summary", has_text=label).first.click()


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def csv_rows(page, label="Download CSV"):
    return list(csv.DictReader(io.StringIO(download(page, label).decode("utf-8-sig"))))


def copy(page, control):
    """The plain text that the control puts on the clipboard."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("navigator.clipboard.writeText('')")
    control.click()
    return until(lambda: page.evaluate("navigator.clipboard.readText()"))


def share(page, guest, with_debate=False):
    """Has the guest open her link, and returns it. With the debate, the guest goes on to that."""
    page.get_by_test_id("stPopoverButton").filter(has_text="Share").click()
    press(page, "Create link")
    link = page.get_by_text("?token=").inner_text()
    if with_debate:
        page.get_by_label("Also show the debate").check()
        open_shared_debate(guest, link)
    else:
        guest.goto(link)
    page.keyboard.press("Escape")
    return link


def open_shared_debate(guest, link):
    guest.goto(link)
    guest.get_by_role("radio", name="The debate").click()


def go_to(page, name):
    """By the top bar, which keeps the session."""
    page.get_by_role("link", name=name, exact=True).click()


def pick_job(page, label):
    page.get_by_role("combobox", name="What to do").click()
    page.get_by_role("option", name=label).click()
