import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from debate.errors import OverLimit, Refused
from debate.jobs.briefs import room_for
from debate.jobs.request import Request
from debate.service import decide, delete, planning, read, run
from debate.store import leases
from tests.support import samples
from tests.support.databases import dump, held_leases, on_both_databases, spent
from tests.support.model import Say
from tests.support.rounds import go_on, hold, play
from tests.support.waiting import until

REQUEST = Request(samples.SPEC)
# Starts ten rounds at once when told to, prints what became of each, and waits for them to end.
REPLICA = """
import os, sys
from concurrent.futures import ThreadPoolExecutor
from debate.errors import OverLimit
from debate.jobs.briefs import room_for
from debate.jobs.request import Request
from debate.service import read, run
from debate.service.app import App, Viewer
from debate.settings import Settings
from tests.support.samples import SPEC

app = App(Settings.read(os.environ))

def start(number):
    viewer = Viewer(app, f"{os.getpid()}-{number}")
    try:
        return viewer, run.start(viewer, Request(SPEC))
    except OverLimit as refusal:
        assert "this month's cap" in str(refusal)

print("ready", flush=True)
sys.stdin.readline()
started = list(filter(None, ThreadPoolExecutor(10).map(start, range(10))))
print(len(started), flush=True)
print(*(read.finished(*pair).status for pair in started))
"""


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_twenty_rounds_from_two_processes_never_pass_a_cap_that_fits_five(viewer, model, environment):
    cap = 5.5 * planning.forecast(viewer, REQUEST).most_usd
    longest = {"output_tokens": room_for(samples.SPEC)}
    first = model.answer(samples.PM, Say(samples.PM_REPLY, hold_at=10, usage=longest))
    model.answer(samples.QA, Say(samples.QA_REPLY, usage=longest))
    model.answer(samples.ENGINEER, Say(samples.ENGINEER_REPLY, usage=longest))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command, variables = [sys.executable, "-c", REPLICA], {**environment, "DEBATE_MONTH_CAP_USD": str(cap)}
    replicas = [subprocess.Popen(command, env=variables, **pipes) for _ in range(2)]
    try:
        assert [replica.stdout.readline() for replica in replicas] == ["ready\n"] * 2
        for replica in replicas:
            print(file=replica.stdin, flush=True)
        assert sum(int(replica.stdout.readline()) for replica in replicas) == 5
        assert spent(viewer) + sum(lease.held_usd for lease in held_leases(viewer)) <= cap
        first.release.set()
        assert [word for replica in replicas for word in replica.stdout.read().split()] == ["complete"] * 5
    finally:
        for replica in replicas:
            replica.kill()
            replica.communicate()
    assert 0.8 * cap < spent(viewer) <= cap
    reviews = len(model.requests) - len(model.asked(samples.CHAIR))  # A chair speaks only if money is left by then.
    assert (reviews, len(dump(viewer)["rounds"]), held_leases(viewer)) == (15, 5, [])


@on_both_databases
@pytest.mark.parametrize("cap", ["round_cap_usd", "month_cap_usd"])
def test_a_review_that_cannot_be_afforded_whole_is_refused_before_it_starts(visit, viewer, model, cap):
    most = planning.forecast(viewer, REQUEST).most_usd
    with pytest.raises(OverLimit, match=f"DEBATE_{cap.upper()}"):
        play(visit(**{cap: most - 0.001}))
    assert (model.requests, read.history(viewer), held_leases(viewer)) == ([], [], [])
    assert play(visit(**{cap: most + 0.001})).status == "complete"
    assert {request.body["max_tokens"] for request in model.requests} == {room_for(samples.SPEC)}


@on_both_databases
def test_the_month_is_charged_what_was_reported_or_estimated_and_deleting_leaves_that(viewer, model):
    usage = {"input_tokens": 1000, "output_tokens": 100, "cache_read_input_tokens": 10_000}
    model.answer(lambda _: True, Say("[NOTHING_FOUND] Checked.", usage=usage))
    assert play(viewer).cost_usd == spent(viewer) == pytest.approx(3 * (0.002 + 0.001 + 0.001))
    hold(model, samples.PM)
    round_id = run.start(viewer, Request(samples.SPEC))
    speaking = until(lambda: [turn for turn in read.open_round(viewer, round_id).speaking if turn.text])[0]
    delete.delete_everything(viewer)
    assert 0.012 + speaking.estimate.input_usd < spent(viewer) < 0.012 + speaking.estimate.most_usd
    assert held_leases(viewer) == []


def test_a_retry_or_a_reply_is_refused_once_the_month_is_spent_and_the_round_is_left_as_it_was(visit, viewer, model):
    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    round_, poor = play(viewer), visit(month_cap_usd=0.05)
    with pytest.raises(OverLimit):
        run.resume(poor, round_.id)
    with pytest.raises(OverLimit):
        decide.reply(poor, round_.id, "PM-1", "Why?")
    assert (read.open_round(viewer, round_.id), len(model.requests)) == (round_, 4)
    assert play(poor, checklist=True).status == "complete"


def test_her_own_key_goes_on_with_a_round_that_the_month_can_no_longer_pay_for(visit, viewer, model):
    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    round_, poor = play(viewer), visit(month_cap_usd=0)
    with pytest.raises(OverLimit, match="Go on with your own key"):
        run.resume(poor, round_.id)
    hosts, paid = len(model.requests), spent(viewer)
    model.answer(samples.QA, samples.QA_REPLY)
    assert go_on(replace(poor, api_key="sk-ant-hers"), round_).status == "complete"
    assert {"sk-ant-hers" in str(seen.headers) for seen in model.requests[hosts:]} == {True}
    assert spent(viewer) == paid and len(model.asked(samples.PM)) == 1


@on_both_databases
@pytest.mark.parametrize(
    ("last", "first", "name"), [("2027-12-31", "2028-01-01", "January"), ("2028-01-31", "2028-02-01", "February")]
)
def test_the_cap_starts_afresh_on_the_day_that_its_refusal_names(visit, viewer, model, monkeypatch, last, first, name):
    def set_clock(moment):
        now = datetime.fromisoformat(moment).replace(tzinfo=UTC)
        monkeypatch.setattr(leases, "datetime", type("Clock", (), {"now": now.astimezone}))

    set_clock(f"{last} 23:59:59")
    capped, held = visit(month_cap_usd=5), hold(model)
    overnight = run.start(capped, Request(samples.SPEC))
    until(lambda: model.asked(samples.QA))
    evening = spent(viewer)
    with viewer.app.database.writing() as connection:
        leases.charge(connection, 5)
    with pytest.raises(OverLimit, match=rf"resets on 1 {name} \(UTC\)"):
        play(capped)
    set_clock(first)
    held.release.set()
    rounds = [read.finished(capped, overnight), play(capped)]
    assert [round_.status for round_ in rounds] == ["complete", "complete"]
    months = {last[:7]: 5 + evening, first[:7]: sum(round_.cost_usd for round_ in rounds) - evening}
    months |= dict(zip((last, first), months.values(), strict=True))
    assert dict(dump(viewer)["months"]) == pytest.approx(months)


def test_a_model_with_no_price_is_refused_until_the_host_gives_one_even_of_nothing(visit, model):
    with pytest.raises(Refused, match="DEBATE_PRICES=mine=2/10"):
        play(visit(model="mine"))
    assert model.requests == []
    free = play(visit(model="mine", prices="mine=0/0", month_cap_usd=0))
    assert (free.status, free.cost_usd) == ("complete", 0)


def test_past_what_a_process_carries_a_round_waits_its_turn_and_the_line_has_an_end(visit, model):
    ana, held = visit(rounds_per_process=1), hold(model, samples.PM, samples.PM_REPLY)
    visitors = [replace(ana, owner=f"visitor {number}") for number in range(4)]
    started = [run.start(visitor, Request(samples.SPEC)) for visitor in visitors]
    with pytest.raises(OverLimit, match="This server"):
        run.start(ana, Request(samples.SPEC))
    until(lambda: model.requests and "waits its turn" in read.open_round(visitors[3], started[3]).delays.get("", ""))
    assert len(model.requests) == 1
    run.stop(visitors[1], started[1])
    held.release.set()
    rounds = [read.finished(*pair) for pair in zip(visitors, started, strict=True)]
    assert [round_.status for round_ in rounds] == ["complete", "stopped", "complete", "complete"]
    assert len(model.asked(samples.PM)) == 3 and not any(round_.delays for round_ in rounds)


@on_both_databases
def test_running_rounds_are_limited_for_a_visitor(visit, model):
    ana, _ = visit(rounds_per_visitor=1), hold(model, samples.PM)
    first = run.start(ana, Request(samples.SPEC))
    with pytest.raises(OverLimit, match="You already have 1 round running"):
        run.start(ana, Request(samples.SPEC))
    run.start(replace(ana, owner="bob"), Request(samples.SPEC))
    run.stop(ana, first)
    run.start(ana, Request(samples.SPEC))
    assert sorted(lease.owner for lease in held_leases(ana)) == ["ana", "bob"]


def test_her_key_pays_for_her_round_is_kept_nowhere_and_is_never_replaced_by_the_hosts(visit, model, caplog):
    key, keyless = "sk-ant-her-own-key", visit(month_cap_usd=0)
    viewer = replace(keyless, api_key=key)
    caplog.set_level("DEBUG")
    model.answer(samples.QA, Say(status=401, error=("authentication_error", f"{key} is not valid")))
    round_ = play(viewer)
    with pytest.raises(Refused, match="Enter it again"):
        run.resume(keyless, round_.id)
    with pytest.raises(Refused, match="Enter it again"):
        decide.reply(keyless, round_.id, "PM-1", "Why?")
    model.answer(samples.QA, samples.QA_REPLY)
    run.resume(viewer, round_.id)
    assert read.finished(viewer, round_.id).status == "complete"
    assert all(key in str(seen.headers) and "dummy" not in str(seen.headers) for seen in model.requests)
    assert key not in f"{dump(viewer)} {caplog.text} {viewer}" and "library books" not in caplog.text
    assert spent(viewer) == 0
