import select
import socket

import pytest
from playwright.sync_api import expect

from tests.support import samples
from tests.support.jobs.draft import IDEA, PLAN, REVISE, WRITE, images, picture, script, section
from tests.support.model import Say
from tests.support.screen import (
    choose,
    counts,
    download,
    headline,
    pick_job,
    press,
    share,
    type_into,
)


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server


def hostile_markup(url):
    return [
        f'<script src="{url}/script"></script><script>fetch("{url}/fetch")</script>',
        f'"><img src="{url}/image"> ![x]({url}/markdown)',
        f'<form action="{url}/form"><button>Send</button></form>',
        f'<a href="{url}/link">Follow</a>',
        f'<meta http-equiv="refresh" content="0;url={url}/redirect">',
        f'</style><link rel="stylesheet" href="{url}/style">',
    ]


def test_a_sketch_becomes_a_page_that_can_reach_nothing(server, model, page, listener, tmp_path):
    hostile = section("page", "Borrow a drill")
    hostile["rows"][0][0]["blocks"] += [
        {"kind": kind, "text": text}
        for kind, text in zip(
            ("text", "picture", "button", "link", "small", "field"),
            hostile_markup(f"http://127.0.0.1:{listener.getsockname()[1]}"),
            strict=True,
        )
    ]
    script(model, "page")
    model.answer(WRITE, hostile)
    page.goto(server.url)
    pick_job(page, "Draft from an idea")
    type_into(page.get_by_label("Your idea"), IDEA)
    page.get_by_text("A landing page").click()
    page.get_by_text("Draw a sketch").click()
    page.get_by_role("button", name="Box", exact=True).click()
    canvas = page.get_by_label("Your sketch")
    scale = canvas.bounding_box()["width"] / 1000
    corners = [{"x": x * scale, "y": y * scale} for x, y in ((100, 100), (600, 300))]
    canvas.drag_to(canvas, source_position=corners[0], target_position=corners[1])
    page.get_by_role("button", name="Start drafting").click()

    fix = page.get_by_label("The fix. Change it if you like")
    expect(fix).to_be_visible()
    ((kind, sketch),) = images(model.asked(PLAN)[0])
    inked = sketch.convert("L").point(lambda shade: 255 * (shade < 128)).getbbox()
    assert kind == "image/png" and inked == pytest.approx((100, 100, 600, 300), abs=4)

    preview = page.frame_locator('iframe[title="Preview of version 1"]')
    expect(preview.locator("h1")).to_have_text("Borrow a drill")
    expect(page.get_by_title("Preview of version 1")).to_have_attribute("sandbox", "")
    assert preview.locator("body").evaluate("() => window.origin") == "null"
    (saved := tmp_path / "page.html").write_bytes(download(page, "Download page"))
    opened = page.context.browser.new_page()
    opened.goto(saved.as_uri())
    for shown in (preview, opened):
        shown.get_by_text("Send").first.click()
        shown.get_by_text("Follow").first.click()
        shown.locator("input").first.press("Enter")
        expect(shown.locator("h1")).to_have_text("Borrow a drill")
    opened.close()

    fix.fill("Say that the borrower pays.")
    page.get_by_role("button", name="Approve the fix").click()
    expect(headline(page)).to_have_text("Version 2 is ready")
    expect(page.get_by_alt_text("Your sketch")).to_have_js_property("naturalWidth", 1000)
    assert "Say that the borrower pays." in model.asked(REVISE)[0].task
    expect(page.locator("ins").filter(has_text="pays")).to_be_visible()
    expect(page.locator(".sd-changed")).not_to_contain_text("Headline")
    page.get_by_text("The 3 alternatives").click()
    expect(page.frame_locator('iframe[title="Goal writer C"]').locator("h1")).to_be_visible()
    assert select.select([listener], [], [], 0)[0] == []


def test_an_idea_becomes_a_reviewed_spec_though_the_model_cannot_see_her_image(server, model, page, new_page):
    script(model)
    page.goto(server.url)
    pick_job(page, "Draft from an idea")
    type_into(page.get_by_label("Your idea"), IDEA)
    page.get_by_text("Add a reference image").click()
    cost = page.get_by_text("Estimated cost")
    words_alone = cost.inner_text()
    page.locator("input[type=file]").set_input_files({"name": "a.png", "mimeType": "image/png", "buffer": picture()})
    expect(cost).not_to_have_text(words_alone)
    model.answer(images, Say(status=500, error=("server_error", "image input is not supported")))
    page.get_by_role("button", name="Start drafting").click()
    expect(page.get_by_text("cannot see images").first).to_be_visible()
    page.get_by_role("button", name="Draft from my words alone").click()
    page.get_by_role("button", name="Decline").click()
    expect(headline(page)).to_contain_text("Version 1 stands")
    assert b"- A late tool costs 5 euros." in download(page, "Download spec")
    draft = page.url
    page.get_by_role("button", name="Review this spec").click()
    expect(page.get_by_role("tab", name="Decide")).to_be_visible()
    expect(page.get_by_role("region", name="Spec")).to_contain_text("A late tool costs 5 euros. (Assumption)")
    expect(page.locator(".sd-chair")).to_be_visible()
    calls = len(model.requests)
    page.goto(draft)
    press(page, "Open its review")
    for choice in ("Dismiss", "Accept"):
        choose(page, "PM-2", choice)
    assert len(model.requests) == calls
    model.answer(samples.EDITOR, samples.edit("PM-2", "costs 5 euros", "is reported"))
    press(page, "Update spec")
    expect(page.locator(".sd-text ins")).to_have_text("is reported")
    press(page, "New round")
    expect(counts(page)).to_contain_text("0 fixed")
    share(page, guest := new_page())
    assert b"A late tool is reported" in download(guest, "File for a coding agent")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_sketch_outlasts_a_reload_but_does_not_go_with_the_next_idea(server, model, page, reloads):
    script(model)
    page.goto(server.url)
    pick_job(page, "Draft from an idea")
    page.get_by_text("Draw a sketch").click()
    canvas = page.get_by_label("Your sketch")
    canvas.drag_to(canvas, source_position={"x": 20, "y": 20}, target_position={"x": 90, "y": 90})
    page.reload()
    for idea in (IDEA, "A rota for the kitchen."):
        expect(canvas).to_be_visible()
        type_into(page.get_by_label("Your idea"), idea)
        expect(page.get_by_text("Estimated cost")).to_be_visible()
        press(page, "Start drafting")
        expect(page.get_by_role("button", name="Decline")).to_be_visible()
        if reloads:
            page.reload()
        press(page, "Start another")
        expect(page.get_by_text("Your text goes to")).to_be_visible()
        if reloads:
            pick_job(page, "Draft from an idea")
        page.get_by_text("Draw a sketch").click()
    assert [len(images(seen)) for seen in model.asked(PLAN)] == [1, 0]
