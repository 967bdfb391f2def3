"""The public contract: commands, exit codes, JSON and the Python API."""

import json
import os
import subprocess
import sys

import pytest

import debate.service.app
from debate.cli import main
from tests.support import asking, check, finishing
from tests.support.model import Say
from tests.support.samples import EDITOR, ENGINEER, PM, QA, QA_REPLY, SPEC
from tests.support.server import environment_for


@pytest.fixture
def run(environment, monkeypatch, capsysbinary, tmp_path):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(debate.service.app, "_apps", {})
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spec.md").write_bytes(SPEC.replace("\n", "\r\n").encode())

    def command(*words):
        code = main(words)
        printed = capsysbinary.readouterr()
        return code, printed.out.decode(), printed.err.decode()

    yield command
    for app in debate.service.app._apps.values():
        app.close()


def test_review_decide_revise_and_review_again(run, model):
    code, out, _ = run("review", "spec.md", "--format", "json", "--fail-on", "blocker")
    first = json.loads(out)
    assert (code, first["status"], first["backend"], first["unranked"]) == (1, "complete", "claude", False)
    assert first["cost_usd"] > 0
    assert [(turn["agent_id"], turn["status"]) for turn in first["turns"]][1] == ("qa", "done")
    assert {"id", "agent_id", "tag", "severity", "title", "text", "quotes", "status"} <= set(first["observations"][0])
    assert run("decide", first["id"], "pm-1", "accept", "--note", "Say 5.") == (0, "PM-1 is accepted.\n", "")
    run("decide", first["id"], "QA-1", "ask", "--note", "Dana")
    edit = {"observations": ["PM-1"], "action": "replace", "passage": "3 days", "text": "5 days or 7"}
    model.answer(EDITOR, {"edits": [edit]})
    code, revised, told = run("revise", first["id"])
    assert (code, revised) == (0, first["spec"].replace("3 days", "5 days or 7"))
    assert "\r\n" in revised
    assert "Check 7" in told
    assert run("revise", first["id"])[1] == revised
    assert len(model.asked(EDITOR)) == 1
    code, out, _ = run("review", "spec.md", "--after", first["id"], "--agents", "qa", "--format", "markdown")
    assert "## Waiting on others" in out
    assert "Asked Dana" in out
    assert [load["number"] for load in json.loads(run("history", "--format", "json")[1])] == [2, 1]
    assert first["id"] in run("history")[1]
    assert run("show", first["id"], "--format", "csv")[1].startswith('\ufeff"round"')


def test_an_incomplete_round_exits_3_and_can_be_resumed(run, model):
    model.answer(QA, Say(ending="overloaded_error"))
    code, out, told = run("review", "spec.md", "--format", "json", "--fail-on", "minor")
    assert code == 3
    assert "QA Engineer could not finish" in told
    model.answer(QA, QA_REPLY)
    assert run("resume", json.loads(out)["id"])[0] == 0


def test_a_reply_cannot_drive_the_terminal(run, model):
    model.answer(ENGINEER, "[APPROACH] Clear \x1b[2J the screen")
    assert "Clear [2J the screen" in run("review", "spec.md")[1]


@pytest.mark.parametrize(
    ("words", "settings", "cause"),
    [
        (["review", "absent.md"], {}, "absent.md cannot be read"),
        (["review", "spec.md", "--agents", "pm,zz"], {}, "no reviewer called zz"),
        (["review", "spec.md", "--after", "abc"], {}, "not in your history"),
        (["show", "'; --"], {}, "not in your history"),
        (["review", "spec.md"], {"DEBATE_ROUND_CAP_USD": "lots"}, "DEBATE_ROUND_CAP_USD"),
        (["review", "spec.md"], {"DEBATE_MODEL": "mystery"}, "DEBATE_PRICES=mystery="),
        (["review", "spec.md"], {"DEBATE_AGENTS_FILE": "spec.md"}, "not valid TOML"),
    ],
)
def test_a_refusal_exits_2_and_names_its_cause(run, monkeypatch, model, words, settings, cause):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    code, out, told = run(*words)
    assert (code, out, model.requests) == (2, "", [])
    assert cause in told


def test_the_exit_code_is_true_when_nobody_reads_the_output(database_url):
    environment = environment_for(database_url)
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "debate", "review", "-", "--fail-on", "minor"]
    done = subprocess.run(command, input=SPEC.encode(), env=environment, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.returncode == 1
    assert b"Error" not in done.stderr


PROGRAM = f"""
from debate import Agent, get_agent, get_all_agents, on_accept, register_agent, review
from debate.cli import main

register_agent(Agent(id="qa", name="Tester", role="qa", prompt={QA!r}))
register_agent(Agent(id="ops", name="Operations", role="engineer", color="#123456", prompt={ENGINEER!r}))
assert [agent.id for agent in get_all_agents()] == ["pm", "qa", "engineer", "ops"]
assert (get_agent("qa").name, get_agent("nobody")) == ("Tester", None)
heard = []
on_accept(lambda text, role: heard.append((text, role)))
round_ = review({SPEC!r})
assert (round_.status, round_.turns[-1].agent_id) == ("complete", "ops")
for kind in ("accept", "accept", "open", "accept"):
    main(["decide", round_.id, "QA-2", kind])
assert heard == [("Anyone can keep guessing until a door opens.", "qa")], heard
"""


def test_the_python_api(environment):
    done = subprocess.run([sys.executable, "-c", PROGRAM], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_show_and_decide_import_no_library_or_job_that_they_do_not_use(run, environment):
    round_id = json.loads(run("review", "spec.md", "--format", "json")[1])["id"]
    program = f"""
import sys
from debate.cli import main
assert main(["show", "{round_id}"]) == main(["decide", "{round_id}", "QA-1", "dismiss"]) == 0
unused = ["anthropic", "streamlit", "jinja2", "sqlalchemy.dialects.postgresql", "debate.jobs.draft.job"]
sys.exit(" ".join(sys.modules.keys() & unused) or 0)
"""
    done = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_historys_csv_has_the_rows_of_each_round(run):
    round_id = json.loads(run("review", "spec.md", "--format", "json")[1])["id"]
    assert run("history", "--format", "csv")[1] == run("show", round_id, "--format", "csv")[1]


def test_check_takes_the_pages_secrets_before_the_environment(run, model, tmp_path, monkeypatch):
    check.script(model)
    monkeypatch.setenv("HOME", str(tmp_path))
    (secrets := tmp_path / ".streamlit" / "secrets.toml").parent.mkdir()
    secrets.write_text('ANTHROPIC_API_KEY = "from-secrets"\nANTHROPIC_WORKSPACE_ID = "wrkspc_1"')
    code, out, err = run("check")
    sent = {(seen.headers["authorization"], seen.headers["anthropic-workspace-id"]) for seen in model.requests}
    assert (code, sent) == (0, {("Bearer from-secrets", "wrkspc_1")}) and "FAILED" not in out and str(secrets) in err
    for text, words in [("KEY = from-secrets", "not valid TOML"), ("[auth]\nDEBATE_CHAIR = false", "[section]")]:
        secrets.write_text(text)
        code, _, err = run("check")
        assert code == 2 and words in err and "from-secrets" not in err


def test_a_wait_is_told_once(run, model):
    busy = Say(status=529, headers={"retry-after": "1"})
    model.answer(lambda seen: seen is model.requests[0], busy)
    code, _, err = run("review", "spec.md")
    assert (code, err.count("is overloaded. Waiting 1 second to try again.")) == (0, 1)


def test_a_draft_that_loses_a_fix_opens_its_point_again(run, model):
    first = json.loads(run("review", "spec.md", "--format", "json")[1])
    run("decide", first["id"], "PM-1", "accept")
    edit = {"observations": ["PM-1"], "action": "replace", "passage": "3 days", "text": "5 days"}
    model.answer(EDITOR, {"edits": [edit]})
    run("revise", first["id"])
    _, out, told = run("review", "spec.md", "--after", first["id"], "--format", "json")
    assert "This draft loses the fix for PM-1" in told
    assert {point["id"]: point["status"] for point in json.loads(out)["observations"]}["PM-1"] == "open"


def test_finish_takes_a_file_to_its_clean_copy(run, model):
    finishing.script(model)
    code, out, told = run("finish", "spec.md")
    assert code == 0 and out.startswith("# Locker pickup") and f"{finishing.FEE_RULE} [Assumed]" in out
    assert told.index("will cost about $") < told.index("Assumed (PM-1)") < told.index(finishing.FEE_RULE)


def test_finish_goes_on_by_a_rounds_id(run, model):
    finishing.script(model)
    round_id = json.loads(run("review", "spec.md", "--format", "json")[1])["id"]
    model.answer(finishing.WRITER, Say(status=400))
    code, out, told = run("finish", round_id)
    assert code != 0 and not out and f"spec-debate finish {round_id}" in told
    finishing.script(model)
    code, out, _ = run("finish", round_id, "--format", "json")
    assert (code, json.loads(out)["id"], len(model.asked(finishing.PLAN))) == (0, round_id, 1)
    assert finishing.FEE_RULE in json.dumps(json.loads(out)["clean_copy"])


def test_related_files_reach_the_review_and_ask_answers_from_them(run, model, tmp_path):
    (tmp_path / "policy.md").write_text(asking.POLICY)
    (tmp_path / "terms.md").write_text("A reader is anybody with a card.")
    model.answer(PM, asking.CLASH)
    review = json.loads(
        run("review", "spec.md", "--related", "policy.md", "--related", "terms.md", "--format", "json")[1]
    )
    assert review["observations"][0]["cited"] == [{"document": "policy.md", "quote": asking.RULE}]
    assert all("anybody with a card" in seen.text for seen in model.requests)
    model.answer(asking.ASKED, asking.FOUND)
    code, out, _ = run("ask", review["id"], asking.QUESTION)
    assert code == 0 and f"policy.md: “{asking.RULE}”" in out


def test_ask_changes_the_spec_only_with_keep_and_says_when_it_got_no_answer(run, model):
    round_id = json.loads(run("review", "spec.md", "--format", "json")[1])["id"]
    code, out, told = run("ask", round_id, "Why?")
    assert code and told and not out
    model.answer(asking.ASKED, asking.CHANGES)
    assert "Nothing is changed" in run("ask", round_id, "Say seconds.")[2]
    assert "two seconds" not in run("revise", round_id)[1]
    assert (
        json.loads(run("ask", round_id, "Say seconds.", "--keep", "--format", "json")[1])["suggestions"][0]["fate"]
        == "kept"
    )
    assert "open within two seconds" in run("revise", round_id)[1]
