"""Driving the page as she would."""

from playwright.sync_api import expect

from tests.support import samples

PHONE = {"width": 390, "height": 844}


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


def card(page, point_id):
    return page.locator('[class*="st-key-card-hex"]').filter(has=page.locator(f'[data-point="{point_id}"]'))


def lane(page, name):
    return page.locator('[class*="st-key-lane-hex"]').filter(has=page.locator(".sd-who").get_by_text(name, exact=True))


def choose(page, point_id, choice):
    card(page, point_id).get_by_test_id("stButtonGroup").get_by_text(choice, exact=True).click()


def type_into(box, text):
    box.fill(text)
    box.blur()


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def expand(page, label):
    """Waits until the expander has unfolded: before that its content moves, and a click on it can miss."""
    page.get_by_text(label).click()
    details = page.locator("details[open]").filter(has=page.locator("summary", has_text=label))
    expect(details).to_have_css("overflow", "visible")


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def go_to(page, name):
    """By the top bar, which keeps the session."""
    page.get_by_role("link", name=name, exact=True).click()


def pick_job(page, label):
    page.get_by_role("combobox", name="What to do").click()
    page.get_by_role("option", name=label).click()
