"""Each way in which the server can fail, through the real SDK."""

import json
from dataclasses import replace

import pytest

from debate.backends.claude.prices import PRICES
from debate.core.agents import get_agent
from debate.core.progress import problems
from debate.jobs.request import Request
from debate.service import decide, read, run, update
from tests.support import samples
from tests.support.databases import spent
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import CHAIR, EDITOR, PM, PM_REPLY, SPEC
from tests.support.server import free_port
from tests.support.waiting import until

SO_FAR = PM_REPLY[:-30]
NOW = {"retry-after": "0"}


def error(status, message="Scripted failure", **options):
    return Say(status=status, error=("error", message), **options)


def at_first(model, who, say):
    """The first such request gets `say`, and later ones what was scripted before."""
    model.answer(lambda seen: who in seen.task and model.asked(who)[0] is seen, say)


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr("debate.backends.claude.client._PAUSES", (0, 0))


@pytest.mark.parametrize(
    ("say", "words"),
    [
        (error(400), "rejected the request"),
        (error(400, "Your credit balance is too low"), "out of credit"),
        (error(400, "You have reached your specified API usage limits"), "usage limit"),
        (error(400, "prompt is too long: 1200000 tokens"), "too long for claude-sonnet-5-6"),
        (error(400, "This request must include the anthropic-workspace-id header"), "ANTHROPIC_WORKSPACE_ID"),
        (error(404, "Workspace not found"), "ANTHROPIC_WORKSPACE_ID"),
        (error(401, "invalid key dummy"), "did not accept the host's key"),
        (error(402), "out of credit"),
        (error(403), "no permission"),
        (error(404), "does not know the model claude-sonnet-5-6"),
        (error(413), "too large"),
        (error(429, "Enforced spend limit reached"), "usage limit"),
        (Say(raw="<html>Welcome</html>"), "ANTHROPIC_BASE_URL"),
        (Say(status=307, headers={"location": "/elsewhere"}), "ANTHROPIC_BASE_URL"),
    ],
)
def test_a_lasting_failure_ends_the_round_after_one_call(viewer, model, say, words):
    model.answer(PM, say)
    round_ = play(viewer)
    assert (round_.status, len(model.requests), round_.cost_usd) == ("failed", 1, 0)
    assert words in problems(round_)[0]
    assert "dummy" not in round_.model_dump_json()


@pytest.mark.parametrize(
    ("say", "words", "calls"),
    [
        (error(408), "timed out", 3),
        (error(409), "conflicting", 3),
        (error(429, headers=NOW), "rate limit", 3),
        (error(429, headers={"retry-after": "61"}), "rate limit", 1),
        (Say(ending="overloaded_error"), "overloaded", 3),
        (error(500), "fault of its own", 3),
        (error(529), "overloaded", 3),
        (Say(SO_FAR, ending="overloaded_error"), "overloaded", 1),
        (Say(SO_FAR, ending="cut"), "was cut", 1),
        (Say(SO_FAR, ending="early"), "ended early", 1),
        (Say(SO_FAR, stop_reason="max_tokens"), "length limit", 2),
        (Say(SO_FAR, stop_reason="model_context_window_exceeded"), "together are too long", 1),
        (Say(SO_FAR, stop_reason="schema_enforcement_failed"), "form that was asked for", 2),
        (Say(SO_FAR, stop_reason="something_new"), "unexpected reason", 1),
        (Say(""), "was empty", 1),
    ],
)
def test_a_passing_failure_keeps_the_text_and_lets_the_others_speak(viewer, model, say, words, calls):
    model.answer(PM, say)
    round_ = play(viewer)
    assert (round_.status, round_.turns[0].text, len(model.asked(PM))) == ("partial", say.text, calls)
    assert [turn.status for turn in round_.turns] == ["failed", "done", "done"]
    assert words in problems(round_)[0]


@pytest.mark.parametrize(
    ("say", "limit", "words"),
    [
        (Say(SO_FAR, ending="stall"), "silence_seconds", "stopped responding"),
        (Say(PM_REPLY, hold_at=len(SO_FAR)), "turn_seconds", "took too long"),
    ],
)
def test_neither_silence_nor_endless_pings_hold_a_round_for_ever(visit, model, say, limit, words):
    model.answer(PM, say)
    round_ = play(visit(**{limit: 2}), agents=(get_agent("pm"),))
    assert words in problems(round_)[0]
    assert round_.turns[0].text == SO_FAR


def test_an_unreachable_server_never_falls_back_to_the_checklist(visit):
    round_ = play(visit(base_url=f"http://127.0.0.1:{free_port()}"))
    assert (round_.status, round_.backend, round_.observations) == ("failed", "claude", ())
    assert "could not be reached" in problems(round_)[0]


@pytest.mark.parametrize("ending", ["/v1", "/v1/", "/v1/messages"])
def test_an_address_that_ends_in_v1_is_named_as_the_cause(visit, model, ending):
    assert "remove /v1" in problems(play(visit(base_url=model.url + ending)))[0]


def test_the_workspace_goes_with_the_hosts_key_and_never_with_hers(visit, viewer, model):
    host = visit(workspace_id="wrkspc_1")
    for payer in (host, replace(host, api_key="hers"), viewer):
        play(payer, agents=(get_agent("pm"),))
    assert [seen.headers.get("anthropic-workspace-id") for seen in model.asked(PM)] == ["wrkspc_1", None, None]


def test_the_log_has_an_errors_type_and_code_but_not_its_words(viewer, model, caplog):
    details = {"error_code": "inference_geo_required"}
    model.answer(PM, Say(status=400, error=("invalid_request_error", SPEC, details)))
    play(viewer)
    assert "400, type 'invalid_request_error', code 'inference_geo_required'" in caplog.text
    assert "locker" not in caplog.text.lower()


@pytest.mark.parametrize(
    ("who", "say", "paid"),
    [
        (PM, error(429, headers={"retry-after": "0.01"}), False),
        (PM, Say(ending="overloaded_error"), True),
        (CHAIR, Say('{"verdict": "Well', stop_reason="schema_enforcement_failed"), True),
    ],
)
def test_a_failure_that_passes_is_retried_unchanged_and_what_it_read_is_charged(viewer, model, who, say, paid):
    smooth = play(viewer)
    model.requests.clear()
    at_first(model, who, say)
    round_ = play(viewer)
    first, second = model.asked(who)
    assert (round_.status, problems(round_), round_.delays, first.body) == ("complete", [], {}, second.body)
    assert [turn.text for turn in round_.debate] == [turn.text for turn in smooth.debate]
    assert (round_.cost_usd > smooth.cost_usd) == paid


def test_a_wait_of_a_minute_is_announced_and_can_be_stopped_for_nothing(viewer, model):
    at_first(model, PM, error(429, headers={"retry-after": "60"}))
    round_id = run.start(viewer, Request(SPEC))
    why = until(lambda: read.open_round(viewer, round_id).delays.get("review/pm"))
    assert why.endswith("too many requests (a rate limit). Waiting 60 seconds to try again.")
    run.stop(viewer, round_id)
    until(lambda: not viewer.app.runner.runs(round_id))
    round_ = read.open_round(viewer, round_id)
    assert (round_.status, round_.delays, spent(viewer), len(model.requests)) == ("stopped", {}, 0, 1)
    assert go_on(viewer, round_).status == "complete"


@pytest.mark.parametrize(
    ("text", "category", "paid"),
    [(PM_REPLY, "cyber", True), ("", "cyber", False), ("", None, False), ("", "bio", True), ("", "new", True)],
)
def test_a_refusal_leaves_no_words_or_points_and_is_charged_as_it_is_billed(viewer, model, text, category, paid):
    model.answer(PM, Say(text, stop_reason="refusal", category=category))
    round_ = play(viewer, agents=(get_agent("pm"),))
    assert (round_.status, round_.observations, round_.turns[0].text) == ("failed", (), "")
    assert "declined" in problems(round_)[0] and (spent(viewer) > 0, len(model.requests)) == (paid, 1)


def test_retry_doubles_the_room_after_a_cut_off_and_keeps_it_after_another_failure(viewer, model):
    cut_off = Say("{", stop_reason="max_tokens")
    model.answer(CHAIR, cut_off)
    round_ = play(viewer)
    for say in (cut_off, Say("Not JSON"), samples.chair):
        model.answer(CHAIR, say)
        round_ = go_on(viewer, round_)
    first, *later = (seen.body["max_tokens"] for seen in model.asked(CHAIR))
    assert later == [2 * first, 4 * first, 4 * first, 4 * first] and not round_.unranked


@pytest.mark.parametrize(
    ("who", "ask"),
    [(EDITOR, update.update_spec), ("Why so?", lambda viewer, id_: decide.reply(viewer, id_, "PM-1", "Why so?"))],
)
def test_asking_again_beside_the_round_gets_more_room_after_a_cut_off(viewer, model, who, ask):
    round_id = play(viewer).id
    decide.decide(viewer, round_id, "PM-1", "accept")
    model.answer(who, Say("{", stop_reason="max_tokens"))
    for _ in range(2):
        ask(viewer, round_id)
        read.finished(viewer, round_id)
    first, second = (seen.body["max_tokens"] for seen in model.asked(who))
    assert second == 2 * first


def test_the_estimate_covers_a_prompt_at_two_and_a_half_characters_a_token(viewer, model):
    round_ = play(viewer, SPEC * 20)
    for turn, seen in zip(round_.debate, model.requests, strict=True):
        tokens = (len(seen.text) + len(json.dumps(seen.schema))) / 2.5
        assert turn.estimate.input_usd == pytest.approx(tokens * PRICES[turn.model].cache_write / 1e6, rel=0.02)
