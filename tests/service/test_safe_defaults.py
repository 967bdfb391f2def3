from dataclasses import replace

import pytest

from debate.core.turns import Estimate
from debate.errors import OverLimit, Refused
from debate.jobs.request import Request
from debate.service import read, run
from tests.support import samples
from tests.support.databases import on_both_databases, spent
from tests.support.model import Say
from tests.support.rounds import go_on, hold, play
from tests.support.waiting import until


def test_a_stranger_gets_the_checklist_or_her_own_key_but_never_the_hosts(viewer, model):
    model.answer(samples.QA, Say(ending="cut"))
    failed, stranger = play(viewer), replace(viewer, stranger=True)
    model.requests.clear()
    assert play(stranger).backend == "checklist"
    with pytest.raises(Refused, match="DEBATE_ACCESS_CODE"):
        go_on(stranger, failed)
    assert not model.requests
    play(replace(stranger, api_key="hers"))
    assert {request.headers["authorization"] for request in model.requests} == {"Bearer hers"}


@on_both_databases
def test_an_open_link_has_a_cap_for_each_day(visit, model):
    stranger = replace(visit(open_to_anyone=True, day_cap_usd=1), stranger=True)
    model.answer(samples.PM, Say(samples.PM_REPLY, usage={"output_tokens": 9000}))
    with pytest.raises(OverLimit, match=r"today's cap.*DEBATE_DAY_CAP_USD"):
        for _ in range(12):
            assert play(stranger).backend == "claude"
    assert 0.3 < spent(stranger) <= 1
    assert play(replace(stranger, api_key="hers")).status == "complete"


@pytest.mark.parametrize("change", [{"month_cap_usd": 0}, {"round_cap_usd": 0}, {"api_key": "new"}])
def test_a_running_round_meets_changed_settings_at_its_next_turn(viewer, model, change):
    held, round_id = hold(model), run.start(viewer, Request(samples.SPEC))
    until(lambda: model.asked(samples.QA))
    viewer.app.configure(viewer.app.settings.model_copy(update=change))
    held.release.set()
    read.finished(viewer, round_id)
    keys = [request.headers["authorization"] for request in model.asked(samples.ENGINEER)]
    assert keys == (["Bearer new"] if "api_key" in change else [])


def test_a_reply_with_more_room_has_more_time(visit, model):
    model.answer(samples.PM, Say(samples.PM_REPLY, piece=100, pause=0.2))
    long_spec = samples.SPEC + "A reader borrows a book. " * 1200
    ends = [play(visit(turn_seconds=0.8), spec).turns[0].status for spec in (samples.SPEC, long_spec)]
    assert ends == ["failed", "done"]


def test_a_cut_turn_is_charged_for_the_time_that_it_may_have_thought():
    estimate = Estimate(input_usd=1, usd_per_output_token=0.001, max_tokens=20_000)
    assert [estimate.cut_short_usd("", seconds) for seconds in (1, 100, 3600)] == [2, 9, 21]
