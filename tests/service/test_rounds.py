"""Deciding, revising, and rounds that remember."""

import pytest

from debate.core import progress
from debate.core.standing import standing
from debate.errors import Refused
from debate.exports.hand_off import decisions_page
from debate.service import decide, read
from debate.service.update import change_edit, placed_by_hand, type_in, update_spec
from tests.support.rounds import play
from tests.support.samples import EDITOR, ENGINEER, PM, QA, SPEC

NOTHING = "[NOTHING_FOUND] Checked the changes."
FIVE_DAYS = {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"}
BLANK = {"observations": ["QA-2"], "action": "replace", "passage": "TBD", "text": "[TBD: how many]"}
SAYS_FIXED = '[FIXED] PM-1: Both say 5.\nQuote: "The reader has 5 days"'


@pytest.fixture
def first(viewer, model):
    round_ = play(viewer, background="A locker has no screen.")
    for who in (PM, QA, ENGINEER):
        model.answer(who, NOTHING)
    return round_


def update(viewer, round_):
    update_spec(viewer, round_.id)
    return read.finished(viewer, round_.id)


def test_the_spec_is_updated_from_decisions_and_undoing_one_takes_its_edit_out(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    decide.decide(viewer, first.id, "PM-2", "dismiss")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    assert update(viewer, first).current_text == SPEC.replace("has 3 days", "has 5 days")
    task = model.asked(EDITOR)[0].task
    assert "The author decided: Readers have 5 days to collect a book." in task
    assert "Report the share of reservations" not in task
    decide.decide(viewer, first.id, "PM-1", "open")
    assert read.open_round(viewer, first.id).current_text == SPEC


def test_her_rewording_survives_a_second_update(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS, BLANK]})
    change_edit(viewer, first.id, update(viewer, first).edits[0].id, wording="has five days")
    decide.decide(viewer, first.id, "QA-2", "accept")
    assert update(viewer, first).current_text == SPEC.replace("3 days", "five days").replace("TBD", "[TBD: how many]")


def test_a_failed_update_changes_nothing_and_her_own_words_still_go_in(viewer, model, first):
    decide.decide(viewer, first.id, "QA-2", "answer", "5 in a row")
    model.answer(EDITOR, "I would rather not.")
    failed = update(viewer, first)
    assert (failed.status, failed.current_text, len(model.asked(EDITOR))) == ("complete", SPEC, 2)
    update_spec(viewer, first.id, own_words_only=True)
    assert read.open_round(viewer, first.id).current_text == SPEC.replace("TBD", "5 in a row")


def test_her_own_words_for_a_point_with_several_passages_are_not_applied(viewer, first):
    decide.decide(viewer, first.id, "PM-1", "accept", "The reader has 5 days")
    update_spec(viewer, first.id, own_words_only=True)
    round_ = read.open_round(viewer, first.id)
    assert (round_.current_text, [bool(edit.problem) for edit in round_.edits]) == (SPEC, [True])


def test_her_own_words_follow_the_passage_of_a_reviewers_point(viewer, first):
    decide.decide(viewer, first.id, "PM-2", "accept", "The reader has 5 days")
    update_spec(viewer, first.id, own_words_only=True)
    (edit,) = read.open_round(viewer, first.id).applied_edits
    assert (edit.before, edit.after) == ("", " The reader has 5 days")


def test_a_decision_is_written_once_unless_she_changes_it(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    second = play(viewer, update(viewer, first).current_text, after=first.id)
    assert (second.observation("PM-1").status, second.unwritten, update(viewer, second).edits) == ("accepted", [], [])
    decide.decide(viewer, second.id, "PM-1", "answer", "6 days")
    assert [point.id for point in read.open_round(viewer, second.id).unwritten] == ["PM-1"]


def test_accepting_again_writes_an_edit_that_she_switched_off_a_round_ago(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    change_edit(viewer, first.id, update(viewer, first).edits[0].id, rejected=True)
    second = play(viewer, SPEC + "More.", after=first.id)
    assert second.unwritten == []
    decide.decide(viewer, second.id, "PM-1", "accept")
    assert "has 5 days" in update(viewer, second).current_text


@pytest.mark.parametrize("words", ["has 3 days", "has TBD days"], ids=["taken back", "blank"])
def test_a_blocker_is_open_again_once_its_fix_is_typed_over(viewer, model, first, words):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    updated = update(viewer, first)
    assert "blocker" not in standing(updated).counts
    type_in(viewer, first.id, updated.current_text, updated.current_text.replace("has 5 days", words))
    assert standing(read.open_round(viewer, first.id)).counts.startswith("1 blocker")


def test_her_wording_of_an_edit_stays_when_its_decision_changes(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS]})
    text = update(viewer, first).current_text
    type_in(viewer, first.id, text, text.replace("has 5 days", "has 5 working days"))
    point = decide.decide(viewer, first.id, "PM-1", "dismiss")
    round_ = read.open_round(viewer, first.id)
    assert (round_.current_text, round_.left_behind(point)) == (SPEC.replace("has 3 days", "has 5 working days"), [])


def test_an_edit_that_she_places_herself_counts_once_she_has_typed_and_can_be_taken_back(viewer, model, first):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(EDITOR, {"edits": [{**FIVE_DAYS, "passage": "is nowhere"}]})
    (edit,) = update(viewer, first).edits
    with pytest.raises(Refused, match="typed nothing"):
        placed_by_hand(viewer, first.id, edit.id)
    type_in(viewer, first.id, SPEC, SPEC.replace("has 3", "has 5"))
    placed_by_hand(viewer, first.id, edit.id)
    assert "blocker" not in standing(read.open_round(viewer, first.id)).counts
    update_spec(viewer, first.id, again=edit.id)
    assert standing(read.finished(viewer, first.id)).counts.startswith("1 blocker")


def test_what_she_types_on_an_earlier_round_reaches_the_current_text(viewer, first):
    second = play(viewer, SPEC + "More.", after=first.id)
    type_in(viewer, first.id, SPEC, SPEC.replace("any hour", "night"))
    assert read.open_round(viewer, second.id).current_text == SPEC.replace("any hour", "night") + "More."


def test_the_second_of_two_edits_to_one_passage_is_written_again_over_the_first(viewer, model, first):
    for name in ("PM-1", "QA-1"):
        decide.decide(viewer, first.id, name, "accept")
    a_week = {**FIVE_DAYS, "observations": ["QA-1"], "text": "has a week"}
    model.answer(EDITOR, {"edits": [FIVE_DAYS, a_week]})
    model.answer("It changes the same passage", {"edits": [{**a_week, "passage": "has 5 days"}]})
    (week,) = update(viewer, first).applied_edits
    assert read.open_round(viewer, first.id).current_text == SPEC.replace("3 days", "a week")
    change_edit(viewer, first.id, week.id, rejected=True)
    assert read.open_round(viewer, first.id).current_text == SPEC.replace("3 days", "5 days")


def test_her_rewording_of_a_cell_stays_in_the_cell(viewer, model, first):
    decide.decide(viewer, first.id, "QA-2", "accept")
    model.answer(EDITOR, {"edits": [BLANK]})
    change_edit(viewer, first.id, update(viewer, first).edits[0].id, wording="5 | 6\nat most")
    assert read.open_round(viewer, first.id).current_text == SPEC.replace("TBD", "5 \\| 6 at most")


def test_a_conflict_is_shown_until_one_side_is_undone(viewer, model, first):
    for name in ("PM-1", "QA-2"):
        decide.decide(viewer, first.id, name, "accept")
    model.answer(
        EDITOR, {"edits": [FIVE_DAYS, BLANK], "conflicts": [{"observations": ["PM-1", "QA-2"], "reason": "R"}]}
    )
    assert [conflict.title for conflict in update(viewer, first).conflicts] == ["R"]
    decide.decide(viewer, first.id, "QA-2", "open")
    assert read.open_round(viewer, first.id).conflicts == []


def test_the_next_round_counts_down_and_a_blank_is_not_a_fix(viewer, model, first):
    for name in ("PM-1", "QA-2"):
        decide.decide(viewer, first.id, name, "accept")
    model.answer(EDITOR, {"edits": [FIVE_DAYS, BLANK]})
    model.answer(PM, SAYS_FIXED)
    model.answer(QA, '[FIXED] QA-2: Now limited.\nQuote: "Wrong codes"\n\n[CONCERN] minor: Five days fills the lockers')
    second = play(viewer, update(viewer, first).current_text, after=first.id)
    assert {point.id: (point.standing, point.status) for point in second.observations} == {
        "PM-1": ("fixed", "fixed"),
        "PM-2": ("still open", "open"),
        "QA-1": ("still open", "open"),
        "QA-2": ("still open", "open"),
        "ENGINEER-1": ("still open", "open"),
        "QA-3": ("new", "open"),
    }
    assert standing(second).counts == "1 fixed, 1 new · 3 major, 2 minor"
    assert all(quote in second.spec for point in second.observations for quote in point.quotes)
    assert "Added: - The reader has 5 days" in model.asked(QA)[-1].task
    assert "A locker has no screen." in model.asked(QA)[-1].task
    third = play(viewer, second.spec + "More.", after=second.id)
    assert third.observation("QA-2").check.reason == "The new wording still has a blank to fill in."


@pytest.mark.parametrize(
    ("spec", "reply"),
    [(SPEC, '[FIXED] PM-1: Yes.\nQuote: "at any hour"'), (SPEC + "More.", SAYS_FIXED), (SPEC + "More.", NOTHING)],
)
def test_an_accepted_blocker_counts_until_the_spec_bears_out_its_fix(viewer, model, first, spec, reply):
    decide.decide(viewer, first.id, "PM-1", "accept")
    model.answer(PM, reply)
    second = play(viewer, spec, after=first.id)
    assert second.observation("PM-1").status == "accepted"
    assert standing(second).counts.startswith("0 fixed, 0 new · 1 blocker")


@pytest.mark.parametrize(
    "again",
    [
        "[CONCERN] major: Texts get lost\nWhy: Phones are unreliable.\nRepeats: QA-1",
        "[CONCERN] major: A text message may never arrive.\nWhy: A reader without the code loses the pickup window.\n"
        'Quote: "we text the reader"',
    ],
)
def test_a_dismissed_point_stays_dismissed_when_reworded(viewer, model, first, again):
    decide.decide(viewer, first.id, "QA-1", "dismiss", "Intentional")
    model.answer(ENGINEER, again)
    second = play(viewer, after=first.id)
    assert "The author's reason: Intentional" in model.asked(ENGINEER)[-1].task
    assert second.observation("ENGINEER-2").closed_reason == "Repeats QA-1, which you dismissed."
    assert {"QA-1", "ENGINEER-2"}.isdisjoint(point.id for point in progress.current(second))
    assert decide.decide(viewer, second.id, "ENGINEER-2", "open").status == "open"


def test_another_problem_on_a_dismissed_passage_is_new(viewer, model, first):
    decide.decide(viewer, first.id, "QA-1", "dismiss")
    model.answer(QA, '[CONCERN] major: The code never expires\nWhy: A reader can reuse it.\nQuote: "a 6-digit code"')
    assert play(viewer, after=first.id).observation("QA-3").status == "open"


def test_a_dismissal_lapses_with_its_passage(viewer, model, first):
    decide.decide(viewer, first.id, "QA-1", "dismiss")
    model.answer(QA, "[CONCERN] major: Letters get lost\nRepeats: QA-1")
    assert play(viewer, SPEC.replace("we text", "we post"), after=first.id).observation("QA-3").status == "open"


def test_an_answer_given_on_an_old_round_reaches_the_later_ones(viewer, first):
    decide.decide(viewer, first.id, "QA-1", "ask", who="Front desk")
    decide.decide(viewer, first.id, "QA-2", "ask", who="front desk")
    second = play(viewer, after=first.id)
    assert list(progress.waited_on(second).values()) == [2]
    decide.decide(viewer, first.id, "QA-1", "answer", "Staff | resend it.", who="Front desk")
    second = read.open_round(viewer, second.id)
    assert "1 question waits on front desk" in standing(second).obstacles
    assert "resend it. Answered by Front desk." in decisions_page(second)


def test_a_spec_edited_elsewhere_is_recognised_and_another_is_not(viewer, visit, first):
    edited = SPEC.replace("3 days", "5 days") + "\nLockers are lit at night.\n"
    assert read.earlier_draft(viewer, edited).id == first.id
    assert read.earlier_draft(viewer, "# Locker pickup\n\nParcels go to the porter instead.") is None
    assert read.earlier_draft(visit("ben"), edited) is None


@pytest.mark.parametrize(
    ("stance", "rewritten", "status", "severity"),
    [
        ("holds", "", "open", "major"),
        ("withdraws", "", "closed", "major"),
        ("changes", "[EDGE_CASE] minor: Guessing is slow\nWhy: Still possible.", "open", "minor"),
    ],
)
def test_a_reviewer_answers_a_reply(viewer, model, first, stance, rewritten, status, severity):
    model.answer("The keypad is slow.", {"stance": stance, "answer": "I see.", "observation": rewritten})
    decide.reply(viewer, first.id, "QA-2", "The keypad is slow.")
    point = read.finished(viewer, first.id).observation("QA-2")
    assert (point.status, point.severity) == (status, severity)
    assert [(exchange.answer, exchange.stance) for exchange in point.exchanges] == [("I see.", stance)]


def test_the_loop_works_without_a_model(offline):
    first = play(offline)
    blank = next(point for point in first.observations if "TBD" in point.quotes[0])
    for point in first.observations:
        decide.decide(offline, first.id, point.id, *(("answer", "5 in a row") if point is blank else ("dismiss",)))
    second = play(offline, update(offline, first).current_text, after=first.id)
    assert second.spec == SPEC.replace("TBD", "5 in a row")
    assert [(point.id, point.status) for point in progress.current(second)] == [(blank.id, "fixed")]


def test_a_blank_in_a_shared_edit_does_not_reopen_the_point_that_it_fixed(viewer, model, first):
    for name in ("PM-1", "QA-1"):
        decide.decide(viewer, first.id, name, "accept")
    text = "has 5 days, and [TBD: who resends codes] helps them"
    model.answer(EDITOR, {"edits": [{**FIVE_DAYS, "observations": ["PM-1", "QA-1"], "text": text}]})
    model.answer(PM, SAYS_FIXED)
    assert play(viewer, update(viewer, first).current_text, after=first.id).observation("PM-1").status == "fixed"


def test_a_quote_that_stops_short_of_a_blank_fixes_nothing(viewer, model, first):
    model.answer(PM, SAYS_FIXED)
    second = play(viewer, SPEC.replace("has 3 days", "has 5 days, or TBD on holidays,"), after=first.id)
    assert second.observation("PM-1").check.reason == "The new wording still has a blank to fill in."


def test_a_wholly_new_wording_from_the_reword_box_replaces_its_passage(offline):
    first = play(offline, "# Doors\n\n## Requirements\n\nThe door must open quickly. It locks at night.\n")
    (vague,) = (point for point in first.observations if point.quotes == ("The door must open quickly.",))
    decide.decide(offline, first.id, vague.id, "accept", "Unlocking takes 2 s at most.", rewords=True)
    assert update(offline, first).current_text.endswith("\n\nUnlocking takes 2 s at most. It locks at night.\n")
