"""A spec is one thing, however many rounds it has."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Literal

import pytest
from sqlalchemy import update as sql_update

from debate.core import events as ev
from debate.core.fold import fold
from debate.core.value import Value
from debate.documents.kinds import read_here
from debate.exports.hand_off import decisions_page
from debate.jobs import results
from debate.jobs.request import Request
from debate.service import colleague, decide, delete, hand_off, read, run, share, update
from debate.service.attached import with_document
from debate.service.shown import shown
from debate.store import schema
from tests.support import samples
from tests.support.databases import dump, on_both_databases
from tests.support.files import mock_ups_and_comments, unzipped
from tests.support.jobs import panel, prune
from tests.support.rounds import go_on, play

DAY = 86_400


def next_round(viewer, round_, **request):
    return play(viewer, read.latest(viewer, round_.id).current_text, after=round_.id, **request)


def type_over(viewer, round_, old, new):
    update.type_in(viewer, round_.id, round_.spec, round_.spec.replace(old, new))


def two_rounds_of_a_word_file(viewer):
    original = mock_ups_and_comments()
    document = read_here(original)
    request = with_document(Request(document.text, files={"original": original}), document)
    first = read.finished(viewer, run.start(viewer, request))
    type_over(viewer, first, "16 digits", "12 digits")
    return first, next_round(viewer, first), request.files


def assert_draft_and_file_remain(viewer, first, second, files):
    assert read.first_draft(viewer, second.id) == first.spec != second.spec
    assert read.files(viewer, second.id) == files
    parts = unzipped(hand_off.word_file(viewer, second.id).data)
    assert b"<w:delText" in parts["word/document.xml"]
    assert sum(name.startswith("word/media/") for name in parts) == 2


def let_days_pass(viewer, days):
    with viewer.app.database.writing() as connection:
        for column in (schema.specs.c.touched, schema.rounds.c.created, schema.events.c.at):
            connection.execute(sql_update(column.table).values({column: column - days * DAY}))


@on_both_databases
def test_a_spec_in_use_keeps_its_first_round_and_then_expires_whole(offline, visit):
    first, second, files = two_rounds_of_a_word_file(offline)
    share.create_link(offline, second.id)
    let_days_pass(offline, 20)
    decide.decide(offline, second.id, "COMMENT-1", "dismiss")
    let_days_pass(offline, 20)
    swept = visit(retention_days=30)
    assert [summary.id for summary in read.history(swept)] == [second.id, first.id]
    assert_draft_and_file_remain(swept, first, second, files)
    let_days_pass(offline, 11)
    left = dump(visit(retention_days=30))
    assert not any(left[name] for name in ("specs", "rounds", "events", "files", "links"))


@on_both_databases
def test_deleting_round_1_leaves_the_first_draft_and_her_word_file(offline):
    first, second, files = two_rounds_of_a_word_file(offline)
    delete.delete_round(offline, first.id)
    assert [summary.id for summary in read.history(offline)] == [second.id]
    assert_draft_and_file_remain(offline, first, second, files)


@on_both_databases
def test_a_colleagues_answer_sent_as_a_new_round_starts_is_never_lost(offline, visit):
    priya, chance, together = visit("priya"), random.Random(3), threading.Barrier(2)

    def after(delay, act, *arguments):
        together.wait(10)
        time.sleep(delay)
        return act(*arguments)

    with ThreadPoolExecutor(2) as pool:
        for _ in range(3):
            round_ = play(offline)
            point_id = round_.observations[0].id
            decide.decide(offline, round_.id, point_id, "ask", who="Priya")
            link, sent = share.create_link(offline, round_.id, "Priya"), []
            for number in range(8):
                sent.append(f"Answer {number}")
                lead, request = chance.uniform(-0.01, 0.02), Request(samples.SPEC, after=round_.id)
                starting = pool.submit(after, max(-lead, 0), run.start, offline, request)
                pool.submit(after, max(lead, 0), colleague.answer, priya, link, point_id, sent[-1], "Priya").result()
                round_ = read.finished(offline, starting.result())
                assert [said.text for said in round_.observation(point_id).new_suggestions] == sent


def test_the_report_and_the_page_of_decisions_cover_every_round(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "PM-1", "accept")
    decide.decide(viewer, first.id, "PM-2", "dismiss", "Measured elsewhere.")
    type_over(viewer, first, "has 3 days", "has 5 days")
    model.answer(samples.PM, '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days"')
    model.answer(samples.QA, "[STILL_OPEN] QA-1: No second code.\n\n[STILL_OPEN] QA-2: Still a blank.")
    model.answer(samples.ENGINEER, "[STILL_OPEN] ENGINEER-1: None is named.")
    second = next_round(viewer, first)
    decide.decide(viewer, second.id, "QA-1", "dismiss", "The desk resends it.")
    third = next_round(viewer, second, checklist=True)
    report, log = results.as_markdown(third), decisions_page(third)
    fixed, dismissed = report.partition("## Fixed")[2].split("## Dismissed")
    assert "PM-1" in fixed and "PM-2" in dismissed and "QA-1" in dismissed
    for words in ("Readers have 5 days", "Measured elsewhere.", "The desk resends it."):
        assert words in report and words in log


def test_cutting_scope_and_reviewing_the_smaller_spec_keep_every_decision_and_undecided_card(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "PM-2", "dismiss", "Measured elsewhere.")
    prune.script(model)
    cut = go_on(viewer, next_round(viewer, first, job="prune"), "confirm 2")
    decide.decide(viewer, cut.id, "SCOPE-4", "accept")
    model.answer(samples.EDITOR, samples.edit("SCOPE-4", "| Books per locker | 4 |", ""))
    update.update_spec(viewer, cut.id)
    cut = read.finished(viewer, cut.id)
    undecided = {point.id for point in cut.observations if point.status == "open"}
    assert {"PM-1", "QA-1", "SCOPE-3"} <= undecided and "Books per locker" not in cut.current_text
    for reviewer in (samples.PM, samples.QA, samples.ENGINEER):
        model.answer(reviewer, panel.MINOR.format("Quickly has no figure", "The door should open quickly"))
    smaller = next_round(viewer, cut)
    assert undecided <= {point.id for point in smaller.observations if point.status == "open"}
    report, log = results.as_markdown(smaller), decisions_page(smaller)
    assert all(name in report for name in (*undecided, "PM-2", "SCOPE-4"))
    assert "Measured elsewhere." in log and smaller.outcome(smaller.observation("SCOPE-4")) in log


@on_both_databases
def test_a_branched_copy_keeps_the_first_draft(offline):
    first = play(offline)
    type_over(offline, first, "has 3 days", "has 5 days")
    second = next_round(offline, first)
    link, bob = share.create_link(offline, second.id), replace(offline, owner="bob")
    assert read.first_draft(replace(bob, share=link), second.id) == first.spec
    copy = share.branch(bob, link)
    delete.delete_spec(offline, first.id)
    assert read.first_draft(bob, copy) == first.spec != read.open_round(bob, copy).spec == second.spec


class Whispered(Value):
    type: Literal["whispered"] = "whispered"
    text: str


@pytest.mark.parametrize("whole_spec", [True, False])
def test_a_new_kind_of_event_is_private_until_it_is_listed(offline, whole_spec):
    round_, note = play(offline), ev.Noted(text="Think of the cost.")
    assert shown(note, round_, whole_spec) == note
    assert shown(Whispered(text="Ours alone."), round_, whole_spec) is None


def test_a_link_hides_the_stored_events_that_are_not_listed(offline):
    round_, bob = play(offline), replace(offline, owner="bob")
    point_id = round_.observations[0].id
    decide.decide(replace(offline, receipt="click1"), round_.id, point_id, "ask", who="Priya")
    colleague.answer(bob, share.create_link(offline, round_.id, "Priya"), point_id, "Ours alone.", "Priya")
    decide.mark(offline, round_.id, "a private tick", True)
    entries = share.shared_log(bob, share.create_link(offline, round_.id))
    hidden = {type(entry.event) for entry in read.entries_since(offline, round_.id, 0) if entry not in entries}
    assert hidden == {ev.Received, ev.Suggested, ev.Marked}
    assert fold(entries).observation(point_id).status == "waiting"
