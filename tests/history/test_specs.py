from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from debate.history import trends
from debate.history.search import Filters
from debate.history.specs import by_person, day
from debate.service import colleague, decide, delete, read, share, update
from debate.service.choices import debate_card
from debate.service.history import history, words_in_text
from debate.store import log
from debate.ui.history.rounds import round_records
from tests.support import finishing, samples
from tests.support.databases import on_both_databases
from tests.support.history import NOTHING, REPAIRED, second_round
from tests.support.jobs import options, prune
from tests.support.rounds import play


def statuses(found):
    return sorted((row.point.id, row.stands) for row in found.points)


def states(viewer):
    return [words for _, words in history(viewer).specs[0].states()]


def dismiss_all(viewer, round_):
    for point in round_.observations:
        decide.decide(viewer, round_.id, point.id, "dismiss")


@on_both_databases
def test_a_point_counts_once_however_many_rounds_carry_it(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "PM-1", "accept")
    decide.decide(viewer, first.id, "QA-2", "dismiss")
    second = second_round(viewer, model, first)
    decide.decide(viewer, second.id, "QA-1", "ask")
    found = history(viewer)

    assert dict(statuses(found)) == {
        "PM-1": "Fixed",
        "PM-2": "To decide",
        "QA-1": "Waiting on Front desk",
        "QA-2": "Dismissed",
        "ENGINEER-1": "To decide",
    }
    (spec,) = found.specs
    assert [(one.id, one.blockers, one.open_blockers) for one in spec.line] == [(first.id, 1, 1), (second.id, 0, 0)]
    assert states(viewer) == ["2 to decide", "Waiting on Front desk since today"]


def test_a_spec_is_ready_only_once_what_she_accepted_is_in_it_and_tested(viewer, model):
    finishing.script(model)
    round_ = play(viewer, samples.SPEC.replace("TBD", "5"))
    dismiss_all(viewer, round_)
    assert states(viewer) == ["Next, test-drive the spec"]
    dismiss_all(viewer, finishing.run_step(viewer, round_, "test drive"))
    assert states(viewer) == ["Ready"]
    decide.decide(viewer, round_.id, "PM-1", "accept", "The reader has 5 days to collect the book.", rewords=True)
    assert states(viewer) == ["1 decision to write in"]
    update.update_spec(viewer, round_.id, own_words_only=True)
    (edit,) = read.finished(viewer, round_.id).applied_edits
    assert states(viewer) == ["The spec has changed since its test drive"]
    finishing.run_step(viewer, round_, "test drive")
    assert states(viewer) == ["Ready"]
    update.change_edit(viewer, round_.id, edit.id, rejected=True)
    assert states(viewer) == ["1 accepted, but not yet fixed"]


def test_only_a_whole_review_by_a_model_makes_a_spec_ready(viewer, model):
    dismiss_all(viewer, play(viewer, checklist=True))
    assert states(viewer) == ["Nothing to decide"]
    model.answer(samples.QA, "Chatter that nobody can read.")
    dismiss_all(viewer, play(viewer))
    assert states(viewer) == ["Incomplete, and can be resumed"]
    prune.script(model)
    play(viewer, job="prune")
    assert states(viewer) == ["A question for you"]
    assert not any(spec.judged for spec in history(viewer).specs)


def test_an_answer_leads_the_list_until_she_has_decided_on_it(viewer):
    asked, other = play(viewer), play(viewer)
    dismiss_all(viewer, asked)
    for round_, point_id, who in ((asked, "QA-1", "Priya"), (asked, "QA-2", "Ben"), (other, "PM-1", "PRIYA")):
        decide.decide(viewer, round_.id, point_id, "ask", who=who)

    def waited_on():
        people = by_person(row for row in history(viewer).points if row.waits)
        return [(person.name, [row.point.id for row in person.rows]) for person in people]

    assert waited_on() == [("Priya", ["QA-1", "PM-1"]), ("Ben", ["QA-2"])]
    colleague.answer(viewer, share.create_link(viewer, asked.id, "Priya"), "QA-1", "At the desk", "Priya Nair")
    decide.decide(viewer, other.id, "PM-2", "dismiss")
    assert states(viewer) == ["Priya Nair answered", "Waiting on Ben since today"]
    assert waited_on() == [("Ben", ["QA-2"]), ("PRIYA", ["PM-1"])]

    decide.decide(viewer, asked.id, "QA-1", "answer", "At the desk")
    assert states(viewer) == ["1 decision to write in", "Waiting on Ben since today"]
    decide.decide(viewer, other.id, "PM-2", "open")
    assert [spec.last.id for spec in history(viewer).specs] == [other.id, asked.id]


def test_a_debate_on_a_card_is_listed_under_its_spec(viewer, model):
    options.script(model)
    first = play(viewer)
    debate = read.finished(viewer, debate_card(viewer, first.id, "PM-1", "debate"))
    second = second_round(viewer, model, first)

    def listed():
        return [(spec.last.id, [one.id for one in spec.debates]) for spec in history(viewer).specs]

    assert listed() == [(second.id, [debate.id])]
    table, counted = round_records(history(viewer), UTC), trends.without_demo(history(viewer))
    assert {row["Spec"] for row in table} == {"Locker pickup"}
    assert [row["Round"] is None for row in table] == [False, True, False]
    assert (counted.specs, len(counted.rounds)) == (1, 3)
    delete.delete_round(viewer, first.id)
    assert listed() == [(second.id, [debate.id])]
    delete.delete_round(viewer, second.id)
    assert listed() == []  # The debate holds the text of its spec, so it goes too.


def test_a_fork_is_one_spec_whose_counts_survive_a_deleted_round(viewer, model):
    first = play(viewer)
    left = second_round(viewer, model, first, qa="[CONCERN] minor: Lockers may be too high\nFix: Keep some low.")
    model.answer(samples.QA, NOTHING)
    third = play(viewer, REPAIRED, after=left.id)
    decide.decide(viewer, third.id, "QA-3", "ask")
    start, *rest = read.entries_since(viewer, left.id, 0)
    twin = start._replace(event=start.event.but(setup=start.event.setup.but(id="twin")))
    with viewer.app.database.writing() as connection:  # Format 1 let a round be followed twice.
        log.add_copy(connection, [twin, *rest])

    (spec,), before = history(viewer).specs, statuses(history(viewer))
    assert [round_.id for round_ in spec.line] == [first.id, read.state(viewer, first.id).spec_rounds[-1]]
    assert len(before) == 7 and before[-2:] == [("QA-3", "Left in round 3"), ("QA-3", "To decide")]
    assert states(viewer) == ["5 to decide"] and not any(row.waits for row in spec.points)
    for gone in (left, first):
        delete.delete_round(viewer, gone.id)
        assert statuses(history(viewer)) == before
    assert [round_.number for round_ in history(viewer).specs[0].line] == [2]


def test_two_specs_that_were_taken_for_one_can_both_be_found(viewer):
    first = play(viewer)
    play(viewer, "# Parcel returns\n\nCouriers collect parcels.", after=first.id)
    (spec,) = history(viewer).specs
    assert spec.names == ["Parcel returns", "Locker pickup"]
    assert [Filters(words_in_text(viewer, word)).in_text(spec).number for word in ("library", "couriers")] == [1, 2]


def test_a_day_is_named_in_her_zone():
    tokyo, now = ZoneInfo("Asia/Tokyo"), datetime.now(UTC)
    assert [day(now - timedelta(days), tokyo) for days in (0, 1)] == ["today", "yesterday"]
    assert day(datetime(2020, 12, 31, 20, tzinfo=UTC), tokyo) == "1 Jan 2021"
