import pytest
from streamlit.runtime.secrets import Secrets
from streamlit.testing.v1 import AppTest
from streamlit.testing.v1.util import patch_config_options

from debate.errors import Refused
from debate.ui.shell import site
from debate.ui.shell.server import hosts_secrets
from tests.support.databases import on_both_databases
from tests.support.server import ROOT


def show_site():
    from debate.ui.shell.site import show_site
    from tests.support.server import ROOT

    show_site(ROOT / "pages")


@on_both_databases
def test_on_community_cloud_the_page_warns_that_sqlite_is_temporary(offline, monkeypatch):
    monkeypatch.setattr("debate.ui.shell.server.start_up", lambda: None)
    monkeypatch.setattr("debate.ui.shell.server.app_for", lambda _: offline.app)
    monkeypatch.setattr(site, "_COMMUNITY_CLOUD_FOLDER", ROOT)
    page = AppTest.from_function(show_site, default_timeout=60)
    page.session_state["browser"] = "laptop"
    warnings = [warning.value for warning in page.run().warning]
    assert page.text_area and any("temporary" in warning for warning in warnings) == offline.app.database.is_sqlite


@pytest.mark.parametrize("text", ["DEBATE_ACCESS_CODE = sesame", '[auth.google]\nDEBATE_ACCESS_CODE = "sesame"'])
def test_a_slip_in_the_secrets_does_not_leave_the_door_open(text, tmp_path, monkeypatch):
    (tmp_path / "secrets.toml").write_text(text)
    monkeypatch.setattr("streamlit.secrets", Secrets())
    with patch_config_options({"secrets.files": [str(tmp_path / "secrets.toml")]}), pytest.raises(Refused) as refusal:
        hosts_secrets()
    assert "The host should" in str(refusal.value) and "sesame" not in str(refusal.value)
