"""Documents in and out, in a real browser."""

import io

import docx
import pytest
from playwright.sync_api import expect

from debate.documents.kinds import read_here
from debate.service import read
from tests.support import files, samples, screen
from tests.support.databases import dump
from tests.support.screen import (
    card,
    choose,
    copy,
    download,
    expand,
    headline,
    open_card,
    open_tab,
    press,
    type_into,
)
from tests.support.waiting import until

COPY = """([html, text]) => navigator.clipboard.write([new ClipboardItem({
  "text/html": new Blob([html], {type: "text/html"}), "text/plain": new Blob([text], {type: "text/plain"}),
})])"""
COPIED = "async () => (await (await navigator.clipboard.read())[0].getType('text/html')).text()"


def upload(page, name, data, kind="application/msword"):
    field = page.locator("input[type=file]")
    expect(field).to_have_count(1)  # A used uploader stays beside the new one until the page has run.
    field.set_input_files({"name": name, "mimeType": kind, "buffer": data})


@pytest.fixture
def page(new_page, secret, offline_server):
    page = new_page(secret, permissions=["clipboard-read", "clipboard-write"])
    page.goto(offline_server.url)
    return page


def test_a_rich_paste_keeps_its_structure(page):
    box = page.get_by_label("Your spec")
    box.fill("Typed first.\n")
    expect(page.locator(".st-key-rich-paste")).to_be_attached()
    rich = "<h2>Caps</h2><ul><li>Daily</li></ul><table><tr><td>Free</td><td>10</td></tr></table>"
    page.evaluate(COPY, [rich, "Caps\r\nDaily\r\nFree\t10"])
    box.press("ControlOrMeta+v")
    pasted = "Typed first.\n## Caps\n\n- Daily\n\n| Free | 10 |\n| --- | --- |\n"
    expect(box).to_have_value(pasted)
    page.evaluate(COPY, ["<ul>" + "<li>One of many</li>" * 500, "One of many\n" * 500])
    box.press("ControlOrMeta+v")
    pasted += "- One of many\n" * 500
    expect(box).to_have_value(pasted)


def test_a_reload_keeps_her_file_until_its_round_has_it(page, her):
    upload(page, "cards.docx", files.mock_ups_and_comments())
    expect(page.get_by_text("3 open comments in it")).to_be_visible()
    page.reload()
    expect(page.get_by_text("3 open comments in it")).to_be_visible()
    press(page, "Start debate")
    expect(screen.card(page, "COMMENT-3")).to_be_visible()
    assert "original" in read.files(her, read.history(her)[0].id)
    until(lambda: not [row for row in dump(her)["uploads"] if row.owner == her.owner])


def test_from_her_word_file_to_tracked_changes_and_decisions(page, tmp_path):
    box, typed = page.get_by_label("Your spec"), "Typed first.\n"
    type_into(box, typed)
    upload(page, "old.doc", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    expect(page.get_by_text("old Office format")).to_be_visible()
    expect(box).to_have_value(typed)

    (heavy := tmp_path / "heavy.docx").write_bytes(files.word_spec() + bytes(26 * 2**20))
    page.locator("input[type=file]").set_input_files(heavy)  # As a buffer, it would take Playwright many seconds.
    expect(page.get_by_text("Save a copy with smaller pictures")).to_be_visible()

    document = docx.Document(io.BytesIO(files.word_spec()))
    document.add_paragraph("The daily limit is TBD.")
    document.add_paragraph("The search must be fast.")
    original = files.saved(document)
    spec = read_here(original).text
    upload(page, "cards.txt", original)
    expect(box).to_have_value(spec)
    expect(page.get_by_text("1 picture was left out.")).to_be_visible()
    page.get_by_role("button", name="Bring back the text").click()
    expect(box).to_have_value(typed)
    upload(page, "cards.docx", original)
    expect(box).to_have_value(spec)
    page.get_by_role("button", name="Start debate").click()
    expect(headline(page)).to_be_visible()

    name = page.locator("[data-point]", has_text="TBD").first.get_attribute("data-point")
    choose(page, name, "Answer")
    type_into(card(page, name).get_by_role("textbox"), "The daily limit is five cards.")
    expect(page.get_by_text("1 of ")).to_be_visible()
    page.get_by_role("button", name="Update spec").click()
    expect(page.get_by_role("button", name="Download spec")).to_be_visible()
    revised = download(page, "Download spec").decode()
    open_tab(page, "Hand off")
    marked = download(page, "Word with tracked changes")
    assert read_here(files.settled(marked, accept=False)).text == spec
    assert read_here(files.settled(marked, accept=True)).text.split() == revised.split() != spec.split()
    assert any("fast" in words for words, _, _ in files.comments(marked))

    copy(page, page.get_by_role("button", name="Copy spec"))
    assert "<h2>Steps</h2>" in page.evaluate(COPIED)
    expand(page, "since the first draft")
    copy(page, page.get_by_role("button", name="Copy new text"))
    copied = page.evaluate(COPIED)
    assert "five cards" in copied and "Steps" not in copied

    assert "The daily limit is five cards." in download(page, "Decisions").decode()


def test_a_card_shows_the_mock_up_that_it_names_and_a_comment_its_author(server, new_page, secret, model):
    model.answer(samples.PM, "[CONCERN] blocker: Picture 3 has no price\nRecommended: Show it. — clear")
    page = new_page(secret)
    page.goto(server.url)
    upload(page, "cards.docx", files.mock_ups_and_comments())
    expect(page.get_by_text("3 open comments in it")).to_be_visible()
    upload(page, "till.png", files.picture("green", (640, 300)), "image/png")
    expect(page.get_by_text("Picture 3: till.png")).to_be_visible()
    press(page, "Start debate")
    expect(page.locator(".sd-chair")).to_be_visible()
    expect(page.get_by_text("The reviewers were shown 3 pictures.")).to_be_visible()
    expect(open_card(page, "PM-1").get_by_alt_text("Picture 3")).to_have_js_property("naturalWidth", 640)
    expect(card(page, "COMMENT-2")).to_contain_text("Priya")
