"""Each way in which the server can fail, through the real SDK."""

import pytest

from debate.core.agents import get_agent
from debate.core.progress import problems
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import PM, PM_REPLY
from tests.support.server import free_port

SO_FAR = PM_REPLY[:-30]
NOW = {"retry-after": "0"}


def error(status, message="Scripted failure", **options):
    return Say(status=status, error=("error", message), **options)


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
        (error(429, headers={"retry-after": "3600"}), "rate limit", 1),
        (error(500), "fault of its own", 3),
        (error(529), "overloaded", 3),
        (Say(SO_FAR, ending="overloaded_error"), "overloaded", 1),
        (Say(SO_FAR, ending="cut"), "was cut", 1),
        (Say(SO_FAR, ending="early"), "ended early", 1),
        (Say(SO_FAR, stop_reason="max_tokens"), "length limit", 2),
        (Say(SO_FAR, stop_reason="refusal"), "declined", 1),
        (Say(SO_FAR, stop_reason="model_context_window_exceeded"), "together are too long", 1),
        (Say(SO_FAR, stop_reason="schema_enforcement_failed"), "form that was asked for", 1),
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
