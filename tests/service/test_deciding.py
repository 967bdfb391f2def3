"""What a decision records, and what the headline then says."""

import pytest

from debate.core.standing import standing
from debate.service import decide, read, share
from debate.service.update import update_spec
from tests.support.rounds import play
from tests.support.samples import CHAIR, EDITOR, ENGINEER, PM, QA, SPEC, edit, ranking

NOTHING = "[NOTHING_FOUND] All of it."


def updated(viewer, round_):
    update_spec(viewer, round_.id)
    return read.finished(viewer, round_.id)


def dismiss_the_rest(viewer, round_):
    for point in read.open_round(viewer, round_.id).observations:
        if point.status == "open":
            decide.decide(viewer, round_.id, point.id, "dismiss")
    return read.open_round(viewer, round_.id)


def test_the_editor_words_a_point_that_was_accepted_without_wording(viewer, model):
    model.answer(PM, "[REQUIREMENT]: The pickup window has two lengths.")
    round_ = play(viewer)
    decide.decide(viewer, round_.id, "PM-1", "accept")
    model.answer(EDITOR, edit("PM-1", "has 3 days", "has 5 days"))
    assert updated(viewer, round_).current_text == SPEC.replace("3 days", "5 days")
    assert "she gave no wording" in model.asked(EDITOR)[0].task


def test_without_a_model_it_stands_as_a_blank(offline):
    round_ = play(offline, "# Doors\n\n## Requirements\n\nThe door must open quickly. It locks at night.\n")
    (vague,) = (point for point in round_.observations if point.quotes == ("The door must open quickly.",))
    decide.decide(offline, round_.id, vague.id, "accept")
    dismiss_the_rest(offline, round_)
    after = updated(offline, round_)
    assert "must open quickly. [TBD: " in after.current_text and after.current_text.endswith("] It locks at night.\n")
    assert standing(after).headline == "1 decision is not fully in the spec"


@pytest.mark.parametrize("kept", ["4 days", "6 days"])
def test_a_stale_tab_keeps_the_other_tabs_wording_until_she_chooses(viewer, kept):
    round_ = play(viewer)
    decide.decide(viewer, round_.id, "PM-1", "answer", "4 days", seen="")
    later = decide.decide(viewer, round_.id, "PM-1", "answer", "6 days", seen="")
    assert (later.resolution, later.decision.rival) == ("6 days", "4 days")
    assert standing(dismiss_the_rest(viewer, round_)).headline == "1 decision has two versions: choose one"
    chosen = decide.decide(viewer, round_.id, "PM-1", "answer", kept)
    assert (chosen.resolution, chosen.decision.rival) == (kept, "")


def test_rewording_what_the_tab_showed_makes_no_rival(viewer):
    round_ = play(viewer)
    decide.decide(viewer, round_.id, "PM-1", "answer", "4 days", seen="")
    assert decide.decide(viewer, round_.id, "PM-1", "answer", "6 days", seen="4 days").decision.rival == ""


def test_her_own_answer_after_asking_someone_is_hers(viewer):
    round_ = play(viewer)
    assert decide.decide(viewer, round_.id, "QA-1", "ask").decision.who == "Front desk"
    assert decide.decide(viewer, round_.id, "QA-1", "answer", "Staff resend it.").decision.who == ""


def test_a_question_is_asked_once_that_persons_link_is_made(viewer):
    def unsent():
        return [
            point.id for point in map(read.open_round(viewer, round_.id).observation, names) if point.decision.unsent
        ]

    round_, names = play(viewer), ["QA-1", "QA-2"]
    for name in names:
        decide.decide(viewer, round_.id, name, "ask", seen="")
    share.create_link(viewer, round_.id)
    assert unsent() == names
    share.create_link(viewer, round_.id, "front desk")
    assert unsent() == ["QA-2"]


@pytest.mark.parametrize("chair", [True, False], ids=["graded", "ungraded"])
def test_the_headline_leads_to_the_test_drive_only_once_no_point_is_open(visit, model, chair):
    for who, reply in ((PM, "[REQUIREMENT]: Nothing measures the goal."), (QA, NOTHING), (ENGINEER, NOTHING)):
        model.answer(who, reply)
    model.answer(CHAIR, ranking(other_choices=[{"id": "PM-1", "severity": "minor"}], ready=True))
    round_ = play(viewer := visit(chair=chair), SPEC.replace("TBD", "5"))
    assert (standing(round_).headline, standing(round_).ready) == ("1 decision is yours", False)
    after = standing(dismiss_the_rest(viewer, round_))
    assert (after.headline, after.ready, after.verdict) == ("Next, test-drive the spec", False, "")


def test_the_headline_is_not_ready_over_a_waiting_point(viewer):
    round_ = play(viewer)
    decide.decide(viewer, round_.id, "QA-1", "ask", seen="")
    assert standing(dismiss_the_rest(viewer, round_)).headline == "1 question to send to Front desk"
    share.create_link(viewer, round_.id, "Front desk")
    assert standing(read.open_round(viewer, round_.id)).headline == "1 question waits on Front desk"


def test_the_headline_is_not_ready_over_unwritten_or_conflicting_decisions(viewer, model):
    round_, names = play(viewer), ["PM-1", "PM-2"]
    for name in names:
        decide.decide(viewer, round_.id, name, "accept")
    assert standing(dismiss_the_rest(viewer, round_)).headline == "2 decisions are not in the spec yet"
    edits = edit("PM-1", "has 3 days", "has 5 days")["edits"] + edit("PM-2", "any hour", "night")["edits"]
    model.answer(EDITOR, {"edits": edits, "conflicts": [{"observations": names, "reason": "R"}]})
    assert standing(updated(viewer, round_)).headline == "1 conflict between your decisions to settle"
