from dataclasses import replace

from debate.service import decide, delete, memory, read, update
from tests.support.databases import dump
from tests.support.rounds import play
from tests.support.samples import EDITOR, PM, edit

ANOTHER = "# Parking\n\nA visitor books a bay for a day."


def test_her_notes_and_remembered_dismissals_go_with_her_next_spec_until_she_removes_them(viewer, model):
    first = play(viewer, background="Twelve branches.")
    memory.set_notes(viewer, "We have no mobile app.")
    for name in ("PM-2", "QA-1"):
        decide.decide(viewer, first.id, name, "dismiss", "The council measures it")
    memory.remember(viewer, first.id, "PM-2", True)
    assert memory.recall(viewer).in_brief == "Your notes on your product and 1 remembered dismissal will be sent"
    play(viewer, ANOTHER)
    task = model.asked(PM)[-1].task
    assert "no mobile app" in task and "Nothing measures the goal. Her reason: The council measures it" in task
    assert "Twelve branches" not in task and "may never arrive" not in task

    play(replace(viewer, owner="ben"), ANOTHER)
    assert "no mobile app" not in model.asked(PM)[-1].task
    memory.set_notes(viewer, "")
    decide.decide(viewer, first.id, "PM-2", "open")
    memory.remember(viewer, first.id, "PM-2")
    play(viewer, ANOTHER)
    assert not memory.recall(viewer).in_brief
    assert not any(words in model.asked(PM)[-1].task for words in ("no mobile app", "council"))


def test_deleting_everything_forgets_them(viewer):
    memory.set_notes(viewer, "We sell quokkas.")
    play(viewer)
    delete.delete_everything(viewer)
    assert "quokkas" not in repr(dump(viewer))


def test_notes_typed_in_two_tabs_are_both_kept(viewer):
    memory.set_notes(viewer, base := "We lend books.\n\nBen owns billing.")
    memory.set_notes(viewer, base.replace("books", "tools"), base)
    memory.set_notes(viewer, base.replace("Ben", "Cy"), base)
    assert memory.recall(viewer).notes == "We lend tools.\n\nCy owns billing."


def test_notes_and_dismissals_that_she_has_deleted_reach_no_later_turn_on_an_earlier_spec(viewer, model):
    memory.set_notes(viewer, "We sell quokkas.")
    memory.set_dismissal(viewer, "other PM-1", "Wombats are out of scope.")
    first = play(viewer)
    assert "quokkas" in model.asked(PM)[-1].task and "quokkas" not in repr(dump(viewer)["events"])
    memory.set_notes(viewer, "We sell emus.")
    memory.set_dismissal(viewer, "other PM-1", "")
    model.answer(EDITOR, edit("PM-1", "3 days", "5 days"))
    decide.decide(viewer, first.id, "PM-1", "accept")
    update.update_spec(viewer, first.id)
    read.finished(viewer, first.id)
    task = model.asked(EDITOR)[-1].task
    assert "emus" in task and "quokkas" not in task and "Wombats" not in task


def test_deleting_a_spec_forgets_its_remembered_dismissals_and_no_others(viewer):
    for round_ in (first := play(viewer), second := play(viewer, ANOTHER)):
        decide.decide(viewer, round_.id, "PM-2", "dismiss")
        memory.remember(viewer, round_.id, "PM-2", True)
    delete.delete_spec(viewer, first.id)
    assert list(memory.recall(viewer).dismissals) == [f"{second.id} PM-2"]
