from dataclasses import replace

from debate.service import decide, delete, memory
from tests.support.databases import dump
from tests.support.rounds import play
from tests.support.samples import PM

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
