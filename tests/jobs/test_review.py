import csv
import io
from dataclasses import replace

import pytest

from debate.core import progress
from debate.core.agents import Agent
from debate.errors import Refused, TooLarge
from debate.exports.csv import csv_bytes, observations_frame
from debate.jobs import results
from debate.jobs.request import Request, new_round_id
from debate.service import decide, read, run
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import ENGINEER, PM, PM_REPLY, QA, QA_REPLY, SPEC
from tests.support.waiting import until


def test_each_reviewer_hears_all_who_spoke_before(viewer, model):
    round_ = play(viewer)
    pm, qa, engineer = model.requests
    assert "PM-1 [" not in pm.task
    assert "PM-2 [SUGGESTION] minor: Nothing measures the goal" in qa.task
    assert "PM-1 [" in engineer.task
    assert "QA-2 [" in engineer.task
    assert round_.status == "complete"
    assert round_.observation("ENGINEER-1").builds_on == ("PM-1", "QA-1")
    assert progress.headline(round_) == "1 blocker, 3 major, 1 minor"
    assert [[point.id for point in thread] for thread in progress.threads(round_.observations)] == [
        ["PM-1", "QA-1", "ENGINEER-1"],
        ["QA-2"],
        ["PM-2"],
    ]


def test_every_turn_shares_one_cached_prefix(viewer, model):
    play(viewer)
    (prefix,) = {
        (request.body["system"], str(request.blocks[0]), str(request.body["output_config"]))
        for request in model.requests
    }
    assert "ephemeral" in prefix[1]
    assert SPEC in model.requests[0].blocks[0]["text"]


def test_a_prompt_may_place_the_prior_context_and_hold_other_braces(viewer, model):
    first = Agent(id="a", name="A", role="x", prompt=PM)
    second = Agent(id="b", name="B", role="x", prompt=f"{QA} Keep {{this}} {{0}}. Before: {{prior_context}} End.")
    round_ = play(viewer, agents=(first, second))
    task = model.requests[1].task
    assert task.index("Keep {this} {0}. Before:") < task.index("A-1 [") < task.index("End.")
    assert task.count("A-1 [") == 1
    assert not round_.observation("A-1").known_tag


def test_a_duplicate_is_one_card_at_the_worse_severity(viewer, model):
    model.answer(QA, "[CONCERN] blocker: No metric\nWhy: Success is unknowable.\nRepeats: PM-2\nBuilds on: PM-9")
    round_ = play(viewer)
    assert (round_.observation("QA-1").status, round_.observation("QA-1").builds_on) == ("closed", ())
    assert list(progress.raised_by(round_, round_.observation("PM-2"))) == ["Product Manager", "QA Engineer"]
    assert round_.observation("PM-2").severity == "blocker"


def test_lesser_points_are_marked_but_a_blocker_never_is(viewer, model):
    model.answer(PM, "[QUESTION] One\n[MORE]\n[QUESTION] minor: Two\n[QUESTION] blocker: Three\n[QUESTION] One")
    assert [point.lesser for point in play(viewer).turns[0].observations] == [False, True, False]


def test_an_unreadable_reply_fails_its_turn_and_keeps_its_text(viewer, model):
    model.answer(QA, "What a lovely spec.")
    round_ = play(viewer)
    assert [turn.status for turn in round_.turns] == ["done", "failed", "done"]
    assert round_.turns[1].text == "What a lovely spec."
    assert progress.headline(round_).startswith("Incomplete")
    assert "QA Engineer could not finish" in results.as_markdown(round_)
    assert set(observations_frame([round_]).round_status) == {"partial"}


def test_retry_redoes_only_the_failed_turn_and_keeps_decisions_on_it(viewer, model):
    model.answer(QA, Say(QA_REPLY[:-30], ending="cut"))
    round_ = play(viewer)
    decide.decide(viewer, round_.id, "QA-1", "dismiss")
    model.answer(QA, QA_REPLY)
    run.resume(viewer, round_.id)
    round_ = read.finished(viewer, round_.id)
    assert [len(model.asked(who)) for who in (PM, QA, ENGINEER)] == [1, 2, 1]
    assert round_.status == "complete"
    assert [(point.id, point.status) for point in round_.observations if point.agent_id == "qa"] == [
        ("QA-1", "dismissed"),
        ("QA-2", "open"),
    ]


def test_stop_closes_the_connection_and_keeps_the_text(viewer, model):
    model.answer(PM, Say(PM_REPLY, hold_at=len(PM_REPLY) - 30))
    round_id = run.start(viewer, Request(SPEC))
    until(lambda: any(turn.text == PM_REPLY[:-30] for turn in read.open_round(viewer, round_id).turns))
    run.stop(viewer, round_id)
    assert model.requests[0].hung_up.wait(10)
    round_ = read.finished(viewer, round_id)
    assert (round_.status, round_.turns[0].text, len(model.requests)) == ("stopped", PM_REPLY[:-30], 1)
    assert [point.id for point in round_.observations] == ["PM-1"]
    assert round_.cost_usd > 0


def test_one_request_sent_twice_is_one_round_and_a_new_round_stops_it(viewer, model):
    model.answer(PM, Say(PM_REPLY, hold_at=10))
    request = Request(SPEC)
    assert run.start(viewer, request) == run.start(viewer, request)
    until(lambda: model.requests)
    run.start(viewer, replace(request, id=new_round_id(), after=request.id))
    assert [summary.status for summary in read.history(viewer)] == ["running", "stopped"]


def test_a_blank_or_huge_spec_is_refused_before_anything_is_sent(viewer, model):
    with pytest.raises(Refused, match="empty"):
        play(viewer, " \n\ufeff")
    with pytest.raises(TooLarge, match="500,000"):
        play(viewer, "x" * 500_001)
    assert (model.requests, read.history(viewer)) == ([], [])


def test_characters_that_no_database_takes_lose_nothing_else(viewer, model):
    model.answer(PM, "[QUESTION] Odd \x00 and \ud800 text")
    round_ = play(viewer, "# A\x00B \udc00\n\nC")
    assert (round_.title, round_.observations[0].title) == ("A\ufffdB \ufffd", "Odd \ufffd and \ufffd text")


def test_with_no_key_the_checklist_serves_under_its_own_name(offline, model):
    round_ = play(offline)
    assert (round_.backend, round_.status, round_.cost_usd, model.requests) == ("checklist", "complete", 0, [])
    assert any("TBD" in quote for point in round_.observations for quote in point.quotes)
    assert all(point.rule and point.source == "Checklist (no AI)" for point in round_.observations)


def test_the_csv_opens_in_any_script_and_runs_no_formula(viewer, model):
    model.answer(PM, '[QUESTION] major: =SUM(A1)\nWhy: @cmd, "退货"\nsecond line\nFix: +1')
    round_ = play(viewer, "-2+3\n" + SPEC.replace("# ", ""))
    decide.decide(viewer, round_.id, "PM-1", "dismiss", "=1+1")
    data = csv_bytes(observations_frame([read.open_round(viewer, round_.id)]))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert (rows[0]["text"], rows[0]["note"], rows[0]["status"]) == (
        '\'@cmd, "退货"\nsecond line',
        "'=1+1",
        "dismissed",
    )
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
