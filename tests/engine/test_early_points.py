"""Points that are recorded while their turn still speaks."""

from debate.jobs.request import Request
from debate.service import decide, read, run
from tests.support.api import PATH, events_in
from tests.support.model import Say
from tests.support.samples import PM, PM_REPLY, SPEC
from tests.support.waiting import until

IN_SECOND_POINT = PM_REPLY.index("Why: Nobody")


def speaking(viewer, model, **ending):
    """A round that is held in its second point, once the first is recorded."""
    held = model.answer(PM, Say(PM_REPLY, hold_at=IN_SECOND_POINT, **ending))
    round_id = run.start(viewer, Request(SPEC))
    until(lambda: read.open_round(viewer, round_id).observations)
    return held, read.open_round(viewer, round_id)


def test_a_whole_point_can_be_decided_at_once_and_is_recorded_once(viewer, model):
    held, early = speaking(viewer, model)
    (point,) = early.observations
    assert (early.turns[0].status, point.id, len(point.options)) == ("speaking", "PM-1", 2)
    decide.decide(viewer, early.id, "PM-1", "accept")
    held.release.set()
    round_ = read.finished(viewer, early.id)
    assert [point.id for point in round_.observations] == ["PM-1", "PM-2", "QA-1", "QA-2", "ENGINEER-1"]
    assert [point.id for point in round_.turns[0].observations] == ["PM-1", "PM-2"]
    assert round_.observation("PM-1").status == "accepted"
    assert point.source == round_.observation("PM-2").source == round_.turns[0].model != ""


def test_a_refusal_withdraws_the_points_that_came_before_it(viewer, model):
    held, early = speaking(viewer, model, stop_reason="refusal")
    held.release.set()
    round_ = read.finished(viewer, early.id)
    assert [(point.id, point.closed) for point in round_.observations if point.agent_id == "pm"] == [
        ("PM-1", "withdrawn")
    ]


def test_the_api_lists_them_all_when_the_turn_ends(open_api, model):
    held, client = model.answer(PM, Say(PM_REPLY, hold_at=IN_SECOND_POINT)), open_api()
    with client.stream("POST", PATH, json={"context": SPEC}) as response:
        events = events_in(response.iter_lines())
        url = f"{PATH}/{next(events)['roundId']}"
        until(lambda: client.get(url).json()["observations"])
        held.release.set()
        done = [event for event in events if event["type"] == "agent-done"]
    assert [point["id"] for point in done[0]["observations"]] == ["PM-1", "PM-2"]
