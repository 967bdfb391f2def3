from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import event

from debate.history import trends
from debate.history.search import Filters, Row
from debate.service import decide, delete, read
from debate.service.app import Viewer
from debate.service.history import history, in_full
from debate.store import log
from tests.support import samples
from tests.support.databases import on_both_databases
from tests.support.rounds import play

NOTHING = "[NOTHING_FOUND] I read it all."
REPAIRED = samples.SPEC.replace("has 3 days", "has 5 days")
FIXED = '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days to collect the book."\n\n' + NOTHING


def second_round(viewer, model, first, qa=NOTHING):
    for who, reply in {samples.PM: FIXED, samples.QA: qa, samples.ENGINEER: NOTHING}.items():
        model.answer(who, reply)
    return play(viewer, REPAIRED, after=first.id)


def statuses(found):
    return sorted((row.point.id, row.point.status) for row in found.observations)


@on_both_databases
def test_an_observation_counts_once_however_many_rounds_carry_it(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "PM-1", "accept")
    decide.decide(viewer, first.id, "QA-2", "dismiss")
    second = second_round(viewer, model, first)
    decide.decide(viewer, second.id, "QA-1", "ask")
    found = history(viewer)

    assert dict(statuses(found)) == {
        "PM-1": "fixed",
        "PM-2": "open",
        "QA-1": "waiting",
        "QA-2": "dismissed",
        "ENGINEER-1": "open",
    }
    assert [(spec.number, spec.blockers, spec.open_blockers) for spec in found.specs[first.id]] == [
        (2, 0, 0),
        (1, 1, 1),
    ]
    assert trends.tallies(found.observations) == [
        ("Product Manager", 1, 0, 1),
        ("Engineer", 0, 0, 1),
        ("QA Engineer", 0, 1, 1),
    ]
    assert trends.gaps(found.observations) == [
        (tag, 1, 1) for tag in ("DEPENDENCY", "ERROR_STATE", "REQUIREMENT", "SUGGESTION")
    ]
    assert [(task.round.id, task.what) for task in trends.waiting_on_her(found)] == [
        (second.id, "2 observations to decide")
    ]
    assert [(row.point.id, row.point.who) for row in trends.waiting_on_others(found)] == [("QA-1", "Front desk")]


def test_an_accepted_point_waits_on_her_until_it_is_written_or_fixed(viewer, model):
    first = play(viewer)
    for point in first.observations:
        decide.decide(viewer, first.id, point.id, "accept" if point.agent_id == "pm" else "dismiss")
    assert [task.what for task in trends.waiting_on_her(history(viewer))] == ["2 decisions to write into the spec"]
    second_round(viewer, model, first)
    assert [task.what for task in trends.waiting_on_her(history(viewer))] == ["1 decision to write into the spec"]


def test_counts_survive_a_fork_and_a_deleted_round(viewer, model):
    first = play(viewer)
    left = second_round(viewer, model, first, qa="[CONCERN] minor: Lockers may be too high\nFix: Keep some low.")
    model.answer(samples.QA, NOTHING)
    play(viewer, REPAIRED, after=left.id)
    start, *rest = read.entries_since(viewer, left.id, 0)
    twin = start._replace(event=start.event.but(setup=start.event.setup.but(id="twin")))
    with viewer.app.database.writing() as connection:  # Format 1 let a round be followed twice.
        log.add_copy(connection, viewer.owner, [twin, *rest])
    before = statuses(history(viewer))
    assert [name for name, _ in before] == ["ENGINEER-1", "PM-1", "PM-2", "QA-1", "QA-2", "QA-3", "QA-3"]
    for gone in (left, first):
        delete.delete_round(viewer, gone.id)
        assert statuses(history(viewer)) == before


def test_filters_narrow_the_rounds_and_what_is_exported(viewer, model):
    lockers = play(viewer)
    model.answer(samples.QA, "Chatter that nobody can read.")
    parcels = play(viewer, title="Parcel Étagère")
    whole = history(viewer)

    def exported(**filters):
        found = replace(whole, filters=Filters(**filters))
        rounds = {
            round_.id: [point.id for point in round_.observations] for round_ in in_full(viewer, found.observations)
        }
        assert list(rounds) == [round_.id for round_ in found.rounds if round_.id in rounds]
        return rounds

    assert exported(search="ÉTAGÈRE parcel") == {parcels.id: ["PM-1", "PM-2", "ENGINEER-1"]}
    assert exported(search="wrong codes") == {lockers.id: ["QA-2"]}
    assert exported(reviewers=["QA Engineer"]) == {lockers.id: ["QA-1", "QA-2"]}
    assert list(exported(statuses=["partial"])) == [parcels.id]
    assert exported(jobs=["panel"]) == exported(search=".*") == {}
    assert (
        trends.waiting_on_her(whole)[0].what == "Incomplete, and can be resumed · 3 observations to decide (1 blocker)"
    )


def test_days_and_costs_are_in_her_zone(viewer):
    play(viewer)
    (stored,), tokyo = history(viewer).rounds, ZoneInfo("Asia/Tokyo")
    late, soon, spring = (
        stored.but(created=datetime(2026, month, day, 20, tzinfo=UTC), cost_usd=1.5)
        for month, day in [(1, 31), (2, 2), (4, 1)]
    )
    first_of_february = Filters(first_day=date(2026, 2, 1), last_day=date(2026, 2, 1))
    assert not first_of_february.keeps_round(late)
    assert replace(first_of_february, zone=tokyo).keeps_round(late)
    assert trends.costs([late, soon], tokyo) == {"1 Feb": 1.5, "2 Feb": 0, "3 Feb": 1.5}
    assert trends.costs([late, soon, spring], tokyo) == {"Feb 2026": 3, "Mar 2026": 0, "Apr 2026": 1.5}


@on_both_databases
def test_what_is_known_is_read_again_after_any_change(viewer):
    round_ = play(viewer)
    known = history(viewer)
    assert history(viewer, known) is known
    assert history(Viewer(viewer.app, "ben"), known).rounds == []
    decide.decide(viewer, round_.id, "PM-1", "accept")
    assert history(viewer, known).rounds[0].accepted == 1
    delete.delete_round(viewer, round_.id)
    assert history(viewer, known).rounds == []


def test_history_reads_no_logs_and_nobody_elses_rounds(viewer):
    play(viewer)
    statements = []
    event.listen(viewer.app.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    (hers,) = history(viewer).rounds
    assert statements and not any("events" in statement for statement in statements)
    stranger = Viewer(viewer.app, "ben")
    assert history(stranger).rounds == list(in_full(stranger, [Row(hers, hers.points[0])])) == []
