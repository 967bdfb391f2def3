import re
import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from debate.service import identity
from tests.support import samples, screen
from tests.support.databases import dump
from tests.support.model import Say
from tests.support.provider import Provider
from tests.support.rounds import play
from tests.support.screen import go_to
from tests.support.server import ROOT, Server
from tests.support.waiting import until

KEY = "sk-ant-her-own-key"
# What the page's policy does with requests to another origin, which here is the scripted model, and with its own.
PROBE = """async (other) => {
  const blocked = [];
  document.addEventListener("securitypolicyviolation", (event) => blocked.push(event.effectiveDirective));
  const loads = (src) => new Promise((end) => Object.assign(new Image(), {
    onload: () => end(true), onerror: () => end(false), src }));
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
  const blob = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  const images = await Promise.all([other, "data:image/svg+xml," + svg, blob].map(loads));
  await fetch(other).catch(() => {});
  const framed = await new Promise((end) => {
    addEventListener("message", (event) => event.data === "framed" && end(true));
    document.body.append(Object.assign(document.createElement("iframe"), {
      sandbox: "allow-scripts", srcdoc: "<script>parent.postMessage('framed', '*')</script>" }));
  });
  return { images, framed, blocked: blocked.sort() };
}"""
PLAIN_SCRIPT = """
import runpy
import streamlit as st
from tests.support.samples import SPEC

runpy.run_path({app!r})["main"]()

def fail():
    raise ValueError(SPEC)

st.button("Fail", on_click=fail)
"""


def submit(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


def test_the_code_her_own_key_and_a_recovery_code_on_a_hosted_link(serve, new_page, model, viewer):
    server, laptop = serve(DEBATE_ACCESS_CODE="open sesame"), new_page()
    second_tab = laptop.context.new_page()
    for tab, path in ((laptop, "/privacy"), (second_tab, "/history")):
        tab.goto(server.url + path, wait_until="commit")
    submit(laptop, "Access code", "guess")
    expect(laptop.get_by_text("That is not the access code")).to_be_visible()
    expect(heading(laptop, "Privacy")).to_have_count(0)
    submit(laptop, "Access code", "open sesame")
    submit(laptop, "Your Anthropic API key", KEY)
    expect(laptop.get_by_text("run on your own key")).to_be_visible()
    laptop.get_by_role("button", name="Make a recovery code").click()
    code = laptop.get_by_text(re.compile(r"^\w{4}(-\w{4}){4}$")).inner_text()

    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    go_to(laptop, "Review")
    expect(laptop.get_by_text("on your own key, and is kept")).to_be_visible()
    laptop.get_by_label("Your spec").fill(samples.SPEC)
    laptop.get_by_role("button", name="Start debate").click()
    expect(laptop.get_by_role("button", name="Retry QA")).to_be_visible()
    second_tab.reload()
    expect(heading(second_tab, "History")).to_be_visible()
    second_tab.goto(laptop.url)
    expect(heading(second_tab, "Locker pickup").first).to_be_visible()
    assert second_tab.evaluate(PROBE, model.url) == {
        "images": [False, True, True],
        "framed": True,
        "blocked": ["connect-src", "img-src"],
    }
    second_tab.close()

    phone = new_page(viewport={"width": 390, "height": 844})
    for address in (f"{server.url}/shared?link=any", laptop.url):
        phone.goto(address)
        expect(phone.get_by_label("Access code", exact=True)).to_be_visible()
        expect(phone).to_have_url(address)
    submit(phone, "Access code", "open sesame")
    expect(phone.get_by_text("That round is not in your history")).to_be_visible()
    phone.goto(f"{server.url}/privacy")
    submit(phone, "Recovery code from another device", code)
    expect(phone.get_by_text("the history that your recovery code opened")).to_be_visible()
    phone.goto(laptop.url)
    model.answer(samples.QA, samples.QA_REPLY)
    submit(phone, "Your Anthropic API key", KEY)
    expect(phone.get_by_label("Your Anthropic API key", exact=True)).to_have_count(0)
    phone.get_by_role("button", name="Retry QA").click()
    expect(screen.card(phone, "QA-2")).to_be_visible()
    until(lambda: len(model.asked(samples.QA)) == 2)
    assert all(KEY in str(request.headers) for request in model.requests)
    assert KEY not in f"{dump(viewer)} {server.log.read_text()}"


class PlainServer(Server):
    """As on a host that runs only ordinary scripts: no routes, middleware or lifespan."""

    def start(self):
        url = f"{self.url}/oauth2callback"
        secrets = f'[auth]\nredirect_uri = "{url}"\ncookie_secret = "{"s" * 40}"\nclient_id = "debate"\n'
        secrets += f'client_secret = "secret"\nserver_metadata_url = "{self.environment["PROVIDER"]}/metadata"\n'
        (self.folder / ".streamlit").mkdir()
        (self.folder / ".streamlit" / "secrets.toml").write_text(f"DEBATE_RETENTION_DAYS = 30\n{secrets}")
        (self.folder / ".streamlit" / "config.toml").write_text((ROOT / ".streamlit" / "config.toml").read_text())
        (self.folder / "plain.py").write_text(PLAIN_SCRIPT.format(app=str(ROOT / "app.py")))
        command = [sys.executable, "-m", "streamlit", "run", "plain.py", f"--server.port={self.port}"]
        with self.log.open("a") as log:
            options = {"env": self.environment, "cwd": self.folder, "stdout": log, "stderr": log}
            self.process = subprocess.Popen([*command, "--server.address=127.0.0.1"], **options)
        until(self._healthy, seconds=90)


@pytest.fixture
def provider():
    with Provider() as provider:
        yield provider
        provider.shutdown()


@pytest.fixture
def plain_server(environment, provider, tmp_path):
    server = PlainServer({**environment, "PROVIDER": provider.url}, tmp_path)
    yield server
    server.kill()


def test_from_a_plain_script_history_follows_the_account_and_a_fault_logs_no_spec(
    plain_server, provider, new_page, offline
):
    hers = play(replace(offline, owner=identity.account_owner(provider.url, "ana")))
    page, address = new_page(), f"{plain_server.url}/?round={hers.id}"
    page.goto(address)
    page.get_by_role("button", name="Sign in").click()
    expect(heading(page, "Locker pickup").first).to_be_visible()
    go_to(page, "Privacy")
    expect(page.get_by_text("signed in as ana@example.com")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()

    provider.subject = "bob"
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_text("kept on this server for 30 days")).to_be_visible()
    page.goto(address)
    expect(page.get_by_text("That round is not in your history")).to_be_visible()

    page.get_by_role("button", name="Fail").click()
    until(lambda: "in fail" in plain_server.log.read_text())
    assert "ValueError" in plain_server.log.read_text() and "Locker" not in plain_server.log.read_text()
