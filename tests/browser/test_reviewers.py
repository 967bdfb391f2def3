from playwright.sync_api import expect

from debate.core.agents import agents_from_toml, get_all_agents
from debate.reviewers.define import write_panel
from debate.service import reviewers
from tests.support.screen import (
    download,
    headline,
    lane,
    open_tab,
    start_review,
)


def button(page, name):
    return page.get_by_role("button", name=name)


def seated(page):
    return page.locator(".sd-reviewer h4").filter(has_text=". ")


def test_she_builds_and_exports_a_panel_without_a_model(offline_server, page):
    names, dialog = seated(page), page.get_by_role("dialog")
    page.goto(f"{offline_server.url}/reviewers")
    page.get_by_label("In one sentence").fill("A translator who looks for text that will not travel")
    button(page, "Write reviewer").click()
    dialog.get_by_label("Name").fill("Languages")
    dialog.get_by_label("Tags").fill("wording, Wording")
    button(dialog, "Save").click()
    expect(dialog.get_by_text("listed twice")).to_be_visible()
    dialog.get_by_label("Tags").fill("wording")
    button(dialog, "Save").click()
    expect(page.get_by_text("the checklist has no rules for Languages")).to_be_visible()

    button(page, "Edit QA Engineer").click()
    dialog.get_by_label("Name").fill("Tester")
    button(dialog, "Save").click()
    button(page, "Let Tester speak earlier").click()
    expect(names).to_have_text(["1. Tester", "2. Product Manager", "3. Engineer", "4. Languages"])
    page.get_by_text("On panel Languages").click()
    expect(names).to_have_count(3)
    expect(page.get_by_text("the checklist has no rules")).to_be_hidden()
    exported = download(page, "Export panel")
    assert [agent.name for agent in agents_from_toml(exported.decode())] == ["Tester", "Product Manager", "Engineer"]


def test_she_resets_her_panel_and_imports_one_that_lasts(offline_server, page, her):
    pm, qa, engineer = get_all_agents()
    exported = write_panel([qa.but(name="Tester"), pm, engineer]).encode()
    reviewers.import_panel(her, exported)
    url, names, dialog = offline_server.url, seated(page), page.get_by_role("dialog")
    page.goto(f"{url}/reviewers")
    expect(names.first).to_have_text("1. Tester")
    button(page, "Reset panel").click()
    button(dialog, "Reset").click()
    expect(names).to_have_text(["1. Product Manager", "2. QA Engineer", "3. Engineer"])
    button(page, "Import panel").click()
    for data, told in [(b"[[agents]", "not valid TOML"), (exported, "Your panel will be: Tester")]:
        dialog.locator("input[type=file]").set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": data})
        expect(dialog.get_by_text(told)).to_be_visible()
    button(dialog, "Use this panel").click()
    expect(names.first).to_have_text("1. Tester")
    start_review(page, url)
    expect(page.get_by_text("misses most of what an AI model finds")).to_be_visible()
    expect(headline(page)).not_to_contain_text("Running")
    open_tab(page, "The debate")
    expect(lane(page, "Tester")).to_be_visible()


def test_switching_off_the_last_reviewer_is_refused_for_good(offline_server, page, her):
    for name in ("qa", "engineer"):
        reviewers.switch(her, name, False)
    page.goto(f"{offline_server.url}/reviewers")
    page.get_by_text("On panel Product Manager").click()
    expect(page.get_by_text("needs at least one reviewer")).to_be_visible()
    expect(page.get_by_role("switch", name="Product Manager")).to_be_checked()
    page.get_by_text("On panel Engineer").click()
    expect(seated(page)).to_have_text(["1. Product Manager", "2. Engineer"])
    page.get_by_text("On panel Product Manager").click()
    expect(seated(page)).to_have_text(["1. Engineer"])
