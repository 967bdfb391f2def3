import time

import pytest
from streamlit import config
from streamlit.runtime.secrets import Secrets
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.util import patch_config_options

from debate.errors import Refused
from debate.service import examples, run
from debate.ui.shell import network, release
from debate.ui.shell.server import hosts_secrets
from tests.support.databases import on_both_databases
from tests.support.rounds import play
from tests.support.server import ROOT


def show_site():
    from debate.ui.shell.site import show_site
    from tests.support.server import ROOT

    show_site(ROOT / "pages")


@pytest.fixture(autouse=True)
def patchable_options(monkeypatch):
    monkeypatch.setattr("streamlit.get_option", lambda name: config.get_option(name))


@pytest.fixture
def first_screen(monkeypatch):
    def show(viewer):
        monkeypatch.setattr("debate.ui.shell.server.start_up", lambda: None)
        monkeypatch.setattr("debate.ui.shell.server.app_for", lambda _: viewer.app)
        page = AppTest.from_function(show_site, default_timeout=60)
        page.session_state["browser"] = "laptop"
        return page.run()

    return show


@on_both_databases
@pytest.mark.parametrize("throwaway", [False, True])
def test_community_cloud_takes_real_specs_only_where_they_last_or_the_host_has_said_so(
    visit, first_screen, monkeypatch, throwaway
):
    monkeypatch.setattr("debate.settings.COMMUNITY_CLOUD_FOLDER", ROOT)
    viewer = visit(throwaway=throwaway)
    page, temporary = first_screen(viewer), viewer.app.database.is_sqlite
    assert "Try the demo" in [button.label for button in page.button]
    assert any("temporary" in warning.value for warning in page.warning) == (temporary and throwaway)
    if temporary and not throwaway:
        assert not page.text_area and "THROWAWAY" in page.info[0].value
        with pytest.raises(Refused, match="Only the demo"):
            play(viewer, checklist=True)
        assert run.start(viewer, examples.demo_request())
    else:
        assert page.text_area and play(viewer).status == "complete"


def test_code_that_changes_under_the_process_asks_for_a_reboot(offline, first_screen, monkeypatch, tmp_path):
    monkeypatch.setattr(release, "PACKAGE", tmp_path)
    monkeypatch.setattr(release, "_loaded", {})
    (tmp_path / "old.py").touch()
    release.remember_release()
    assert first_screen(offline).text_area
    (tmp_path / "new.py").touch()
    page = first_screen(offline)
    assert not page.text_area and "Reboot" in page.warning[0].value


@pytest.mark.parametrize(
    ("options", "headers", "reachable"),
    [
        ({"server.address": "localhost"}, {"Host": "localhost:8501"}, False),
        ({"server.address": "::1"}, {"Host": "[::1]:8501"}, False),
        ({"server.address": "0.0.0.0"}, {"Host": "localhost:8501"}, True),
        ({"server.address": None}, {"Host": "localhost:8501"}, True),
        ({"server.address": "localhost"}, {"Host": "specs.example.com"}, True),
        ({"server.address": "localhost"}, {"Host": "localhost", "X-Forwarded-For": "192.0.2.1"}, True),
        ({"server.address": "localhost", "server.allowedHosts": ["specs.example.com"]}, {"Host": "localhost"}, True),
    ],
)
def test_only_a_direct_visit_on_loopback_counts_as_the_hosts_own(options, headers, reachable):
    with patch_config_options(options):
        assert network.others_can_reach(headers) == reachable


@pytest.mark.parametrize("text", ["DEBATE_ACCESS_CODE = sesame", '[auth.google]\nDEBATE_ACCESS_CODE = "sesame"'])
def test_a_slip_in_the_secrets_does_not_leave_the_door_open(text, tmp_path, monkeypatch):
    (tmp_path / "secrets.toml").write_text(text)
    monkeypatch.setattr("streamlit.secrets", Secrets())
    time.sleep(1)  # They are read once a second.
    with patch_config_options({"secrets.files": [str(tmp_path / "secrets.toml")]}), pytest.raises(Refused) as refusal:
        hosts_secrets()
    assert "The host should" in str(refusal.value) and "sesame" not in str(refusal.value)
