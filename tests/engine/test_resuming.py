import pytest

from debate.core.events import TurnEnded
from debate.core.fold import fold
from debate.service import read, run
from tests.support import samples
from tests.support.databases import held_leases
from tests.support.jobs.panel import contest, rebut
from tests.support.rounds import crashed_after, play


def outcome(round_):
    points = sorted(
        (point.id, point.title, point.severity, point.status, point.quotes) for point in round_.observations
    )
    return round_.status, round_.verdict, {(turn.agent_id, turn.text) for turn in round_.turns}, points


@pytest.mark.parametrize(
    ("database_url", "job"),
    [("sqlite", "review"), ("postgresql", "review"), ("sqlite", "panel")],
    indirect=["database_url"],
)
def test_a_log_cut_after_any_event_resumes_to_the_same_outcome_and_repeats_no_finished_turn(viewer, model, job):
    if job == "panel":
        contest(model, merges={"PM-1": "QA-1"})
        rebut(model, samples.QA, "concedes", "A")
    whole = play(viewer, job=job)
    entries, calls = read.entries_since(viewer, whole.id, 0), len(model.requests)
    assert whole.status == "complete" and calls == len(whole.debate) >= 3
    for cut in range(1, len(entries) + 1):
        model.requests.clear()
        round_id = crashed_after(viewer, entries[:cut])
        assert read.open_round(viewer, round_id).status == ("interrupted" if entries[cut:] else "complete")
        run.resume(viewer, round_id)
        assert outcome(read.finished(viewer, round_id)) == outcome(whole), cut
        finished = {turn.key for turn in fold(entries[:cut]).debate if turn.done}
        later = [entry.event for entry in read.entries_since(viewer, round_id, cut)]
        assert not finished & {event.key for event in later if isinstance(event, TurnEnded)}, cut
        assert len(model.requests) == calls - len(finished), cut
    assert held_leases(viewer) == []
