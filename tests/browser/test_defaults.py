"""What a host gets without setting anything, and what happens when a setting changes."""

import re

import httpx2
from playwright.sync_api import expect

from debate.service import identity, read
from debate.service.app import Viewer
from tests.support import samples, screen
from tests.support.api import PATH
from tests.support.rounds import play
from tests.support.screen import go_to, headline, press
from tests.support.server import Server
from tests.support.waiting import until


def test_a_bare_server_is_private_and_takes_up_edited_secrets(environment, tmp_path, page, model):
    (tmp_path / ".streamlit").mkdir()
    (secrets := tmp_path / ".streamlit" / "secrets.toml").write_text('DEBATE_API_TOKENS = "old"')
    with Server(environment, tmp_path) as server, httpx2.Client(base_url=server.url, trust_env=False) as client:

        def status(token):
            return client.post(PATH, json={"context": samples.SPEC}, headers={"X-API-Key": token}).status_code

        assert client.get("/", headers={"Host": "rebound.example"}).status_code == 400
        assert status("old") == 200
        page.goto(server.url)
        expect(page.get_by_text("Your text goes to the AI server")).to_be_visible()

        secrets.write_text('DEBATE_API_TOKENS = "new"\nDEBATE_MONTH_CAP_USD = 0\nDEBATE_ACCESS_CODE = "sesame"')
        until(lambda: client.get(f"{PATH}/none", headers={"X-API-Key": "old"}).status_code == 401)
        assert status("new") == 429
        go_to(page, "History")
        expect(page.get_by_label("Access code", exact=True)).to_be_visible()


def test_her_history_outlasts_erased_storage_and_her_first_round_brings_a_recovery_link(server, new_page, shared_app):
    page = new_page()
    screen.start_review(page, server.url)
    offer = page.get_by_role("button", name="Copy my recovery link")
    expect(offer).to_be_in_viewport()
    link = screen.copy(page, offer)
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    page.reload()
    expect(headline(page)).to_be_visible()
    (cookie,) = [cookie for cookie in page.context.cookies() if cookie["name"] == "spec_debate_visitor"]
    assert cookie["httpOnly"] and cookie["expires"] > 0

    lender = Viewer(shared_app, identity.browser_owner(shared_app, lenders := "lender" * 6))
    play(lender, f"# The lender’s plan\n{samples.SPEC}")
    borrowed = new_page(lenders)
    borrowed.goto(link)
    press(borrowed, "Open my specs")
    expect(borrowed.get_by_role("button", name="Open Locker pickup")).to_be_visible()
    go_to(borrowed, "Privacy")
    press(borrowed, "Delete everything")
    expect(borrowed.get_by_role("checkbox", name=re.compile("Also delete.*lender’s plan"))).not_to_be_checked()
    press(borrowed, "Yes, delete everything")
    expect(borrowed.get_by_text("That history is deleted")).to_be_visible()
    assert len(read.history(lender)) == 1
    expect(page.get_by_text("That round is not in your history")).to_be_visible()
