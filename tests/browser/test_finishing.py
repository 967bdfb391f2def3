"""From a pasted draft to what engineers are handed."""

import re

from playwright.sync_api import expect

from debate.documents.kinds import read_here
from tests.support import files, finishing
from tests.support.finishing import FEE, FEE_RULE, KEYS_RULE, OTHER_FEE_RULE
from tests.support.screen import copy, csv_rows, download, expand, open_tab, press, start_review


def words(text):
    return re.findall(r"\w+", text)


def test_she_changes_an_assumption_after_hand_off_and_everything_agrees(server, page, model):
    finishing.script(model)
    start_review(page, server.url)
    press(page, "Finish it for me")
    assumed = page.get_by_role("region", name="Assumed for you").get_by_role("listitem")
    clean, fee = page.get_by_role("region", name="For engineers"), assumed.filter(has_text=FEE_RULE)
    expect(assumed).to_have_count(3)
    page.reload()
    expect(clean).to_contain_text(f"{FEE_RULE} Assumed")

    assumed.first.get_by_role("button", name="Confirm").click()
    expect(assumed).to_have_count(2)
    fee.get_by_text("Change", exact=True).click()
    fee.get_by_label(OTHER_FEE_RULE).check()
    fee.get_by_role("button", name="Change it everywhere").click()
    expect(assumed).to_have_count(1)
    expect(clean).not_to_contain_text(re.compile(f"{FEE_RULE}|out of date|not been checked"))

    for_engineers = copy(page, page.get_by_role("button", name="Copy for engineers"))
    word = read_here(download(page, re.compile(r"^\W*Word$"))).text
    assert words(for_engineers) == words(word) == words(clean.inner_text())
    own = download(page, "Download spec").decode()
    tracked = read_here(files.settled(download(page, "Word with tracked changes"), accept=True)).text
    papers = [download(page, name).decode() for name in ("File for a coding agent", "Linear", "Jira", "Azure DevOps")]
    for text in (for_engineers, own, tracked, *papers):
        plain = " ".join(words(text))
        assert OTHER_FEE_RULE[:-1] in plain and FEE_RULE[:-1] not in plain
        assert f"{OTHER_FEE_RULE[:-1]} Assumed" not in plain
    assert all(f"{KEYS_RULE} [Assumed]" in text for text in (for_engineers, own, papers[0]))
    rows = csv_rows(page)
    assert [OTHER_FEE_RULE in row.values() for row in rows if FEE in row.values()] == [True]

    clean.get_by_role("listitem").filter(has_text=OTHER_FEE_RULE).get_by_role("button").first.click()
    expect(page.get_by_text(f"Decided: {FEE}")).to_be_visible()
    press(page, "Open its card")
    expect(page.locator("li[data-open]")).to_contain_text(OTHER_FEE_RULE)
    spec = page.locator(".sd-text")
    expect(spec.locator("li:has(.sd-chip)")).to_have_text([f"{KEYS_RULE} Assumed"])
    assert words(spec.evaluate(WITHOUT_STRUCK_WORDS)) == words(own)

    open_tab(page, "Test drive")
    expect(page.get_by_text("The spec answers 6 of 6 situations")).to_be_visible()
    expand(page, "Empty the lockers")
    shown = page.locator('li[data-id="T2.2"]').inner_text().removesuffix("Your decision").strip()
    assert OTHER_FEE_RULE in shown and shown in papers[1]


WITHOUT_STRUCK_WORDS = """text => {
    const copy = text.cloneNode(true)
    copy.querySelectorAll("del").forEach((struck) => struck.remove())
    return copy.textContent
}"""


def test_the_test_drive_opens_its_own_points_and_then_leads_to_the_hand_off(offline_server, page):
    page.goto(offline_server.url)
    press(page, "Try the demo")
    expect(page.get_by_role("button", name="Finish it for me")).to_be_visible(timeout=90_000)
    for decided in range(1, 10):
        page.locator("[data-open] [data-act=accept]").click()
        expect(page.locator(".sd-bottom")).to_contain_text(f"{decided} of")
    press(page, re.compile(r"Accept \d+ defaults"))
    expect(page.locator("[data-group=others] [data-open]")).to_be_visible()
    press(page, "Test drive")
    expect(page.locator("[data-open][data-point^=TEST], [data-open] [data-point^=TEST]").first).to_be_visible()
    expect(page.get_by_role("button", name="Hand off")).to_be_visible()
    open_tab(page, "Decide")
    expect(page.get_by_text("Ask about this spec").first).to_be_visible()
    expect(page.get_by_role("button", name="Hand off")).to_be_visible()
