"""The editor's slips, her own words, conflicts, and a draft that comes back."""

import json
import time

import pytest

from debate.backends import demo
from debate.core.agents import get_agent
from debate.core.standing import standing
from debate.exports.csv import observation_rows
from debate.exports.json import round_json
from debate.replies.returning import losses, lost_in, restored
from debate.service import decide, examples, read, run
from debate.service.update import change_edit, type_in, update_spec
from debate.store import old_shapes
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import EDITOR, QA

SPEC = """\
# Tool library

1. Pick a tool.
2. Pay the deposit.
3. Collect the tool.

A card is checked at step 2.

- R1: A loan lasts one week.
- R2: The member’s “due back” date is shown.

Staff inspect each tool. Broken tools are set aside.

| Tool | Deposit |
|---|---|
| Drill | Small fee |
| Saw | Small fee |
"""
REVIEW = """\
[CONCERN] blocker: Loans are too short
Quote: "A loan lasts one week."
Fix: Lend for a fortnight.

[CONCERN] major: Inspection has no time
Quote: "Staff inspect each tool."
Fix: Recall every tool on Fridays.
"""
BOTH = "Lend for a fortnight, and inspect on return."


def edit(action, passage, text="", names=("QA-1",)):
    return {"observations": list(names), "action": action, "passage": passage, "text": text}


FORTNIGHT = edit("replace", "one week", "a fortnight")
FRIDAYS = edit("continue", "each tool.", "All are recalled on Fridays.", ["QA-2"])


@pytest.fixture
def first(viewer, model):
    model.answer(QA, REVIEW)
    round_ = play(viewer, SPEC, agents=(get_agent("qa"),))
    model.answer(QA, "[NOTHING_FOUND] All read.")
    decide.decide(viewer, round_.id, "QA-1", "accept")
    return round_


@pytest.fixture
def write(viewer, model, first):
    def update(*edits, conflicts=()):
        model.answer(EDITOR, {"conflicts": list(conflicts), "edits": list(edits)})
        update_spec(viewer, first.id)
        return read.finished(viewer, first.id)

    return update


MENDED = {
    "a step's number": (
        edit("add_below", "Pick a tool.", "2. Show your card."),
        {"2. Pay": "2. Show your card.\n3. Pay", "3. Collect": "4. Collect", "step 2": "step 3"},
    ),
    "a reused id": (
        edit("add_below", "one week.", "- R2: A loan can be renewed."),
        {"week.\n": "week.\n- R3: A loan can be renewed.\n"},
    ),
    "a doubled sentence": (
        edit("continue", "Staff inspect each tool.", "Staff inspect each tool. They oil it."),
        {"each tool.": "each tool. They oil it."},
    ),
    "a doubled neighbour": (
        edit("replace", "Staff inspect each tool.", "Staff test each tool. Broken tools are set aside."),
        {"inspect": "test"},
    ),
    "a paragraph inside a list": (
        edit("add_below", "one week.", "A loan can be renewed."),
        {"shown.\n": "shown.\n\nA loan can be renewed.\n"},
    ),
    "a row outside its table": (
        edit("add_below", "Drill | Small fee", "\n\n| Axe | None |"),
        {"| Saw": "| Axe | None |\n| Saw"},
    ),
    "straightened quotes": (
        edit("replace", 'The member\'s "due back" date is shown.', 'The member\'s "due back" date is texted.'),
        {"is shown": "is texted"},
    ),
}
REFUSED = {
    "changes nothing": edit("replace", "one week", "one week"),
    "the rest stays as it is": edit("replace", "Broken tools are set aside.", "[the rest stays as it is]"),
    "more than once": edit("replace", "Small fee", "No fee"),
    "already, but it does not": edit("already", "Loans last a fortnight."),
}


@pytest.mark.parametrize("slip", MENDED)
def test_a_slip_is_mended_by_code_and_undone_whole(viewer, model, write, slip):
    proposal, changes = MENDED[slip]
    round_, expected = write(proposal), SPEC
    for old, new in changes.items():
        expected = expected.replace(old, new)
    assert (round_.current_text, len(model.asked(EDITOR))) == (expected, 1)
    change_edit(viewer, round_.id, round_.edits_by_point["QA-1"][0].id, rejected=True)
    assert read.open_round(viewer, round_.id).current_text == SPEC


@pytest.mark.parametrize("reason", REFUSED)
def test_any_other_slip_is_asked_for_once_more_and_then_not_applied(model, write, reason):
    round_ = write(REFUSED[reason])
    _, again = model.asked(EDITOR)
    assert round_.current_text == SPEC
    assert reason in round_.edits[0].problem and reason in again.task


def test_the_second_try_takes_the_place_of_the_slip(viewer, model, first):
    model.answer(EDITOR, {"edits": [REFUSED["changes nothing"]]})
    model.answer("It changes nothing.", {"edits": [FORTNIGHT]})
    update_spec(viewer, first.id)
    assert [(edit.after, edit.problem) for edit in read.finished(viewer, first.id).edits] == [("a fortnight", "")]


def test_what_the_spec_says_already_counts_as_written(model, write):
    round_ = write(edit("already", "A loan lasts one week."))
    assert (round_.current_text, round_.unwritten, len(model.asked(EDITOR))) == (SPEC, [], 1)
    assert "blocker" not in standing(round_).counts


def test_a_sentence_goes_on_before_a_bullet_is_added_below_it(write):
    round_ = write(edit("add_below", "one week.", "- Fines are small."), edit("continue", "one week.", "It renews."))
    assert "one week. It renews.\n- Fines are small.\n" in round_.current_text


def test_her_bullet_stays_when_the_one_beside_it_is_switched_off(viewer, write):
    round_ = write(edit("add_below", "one week.", "- Fines are small."))
    type_in(viewer, round_.id, round_.current_text, round_.current_text.replace("week.", "week.\n- Bring a bag."))
    change_edit(viewer, round_.id, round_.edits[0].id, rejected=True)
    assert read.open_round(viewer, round_.id).current_text == SPEC.replace("week.", "week.\n- Bring a bag.")


def test_her_rewording_stays_whole_when_its_edit_is_switched_off(viewer, write):
    round_ = write(edit("replace", "Staff inspect", "Volunteers test"))
    typed = round_.current_text.replace("Volunteers test", "Two trained people check")
    type_in(viewer, round_.id, round_.current_text, typed)
    change_edit(viewer, round_.id, round_.edits[0].id, rejected=True)
    assert read.open_round(viewer, round_.id).current_text == typed


@pytest.mark.parametrize("stopped", [False, True])
def test_an_edit_shows_while_the_editor_writes_and_goes_if_it_is_stopped(viewer, model, first, stopped):
    decide.decide(viewer, first.id, "QA-2", "accept")
    reply = json.dumps({"conflicts": [], "edits": [FORTNIGHT, FRIDAYS]})
    held = model.answer(EDITOR, Say(reply, piece=10, hold_at=reply.index("All are")))
    update_spec(viewer, first.id)
    deadline = time.monotonic() + 10
    while read.open_round(viewer, first.id).current_text != SPEC.replace("one week", "a fortnight"):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    if stopped:
        run.stop(viewer, first.id)
    else:
        held.release.set()
    round_ = read.finished(viewer, first.id)
    assert (len(round_.applied_edits), len(round_.unwritten)) == ((0, 2) if stopped else (2, 0))


@pytest.fixture
def clashing(viewer, first, write):
    decide.decide(viewer, first.id, "QA-2", "accept")
    conflict = {"observations": ["QA-1", "QA-2"], "reason": "A recall cuts a loan short.", "rule": BOTH}
    return write(FORTNIGHT, FRIDAYS, conflicts=[conflict])


def test_a_conflict_holds_both_sides_out_and_is_in_the_exports(clashing):
    assert (clashing.current_text, clashing.unwritten) == (SPEC, [])
    assert "1 conflict" in standing(clashing).headline
    (card,) = [point for point in round_json(clashing)["observations"] if point["id"] == "CONFLICT-1"]
    assert list(card["between"]) == ["QA-1", "QA-2"]
    assert any("A recall cuts a loan short." in row for row in observation_rows([clashing]))


@pytest.mark.parametrize("rule", [BOTH, "Lend for a fortnight."], ids=["both", "one side"])
def test_a_settled_conflict_is_written_as_one_change(viewer, clashing, write, rule):
    assert rule in [option.text for option in clashing.conflicts[0].options]
    decide.decide(viewer, clashing.id, "CONFLICT-1", "accept", rule)
    round_ = write(edit("replace", "A loan lasts one week.", rule, ["CONFLICT-1"]))
    assert round_.current_text == SPEC.replace("A loan lasts one week.", rule)
    assert (round_.conflicts, round_.unwritten, round_.outcome(round_.observation("QA-2"))) == ([], [], rule)


def test_a_dismissed_conflict_lets_both_sides_in_and_is_not_raised_again(viewer, clashing, write):
    decide.decide(viewer, clashing.id, "CONFLICT-1", "dismiss")
    round_ = write(FORTNIGHT, FRIDAYS, conflicts=[{"observations": ["QA-2", "QA-1"], "reason": "Again."}])
    assert (round_.conflicts, len(round_.applied_edits)) == ([], 2)


def test_a_conflict_ends_when_a_side_changes(viewer, clashing):
    decide.decide(viewer, clashing.id, "QA-2", "dismiss")
    round_ = read.open_round(viewer, clashing.id)
    assert (round_.conflicts, [point.id for point in round_.unwritten]) == ([], ["QA-1"])


def test_a_conflict_lasts_across_rounds(viewer, clashing):
    second = play(viewer, SPEC + "\nMore.\n", after=clashing.id)
    assert ([card.between for card in second.conflicts], second.unwritten) == ([("QA-1", "QA-2")], [])


def test_a_stored_warning_becomes_a_card(viewer, first):
    revision = {"edits": [], "conflicts": [{"observations": ["QA-1", "QA-2"], "reason": "They clash."}]}
    event = {"type": "concluded", "key": "revise/9", "revision": revision, "raised": [], "amendments": []}
    (card,) = old_shapes.rewritten(event, read.open_round(viewer, first.id), [])["conflicts"]
    assert (card["title"], card["between"]) == ("They clash.", ["QA-1", "QA-2"])


def test_a_draft_without_the_fix_loses_it_and_restore_keeps_her_other_changes(write):
    round_, draft = write(FORTNIGHT), SPEC.replace("set aside", "sold")
    lost = losses(round_, draft, [])
    assert [loss.point.id for loss in lost] == ["QA-1"]
    assert restored(round_, draft, lost) == draft.replace("one week", "a fortnight")


def test_a_fix_that_she_has_only_reworded_is_not_lost(write):
    round_ = write(FORTNIGHT)
    assert losses(round_, round_.current_text.replace("a fortnight", "a full fortnight"), []) == []


def test_a_fixed_point_is_open_again_when_the_old_words_come_back(viewer, model, write):
    round_ = write(FORTNIGHT)
    model.answer(QA, '[FIXED] QA-1: Longer now.\nQuote: "A loan lasts a fortnight."')
    second = play(viewer, round_.current_text, after=round_.id)
    assert second.observation("QA-1").status == "fixed"
    model.answer(QA, "[NOTHING_FOUND] All read.")
    third = play(viewer, SPEC, after=second.id)
    assert [point.id for point in lost_in(third)] == ["QA-1"]
    assert {point["id"]: point["status"] for point in round_json(third)["observations"]}["QA-1"] == "open"
    assert "QA-1" in model.asked(QA)[-1].task


@pytest.fixture
def in_the_demo(viewer, monkeypatch):
    monkeypatch.setattr(demo, "CHARACTERS_A_SECOND", 10**9)
    round_id = read.finished(viewer, run.start(viewer, examples.demo_request())).id

    def accept(wordings):
        for name, wording in wordings.items():
            decide.decide(viewer, round_id, name, "accept", wording)
        update_spec(viewer, round_id)
        return read.open_round(viewer, round_id)

    return accept


def test_the_demos_sentence_lands_on_its_own_bullet(in_the_demo):
    assert "claim the place. Each such place is offered at once" in in_the_demo({"PM-3": "", "QA-6": ""}).current_text


def test_her_own_limit_replaces_both_of_the_demos(in_the_demo):
    text = in_the_demo({"PM-1": "An offer expires 30 minutes after the text is sent"}).current_text
    assert "has 30 minutes to claim" in text and "expires 30 minutes after" in text
    assert "2 hours to claim" not in text and "after 1 hour" not in text


def test_a_clash_that_the_chair_foresaw_is_a_card_once_she_takes_both_rules(in_the_demo):
    (clash,) = examples.demo()[0].observation("PM-4").clashes
    round_ = in_the_demo({"PM-4": clash.rule, clash.other: clash.other_rule})
    assert [card.between for card in round_.conflicts] == [("PM-4", clash.other)]
    assert round_.current_text == round_.spec
