import json

import pytest

from debate.core.situations import situations
from debate.core.standing import standing
from debate.errors import Refused
from debate.exports.clean_copy import ASSUMED, assumptions, for_engineers, own_document
from debate.exports.csv import observation_rows
from debate.exports.hand_off import decisions_page, for_a_coding_agent
from debate.exports.tickets import TRACKERS, tickets_csv
from debate.service import chatbot, decide, finish, read, run
from tests.support import finishing
from tests.support.chatbot import REPLY
from tests.support.finishing import (
    CHECKER,
    DOOR_RULE,
    FEE,
    FEE_RULE,
    KEYS,
    KEYS_RULE,
    OTHER_FEE_RULE,
    PLAN,
    TESTS,
    WRITER,
    point,
    run_step,
)
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.waiting import until


def csv_row(round_, title):
    headings, *rows = observation_rows([round_])
    return next(dict(zip(headings, row, strict=True)) for row in rows if title in row)


def test_what_was_hers_is_assumed_in_both_documents_gravest_first(finished):
    assert [one.id for one in assumptions(finished)] == ["PM-1", point(finished, FEE).id, point(finished, KEYS).id]
    for document in (own_document(finished), for_engineers(finished)):
        for rule in ("Readers have 5 days to collect a book.", FEE_RULE, KEYS_RULE):
            assert rule + ASSUMED in document
        assert DOOR_RULE in document and DOOR_RULE + ASSUMED not in document
    assert "Assumed" not in finished.current_text and csv_row(finished, FEE)["assumed"] == "yes"
    assert finished.copy_is_current and finished.drive.text == finished.current_text


def test_a_pure_question_stays_open(finished):
    assert finished.observation("QA-1").status == "open"
    assert "How should a reader get a code again?" in for_engineers(finished).partition("## Open questions")[2]


def test_confirming_clears_the_marks_and_needs_no_model(viewer, model, finished):
    model.requests.clear()
    decide.decide(viewer, finished.id, "PM-1", "accept")
    assert "2 assumptions need your confirmation" in standing(read.open_round(viewer, finished.id)).obstacles
    finish.confirm(viewer, finished.id, [one.id for one in assumptions(finished)])
    done = read.open_round(viewer, finished.id)
    assert "Assumed" not in own_document(done) + for_a_coding_agent(done) + decisions_page(done)
    assert done.copy_is_current and done.current_text == finished.current_text and not model.requests


@pytest.mark.parametrize(("kind", "text"), [("answer", "Readers get a week."), ("dismiss", ""), ("ask", "")])
def test_it_never_overrides_her(viewer, reviewed, kind, text):
    hers = decide.decide(viewer, reviewed.id, "PM-1", kind, text)
    done = run_step(viewer, reviewed)
    assert done.observation("PM-1").decisions == hers.decisions and not done.observation("PM-1").assumed
    assert text in done.current_text and "Readers have 5 days" not in done.current_text


def test_an_assumption_that_she_took_back_is_not_taken_again(viewer, finished):
    decide.decide(viewer, finished.id, point(finished, FEE).id, "open")
    done = run_step(viewer, finished)
    assert point(done, FEE).status == "open" and FEE_RULE not in done.current_text + done.clean_copy.text


def test_changing_an_assumption_changes_every_document(viewer, finished):
    decide.decide(viewer, finished.id, point(finished, FEE).id, "accept", OTHER_FEE_RULE)
    done = run_step(viewer, finished, "hand-off")
    documents = [own_document(done), for_engineers(done), for_a_coding_agent(done), csv_row(done, FEE)["note"]]
    documents += [tickets_csv(tracker, done).decode() for tracker in TRACKERS]
    documents.append(" ".join(one.sentence for one in situations(done)))
    for document in documents:
        assert OTHER_FEE_RULE in document and FEE_RULE not in document and OTHER_FEE_RULE + ASSUMED not in document
    assert done.copy_is_current and not csv_row(done, FEE)["assumed"]
    assert f"- {OTHER_FEE_RULE}\n  - Not chosen: {FEE_RULE}" in decisions_page(done)


@pytest.mark.parametrize("held", [f"{TESTS} S2", WRITER, CHECKER])
def test_resuming_pays_for_no_finished_turn_twice(viewer, model, reviewed, held):
    model.answer(held, Say("{ }", hold_at=1))
    finish.start(viewer, reviewed.id, "finish")
    until(lambda: model.asked(held) and len(read.open_round(viewer, reviewed.id).speaking) == 1)
    run.stop(viewer, reviewed.id)
    stopped = read.finished(viewer, reviewed.id)
    assert stopped.requests["finish"].status == "stopped"
    finishing.script(model)
    done = run_step(viewer, reviewed)
    assert all(done.turn(turn.key) == turn for turn in stopped.asides if turn.done)
    assert [len(model.asked(words)) for words in (PLAN, f"{TESTS} S1")] == [1, 1]
    assert len(model.asked(WRITER)) == (2 if held == WRITER else 1)
    assert done.copy_is_current and len(done.drive.tests) == 6 and done.current_text.count(FEE_RULE) == 1
    model.requests.clear()
    assert run_step(viewer, done).cost_usd == done.cost_usd and not model.requests


def test_a_cap_in_the_middle_keeps_what_was_done(viewer, visit, model, reviewed):
    model.answer(PLAN, Say(json.dumps(finishing.STORIES), usage={"output_tokens": 1_000_000}))
    capped = run_step(viewer, reviewed)
    assert capped.requests["finish"].status != "complete" and "$" in capped.requests["finish"].problem
    assert capped.drive.stories and capped.status == "complete" and not model.asked(TESTS)
    done = run_step(visit(round_cap_usd=200, month_cap_usd=200), reviewed)
    assert done.copy_is_current and len(model.asked(PLAN)) == 1


def test_the_forecast_is_nothing_once_the_hand_off_is_current(viewer, reviewed):
    assert finish.forecast(viewer, reviewed, "finish") > finish.forecast(viewer, reviewed, "test drive") > 0
    assert finish.forecast(viewer, run_step(viewer, reviewed), "hand-off") == 0


def test_all_of_it_works_by_pasted_replies(offline, model):
    round_ = play(offline, stand_in="chatbot")
    chatbot.take_review(offline, round_.id, REPLY)
    round_ = run_step(offline, read.finished(offline, round_.id))
    for _ in range(7):
        if wanted := round_.paste_wanted:
            with pytest.raises(Refused):
                finish.take_paste(offline, round_.id, wanted.key, wanted.prompt)
            said = finishing.reply(wanted.prompt)
            text = f"```markdown\n{said}\n```" if isinstance(said, str) else f"Sure!\n```json\n{json.dumps(said)}\n```"
            finish.take_paste(offline, round_.id, wanted.key, text)
        else:
            chatbot.take_edits(offline, round_.id, json.dumps(finishing.reply(chatbot.edit_prompt(offline, round_.id))))
        finish.go_on(offline, round_.id)
        round_ = read.finished(offline, round_.id)
    assert round_.requests["finish"].status == "complete" and round_.copy_is_current
    assert FEE_RULE + ASSUMED in for_engineers(round_) and "```" not in for_engineers(round_)
    assert [story.size for story in round_.drive.stories] == ["L", "S"] and len(round_.drive.tests) == 6
    assert (round_.cost_usd, model.requests) == (0, [])
    with pytest.raises(Refused, match="no longer needed"):
        finish.take_paste(offline, round_.id, "drive/plan", "{}")
