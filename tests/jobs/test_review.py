import csv
import io
from dataclasses import replace

import pytest

from debate.core import progress
from debate.core.agents import Agent, get_agent
from debate.core.standing import standing
from debate.errors import Refused, TooLarge
from debate.exports.csv import csv_bytes, observation_rows
from debate.exports.json import round_json
from debate.jobs import results
from debate.jobs.request import Request, new_round_id
from debate.service import decide, read, run
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import ENGINEER, PM, PM_REPLY, QA, QA_REPLY, SPEC
from tests.support.waiting import until


def test_each_reviewer_hears_all_who_spoke_before(viewer, model):
    round_ = play(viewer)
    pm, qa, engineer, _ = model.requests
    assert "PM-1 [" not in pm.task
    assert "PM-2 [SUGGESTION] minor: Nothing measures the goal" in qa.task
    assert "PM-1 [" in engineer.task
    assert "QA-2 [" in engineer.task
    assert round_.status == "complete"
    assert standing(round_).counts == "1 blocker, 3 major, 1 minor"


def test_every_reviewer_shares_one_cached_prefix(viewer, model):
    play(viewer)
    (prefix,) = {
        (request.body["system"], str(request.blocks[0]), str(request.body["output_config"]))
        for request in model.requests[:3]
    }
    assert "ephemeral" in prefix[1]
    assert SPEC in model.requests[0].blocks[0]["text"]


def test_a_prompt_may_place_the_prior_context_and_hold_other_braces(viewer, model):
    first = Agent(id="a", name="A", role="x", prompt=PM)
    second = Agent(id="b", name="B", role="x", prompt=f"{QA} Keep {{this}} {{0}}. Before: {{prior_context}} End.")
    play(viewer, agents=(first, second))
    task = model.requests[1].task
    assert task.index("Keep {this} {0}. Before:") < task.index("A-1 [") < task.index("End.")
    assert task.count("A-1 [") == 1


def test_a_duplicate_is_one_card_at_the_worse_severity(viewer, model):
    model.answer(QA, "[CONCERN] blocker: No metric\nWhy: Success is unknowable.\nRepeats: PM-2")
    round_ = play(viewer)
    assert round_.observation("QA-1").status == "closed"
    assert list(progress.raised_by(round_, round_.observation("PM-2"))) == ["Product Manager", "QA Engineer"]
    assert round_.observation("PM-2").severity == "blocker"


def test_there_is_no_cap_and_the_plain_form_parses(viewer, model):
    model.answer(PM, "[QUESTION]: Who pays?\n" + "\n".join(f"[QUESTION] minor: Gap {at}" for at in range(40)))
    points = play(viewer).turns[0].observations
    assert (len(points), points[0].title) == (41, "Who pays?")


def test_an_answer_to_a_colleague_goes_on_that_card_and_its_rule_becomes_an_option(viewer, model):
    model.answer(QA, "[AMENDS] PM-2: A share hides the queue.\nOption: Report the waiting time. — Shows the benefit")
    model.answer(ENGINEER, "**[DISAGREES]** PM-2: The lockers report nothing.\n\n[AMENDS] QA-9: Doors can jam.")
    round_ = play(viewer)
    point = round_.observation("PM-2")
    assert [(said.agent_name, said.color, said.verb) for said in point.additions] == [
        ("QA Engineer", "#ef4444", "adds"),
        ("Engineer", "#22c55e", "disagrees"),
    ]
    assert [(option.text, option.by, option.recommended) for option in point.options] == [
        ("Report the share of reservations collected from lockers.", "", True),
        ("Report the waiting time.", "QA Engineer", False),
    ]
    assert "[AMENDS] PM-2: A share hides the queue." in model.asked(ENGINEER)[0].task
    assert [point.title for point in round_.observations[2:]] == ["Doors can jam."]
    assert round_.status == "complete" and "Engineer disagrees: The lockers" in results.as_text(round_)


def test_an_agent_whose_own_tag_is_amends_keeps_it(viewer, model):
    model.answer(QA, "[AMENDS] PM-1 needs a contract change")
    agents = (get_agent("pm"), get_agent("qa").but(tags=("AMENDS",)))
    assert play(viewer, agents=agents).observation("QA-1").tag == "AMENDS"


def test_a_reviewer_that_is_cut_off_keeps_its_whole_points_and_goes_on(viewer, model):
    first, second = QA_REPLY.split("\n\n")
    model.answer(QA, Say(f"{first}\n\n{second[:40]}", stop_reason="max_tokens"))
    model.answer(lambda seen: QA in seen.task and "Your own reply was cut off" in seen.task, second)
    round_ = play(viewer)
    assert (round_.status, [point.id for point in round_.turns[1].observations]) == ("complete", ["QA-1", "QA-2"])
    assert (round_.turns[1].said_before, "QA-1 [" in model.asked(QA)[1].task) == (first, True)
    assert "QA Engineer reached the length limit" in results.as_text(round_)


def test_retry_gives_more_room_to_a_reviewer_that_was_cut_off_before_any_point(viewer, model):
    model.answer(QA, Say("", stop_reason="max_tokens"))
    go_on(viewer, play(viewer))
    first, second = (seen.body["max_tokens"] for seen in model.asked(QA))
    assert second == 2 * first


def test_a_long_spec_gets_more_room_and_a_word_about_its_end(viewer, model):
    play(viewer)
    play(viewer, SPEC * 80)
    short, long = model.asked(PM)
    assert long.body["max_tokens"] > 2 * short.body["max_tokens"]
    assert ["last third" in seen.task for seen in (short, long)] == [False, True]


def test_what_a_reviewer_says_beside_an_all_clear_goes_with_the_result(viewer, model):
    model.answer(lambda _: True, "[NOTHING_FOUND] I skipped the table.")
    round_ = play(viewer)
    assert (round_.status, len(model.requests), round_.unranked) == ("complete", 3, False)
    assert all("I skipped the table." in shown for shown in (results.as_text(round_), results.as_markdown(round_)))
    assert round_json(round_)["turns"][0]["remarks"] == "I skipped the table."


def test_an_unreadable_reply_fails_its_turn_and_keeps_its_text(viewer, model):
    model.answer(QA, "What a lovely spec.")
    round_ = play(viewer)
    assert [turn.status for turn in round_.turns] == ["done", "failed", "done"]
    assert round_.turns[1].text == "What a lovely spec."
    assert standing(round_).headline.startswith("Incomplete")
    assert "QA Engineer could not finish" in results.as_markdown(round_)
    headings, *rows = observation_rows([round_])
    assert {row[headings.index("round_status")] for row in rows} == {"partial"}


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
    data = csv_bytes(observation_rows([read.open_round(viewer, round_.id)]))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert data.startswith(b"\xef\xbb\xbf")
    assert (rows[0]["text"], rows[0]["note"], rows[0]["status"]) == (
        '\'@cmd, "退货"\nsecond line',
        "'=1+1",
        "dismissed",
    )
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
