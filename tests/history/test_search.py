from dataclasses import replace
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import event

from debate.core.sources import SOURCES
from debate.exports.csv import cell_rows, observation_rows
from debate.history import trends
from debate.history.search import Filters
from debate.history.specs import Row
from debate.service import colleague, decide, delete, examples, read, run, share, update
from debate.service.app import Viewer
from debate.service.history import history, in_full, words_in_text
from debate.ui.history.rounds import round_records
from tests.support import samples
from tests.support.databases import on_both_databases
from tests.support.history import second_round, stored_as
from tests.support.rounds import play


def search(viewer, words="", **filters):
    return history(viewer).narrowed(Filters(words_in_text(viewer, words), **filters))


@on_both_databases
def test_search_reads_the_current_text_and_takes_her_words_literally(viewer):
    round_ = play(viewer, title="Étagère")
    play(viewer, samples.SPEC.replace("library", "school"))
    update.type_in(viewer, round_.id, samples.SPEC, samples.SPEC.replace("library", "50% STRASSE"))
    for words in ("straße", "50%", "ÉTAGÈRE strasse"):
        assert [spec.last.id for spec in search(viewer, words).specs] == [round_.id]
    for words in ("library", "strasse school", "5%%", "str_sse", ".*", "\x00"):
        assert search(viewer, words).specs == []
    assert words_in_text(Viewer(viewer.app, "ben"), "strasse") == {"strasse": set()}


@pytest.mark.parametrize(("kind", "stands"), [("answer", "Accepted"), ("dismiss", "Dismissed"), ("open", "To decide")])
def test_a_cleared_question_never_shows_as_waiting(viewer, model, kind, stands):
    first = play(viewer)
    decide.decide(viewer, first.id, "QA-1", "ask", who="Priya")
    second = second_round(viewer, model, first)
    assert [row.stands for row in search(viewer, "priya").points] == ["Waiting on Priya"]
    decide.decide(viewer, second.id, "QA-1", kind, "At the desk")
    stored_as(viewer, first, created=datetime(2020, 1, 1, tzinfo=UTC))

    assert not any(row.waits for row in search(viewer, "priya").points)
    only_the_first = search(viewer, "never arrive", last_day=date(2020, 1, 1))
    assert [round_.id for round_ in only_the_first.rounds] == [first.id]
    assert [(row.round.id, row.stands) for row in only_the_first.points] == [(second.id, stands)]


def test_search_finds_her_decisions_and_colleagues_answers(viewer, model):
    def found(words):
        return [(row.point.id, row.point.decided) for row in search(viewer, words).points]

    first = play(viewer)
    rule = decide.decide(viewer, first.id, "PM-1", "accept").resolution
    decide.decide(viewer, first.id, "PM-2", "dismiss", "Finance owns this")
    decide.decide(viewer, first.id, "QA-1", "ask", who="Ben")
    colleague.answer(viewer, share.create_link(viewer, first.id, "Ben"), "QA-1", "Use the kiosk", "Okri")
    second_round(viewer, model, first)
    assert found(rule) == [("PM-1", rule)]
    assert found("FINANCE") == [("PM-2", "Finance owns this")]
    assert found("okri kiosk") == [("QA-1", "")]
    decide.discard_answer(viewer, first.id, "QA-1", "Use the kiosk", "Okri")
    decide.decide(viewer, first.id, "PM-2", "open")
    assert found("kiosk") == found("finance") == []


def test_the_demo_is_listed_and_counts_for_nothing(viewer):
    demo = read.finished(viewer, run.start(viewer, examples.demo_request()))
    decide.decide(viewer, demo.id, demo.observations[0].id, "accept")
    assert history(viewer).points and trends.without_demo(history(viewer)) == (0, [], [], [])
    play(viewer, stand_in="chatbot")
    assert history(viewer).specs[0].states() == [("hers", "Paste your chatbot’s reply")]
    assert [row["Source"] for row in round_records(history(viewer), UTC)] == [
        "Pasted from a chatbot",
        SOURCES["demo"].label,
    ]


def test_her_own_round_after_the_demo_counts_without_the_points_that_it_carries(viewer, model):
    demo = play(viewer)
    stored_as(viewer, demo, backend="demo")
    hers = second_round(viewer, model, demo, qa="[CONCERN] minor: Lockers may be too high\nFix: Keep some low.")
    counted = trends.without_demo(history(viewer))
    assert [round_.id for round_ in counted.rounds] == [round_.id for round_ in counted.reviews[0]] == [hers.id]
    assert [row.point.title for row in counted.points] == ["Lockers may be too high"]
    assert [bool(row["Cost"]) for row in round_records(history(viewer), UTC)] == [True, False]


def test_filters_narrow_the_rounds_and_what_is_exported(viewer, model):
    lockers = play(viewer)
    model.answer(samples.QA, "Chatter that nobody can read.")
    parcels = play(viewer, title="Parcel Étagère")

    def exported(words="", **filters):
        rounds = in_full(viewer, search(viewer, words, **filters).points)
        return {round_.id: [point.id for point in points] for round_, points in rounds}

    assert exported("ÉTAGÈRE parcel") == {parcels.id: ["PM-1", "PM-2", "ENGINEER-1"]}
    assert exported("wrong codes") == {lockers.id: ["QA-2"]}
    assert exported(reviewers=["QA Engineer"]) == {lockers.id: ["QA-1", "QA-2"]}
    assert [row.point.id for row in search(viewer, reviewers=["QA Engineer"]).rows()] == ["QA-1", "QA-2"]
    assert exported(jobs=["panel"]) == exported(states=["waiting"]) == {}
    decide.decide(viewer, parcels.id, "PM-1", "ask")
    assert list(exported(states=["waiting"])) == [parcels.id]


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
    untouched, round_ = play(viewer), play(viewer)
    known = history(viewer)
    assert history(viewer, known) is known
    assert history(Viewer(viewer.app, "ben"), known).rounds == []
    decide.decide(viewer, round_.id, "PM-1", "accept")
    play(viewer)
    again = history(viewer, known)
    assert again.rounds == history(viewer).rounds and again.rounds[1].accepted == 1
    assert again.rounds[2] is known.rounds[1]
    delete.delete_round(viewer, untouched.id)
    assert history(viewer, again).rounds == again.rounds[:2]


@on_both_databases
def test_the_csv_says_what_the_log_does_after_every_change(viewer, model):
    round_ = play(viewer)
    model.answer(samples.EDITOR, samples.edit("PM-1", "The reader has 3 days", "The reader has 5 days"))

    def notes():
        now = read.finished(viewer, round_.id)
        rows = list(cell_rows(in_full(viewer, history(viewer).rows())))
        assert rows == list(observation_rows([now]))
        return [row[rows[0].index("note")] for row in rows[1:]]

    assert not any(notes())
    decide.decide(viewer, round_.id, "PM-1", "accept", "Five days")
    decide.rename(viewer, round_.id, "Étagère")
    update.update_spec(viewer, round_.id)
    assert notes()[0] == "Five days"
    text = read.latest(viewer, round_.id).current_text
    update.type_in(viewer, round_.id, text, text.replace("has 5 days", "has 6 days"))
    assert "6 days" in notes()[0]


def test_history_reads_no_logs_and_nobody_elses_rounds(viewer):
    play(viewer)
    statements = []
    event.listen(viewer.app.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    (hers,) = history(viewer).rounds
    assert list(in_full(viewer, [Row(hers, hers.points[0])]))
    assert statements and not any("events" in statement for statement in statements)
    stranger = Viewer(viewer.app, "ben")
    assert history(stranger).rounds == list(in_full(stranger, [Row(hers, hers.points[0])])) == []
