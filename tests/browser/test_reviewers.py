from playwright.sync_api import expect

from debate.core.agents import agents_from_toml
from tests.support.screen import download, lane, open_tab, start_review


def button(page, name):
    return page.get_by_role("button", name=name)


def test_she_builds_a_panel_without_a_model_and_it_lasts(serve, new_page):
    page, url = new_page(), serve(ANTHROPIC_API_KEY="", ANTHROPIC_BASE_URL="").url
    names, dialog = page.locator(".sd-reviewer h4").filter(has_text=". "), page.get_by_role("dialog")
    page.goto(f"{url}/reviewers")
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
    expect(page.get_by_text("Worst first", exact=True)).to_be_visible()
    open_tab(page, "The debate")
    expect(lane(page, "Tester")).to_be_visible()
