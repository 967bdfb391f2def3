import re
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from debate.service import identity
from tests.support import samples, screen
from tests.support.api import PATH, events_in, read_until
from tests.support.databases import dump, on_disk
from tests.support.model import Say
from tests.support.provider import Provider, secrets_for
from tests.support.rounds import hold, play
from tests.support.screen import (
    PHONE,
    counts,
    go_to,
    headline,
    press,
)
from tests.support.server import ROOT, Server, environment_for, with_settings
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
sessions = st.runtime.get_instance()._session_mgr.list_sessions()  # Those of closed and reloaded tabs too.
with open("sessions.txt", "a") as file:
    print(ascii([info.session.session_state.filtered_state for info in sessions]), file=file)
"""


def submit(page, label, text):
    box = page.get_by_label(label, exact=True)
    box.fill(text)
    box.press("Enter")


def heading(page, name):
    return page.get_by_role("heading", name=name, exact=True)


@with_settings(DEBATE_ACCESS_CODE="open sesame", ANTHROPIC_API_KEY="", ANTHROPIC_BASE_URL="")
def test_the_access_code_guards_every_address_and_is_asked_once_for_each_browser(own_server, new_page):
    url, laptop = own_server.url, new_page()
    second_tab = laptop.context.new_page()
    for tab, path in ((laptop, "/privacy"), (second_tab, "/history")):
        tab.goto(url + path, wait_until="commit")
    submit(laptop, "Access code", "guess")
    expect(laptop.get_by_text("That is not the access code")).to_be_visible()
    expect(heading(laptop, "Privacy")).to_have_count(0)
    submit(laptop, "Access code", "open sesame")
    expect(heading(laptop, "Privacy")).to_be_visible()
    go_to(laptop, "Review")
    laptop.get_by_label("Your spec").fill(samples.SPEC)
    press(laptop, "Start debate")
    expect(headline(laptop)).to_be_visible()
    second_tab.reload()
    expect(heading(second_tab, "History")).to_be_visible()
    second_tab.get_by_role("button", name="Open Locker pickup").click()
    expect(headline(second_tab)).to_be_visible()

    phone = new_page(viewport=PHONE)
    for address in (f"{url}/shared?link=any", laptop.url):
        phone.goto(address)
        expect(phone.get_by_label("Access code", exact=True)).to_be_visible()
        expect(phone).to_have_url(address)
    submit(phone, "Access code", "open sesame")
    expect(phone.get_by_text("That round is not in your history")).to_be_visible()


def test_a_round_on_her_own_key_goes_on_from_her_phone_which_then_shuts_her_laptop_out(
    server, page, new_page, model, her
):
    page.goto(f"{server.url}/privacy")
    submit(page, "Your Anthropic API key", KEY)
    expect(page.get_by_text("run on your own key")).to_be_visible()
    press(page, "Make a recovery code")
    code = page.get_by_text(re.compile(r"^\w{4}(-\w{4}){4}$")).inner_text()
    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    go_to(page, "Review")
    expect(page.get_by_text("on your own key, and is kept")).to_be_visible()
    page.get_by_label("Your spec").fill(samples.SPEC)
    press(page, "Start debate")
    expect(page.get_by_role("button", name="Retry QA")).to_be_visible()

    phone = new_page(viewport=PHONE)
    phone.goto(f"{server.url}/privacy")
    submit(phone, "Recovery code from another device", code)
    expect(phone.get_by_text("the history that your recovery code opened")).to_be_visible()
    phone.goto(page.url)
    model.answer(samples.QA, samples.QA_REPLY)
    submit(phone, "Your Anthropic API key", KEY)
    expect(phone.get_by_label("Your Anthropic API key", exact=True)).to_have_count(0)
    press(phone, "Retry QA")
    expect(screen.card(phone, "QA-2")).to_be_visible()
    until(lambda: len(model.asked(samples.QA)) == 2)
    assert all(KEY in str(request.headers) for request in model.requests)
    assert KEY not in f"{dump(her)} {server.log.read_text()}"

    phone.goto(f"{server.url}/privacy")
    press(phone, "Replace my recovery code")
    expect(phone.get_by_text("Copy it somewhere safe now")).to_be_visible()
    expect(phone.get_by_text("(you have 1)")).to_be_visible()
    expect(page.get_by_text("That round is not in your history")).to_be_visible()


@with_settings(DEBATE_MONTH_CAP_USD="0")
def test_once_the_month_is_spent_she_goes_on_with_her_own_key(own_server, page, secret, viewer, model):
    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    round_ = play(replace(viewer, owner=identity.browser_owner(viewer.app, secret)))
    model.answer(samples.QA, samples.QA_REPLY)
    screen.open_round(page, own_server.url, round_.id)
    press(page, "Retry QA")
    expect(page.get_by_text(re.compile(r"resets on 1 \w+ \(UTC\)"))).to_be_visible()
    submit(page, "Your Anthropic API key", KEY)
    expect(page.get_by_text("Your own key pays from here on")).to_be_visible()
    expect(page.get_by_text("Too little is left")).to_be_hidden()
    press(page, "Retry QA")
    expect(screen.card(page, "QA-2")).to_be_visible()
    assert KEY in str(model.asked(samples.QA)[-1].headers)
    expect(page.get_by_text("Your own key pays from here on")).to_be_hidden()

    page.goto(own_server.url)
    page.get_by_label("Your spec").fill("# Rota\n\nEach cook picks a day.")
    press(page, "Start debate")
    expect(page.get_by_text("Too little is left")).to_be_visible()
    submit(page, "Your Anthropic API key", KEY)
    expect(page.get_by_text("Too little is left")).to_be_hidden()
    press(page, "Start debate")
    expect(headline(page)).to_be_visible()


def test_a_download_has_no_address_on_the_server(server, page, her):
    screen.open_round(page, server.url, play(her).id)
    with page.expect_download() as started:
        press(page, "Download CSV")
    assert started.value.url.startswith("blob:")
    # Streamlit serves what these are given under /media, to anybody who has the address.
    serves = re.compile(r"\.(download_button|image|audio|video|pdf|pyplot)\(")
    screens = [*(ROOT / "debate" / "ui").rglob("*.py"), *(ROOT / "pages").glob("*.py")]
    assert screens and [path.name for path in screens if serves.search(path.read_text("utf-8"))] == []


def test_the_page_may_fetch_from_its_own_origin_only(server, page, model):
    page.goto(server.url)
    assert page.evaluate(PROBE, model.url) == {
        "images": [False, True, True],
        "framed": True,
        "blocked": ["connect-src", "img-src"],
    }


def test_delete_everything_clears_her_spec_from_the_disk(server, page, model, her):
    # Other journeys' specs are in the same database, so each line of hers has a word that theirs lack.
    spec = "# Wombat lockers\n\nLet wombats collect books.\n\n- A wombat has 3 days.\n"
    model.answer("", '[CONCERN] major: Wombats are slow\nWhy: A wombat walks.\nQuote: "A wombat has 3 days"')
    screen.start_review(page, server.url, spec)
    expect(counts(page)).to_have_text("1 major")
    assert b"wombat has 3 days" in on_disk(her.app.settings.database_url)
    go_to(page, "Privacy")
    press(page, "Delete everything")
    press(page, "Yes, delete everything")
    expect(page.get_by_text("Everything of yours is deleted")).to_be_visible()
    assert b"wombat" not in (on_disk(her.app.settings.database_url) + server.log.read_bytes()).lower()


@pytest.mark.skipif(not shutil.which("curl"), reason="Needs curl on PATH")
def test_curl_sees_deltas_live_through_the_pages_server(server, model):
    hold(model)
    command = ["curl", "-sN", "--compressed", "--noproxy", "*", "-m", "120", "-H", "Authorization: Bearer one"]
    command += ["-d", '{"context": "The ledger closes at noon."}', server.url + PATH]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as curl:
        seen = read_until(events_in(curl.stdout), "text-delta", "qa")
        assert samples.QA_REPLY[:60].startswith(seen[-1]["text"]) and not model.asked(samples.ENGINEER)
        curl.terminate()


class PlainServer(Server):
    """As on a host that runs only ordinary scripts: no routes, middleware or lifespan."""

    def start(self):
        secrets = "DEBATE_RETENTION_DAYS = 30\n"
        if provider := self.environment.get("PROVIDER"):
            secrets += secrets_for(provider, f"{self.url}/oauth2callback")
        (self.folder / ".streamlit").mkdir()
        (self.folder / ".streamlit" / "secrets.toml").write_text(secrets)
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
def plain_server(database_url, provider, tmp_path):
    with PlainServer(environment_for(database_url) | {"PROVIDER": provider.url}, tmp_path) as server:
        yield server


def test_from_a_plain_script_history_follows_the_account_and_a_fault_logs_no_spec(
    plain_server, provider, new_page, offline
):
    hers = play(replace(offline, owner=identity.account_owner(provider.url, "ana")))
    page, address = new_page(), f"{plain_server.url}/?round={hers.id}"
    page.goto(address)
    press(page, "Sign in")
    expect(heading(page, "Locker pickup").first).to_be_visible()
    go_to(page, "Privacy")
    expect(page.get_by_text("signed in as ana@example.com")).to_be_visible()
    page.get_by_role("button", name="Sign out").click()

    provider.subject = None
    with page.expect_response(re.compile("error=access_denied")):
        press(page, "Sign in")
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    provider.subject = "bob"
    press(page, "Sign in")
    expect(page.get_by_text("on this server, and is kept for 30 days")).to_be_visible()
    page.goto(address)
    expect(page.get_by_text("That round is not in your history")).to_be_visible()

    page.get_by_role("button", name="Fail").click()
    until(lambda: "in fail" in plain_server.log.read_text())
    assert "ValueError" in plain_server.log.read_text() and "Locker" not in plain_server.log.read_text()


def test_delete_everything_empties_her_browsers_tabs_and_their_sessions(database_url, tmp_path, page, secret, offline):
    def traces():
        sessions = (tmp_path / "sessions.txt").read_text().splitlines()[-1]
        stored = (tab.evaluate("JSON.stringify([localStorage, sessionStorage])") for tab in (page, other_tab))
        return set(re.findall("wombat|quokka|numbat|bilby", " ".join([sessions, *stored])))

    play(replace(offline, owner=identity.browser_owner(offline.app, secret)), f"# A wombat\n{samples.SPEC}")
    other_tab = page.context.new_page()
    with PlainServer(environment_for(database_url), tmp_path) as server, server.faultless():
        other_tab.goto(server.url)
        screen.type_into(other_tab.get_by_label("Your spec"), "A quokka")
        other_tab.evaluate("sessionStorage['spec-debate-draft-reply'] = JSON.stringify({ text: 'A numbat' })")
        page.goto(f"{server.url}/history")
        expect(page.get_by_role("button", name="Open A wombat")).to_be_visible()
        page.evaluate("localStorage['spec-debate-outbox-1'] = JSON.stringify({ args: 'A bilby, from a closed tab' })")
        go_to(page, "Privacy")
        press(page, "Delete everything")
        until(lambda: traces() == {"wombat", "quokka", "numbat", "bilby"})
        press(page, "Yes, delete everything")
        expect(page.get_by_text("Everything of yours is deleted")).to_be_visible()
        expect(other_tab.get_by_label("Your spec")).to_be_empty()
        until(lambda: not traces())
