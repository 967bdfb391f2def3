import json

import pytest

from debate.core.situations import situations
from debate.core.standing import standing
from debate.errors import Refused
from debate.service import decide, finish, read, update
from tests.support import finishing, samples
from tests.support.finishing import AGAIN, DOOR, DOOR_RULE, FEE, FEE_RULE, KEYS, OTHER_FEE_RULE, point, run_step, tried
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.waiting import until

FIRST_STORY = f"{finishing.TESTS} S1"


def states(round_):
    return {one.test.id: one.state for one in situations(round_)}


def retype(viewer, round_, old, new):
    update.type_in(viewer, round_.id, round_.current_text, round_.current_text.replace(old, new))
    return read.open_round(viewer, round_.id)


def test_stories_get_tests_and_sizes(driven):
    sizes = [(story.id, story.size, story.depends_on) for story in driven.drive.stories]
    assert sizes == [("S1", "L", ()), ("S2", "S", ("S1",))]
    assert {name for name, state in states(driven).items() if state == "answered"} == {"T1.1", "T1.2", "T2.1"}
    assert len(states(driven)) == 6 and driven.current_text == samples.SPEC


@pytest.mark.parametrize(
    "quotes",
    [[], ["Codes are sent by pigeon"], ["we text the reader", "Codes are sent by pigeon"], ["Wrong codes | TBD"]],
)
def test_a_test_is_not_answered_without_passages_that_show_it(viewer, model, reviewed, quotes):
    model.answer(FIRST_STORY, {"tests": [tried("a book", "it is placed", "A pigeon flies.", *quotes)]})
    (test,) = [one for one in situations(run_step(viewer, reviewed, "test drive")) if one.test.story == "S1"]
    assert (test.state, test.then, test.point.whose) == ("open", "", "hers")


def test_each_open_test_is_a_point_of_its_kind(driven):
    assert [point(driven, title).whose for title in (DOOR, FEE, KEYS)] == ["default", "hers", "others"]
    assert [option.text for option in point(driven, FEE).options] == [FEE_RULE, OTHER_FEE_RULE]
    assert point(driven, KEYS).who_knows == "Facilities"


def test_a_conflict_quotes_both_passages(viewer, model, reviewed):
    clash = tried(
        "a book", "day 4 comes", "It waits 5 days.", "has 3 days", "lockers after", result="conflict", gap="Day 4"
    )
    model.answer(FIRST_STORY, {"tests": [clash]})
    found = point(run_step(viewer, reviewed, "test drive"), "Day 4")
    assert (found.tag, len(found.quotes)) == ("CONFLICT", 2)


def test_a_test_is_shown_while_the_tester_still_writes(viewer, model, reviewed):
    text = json.dumps({"tests": finishing.tests_of(samples.SPEC)["S1"]})
    held = model.answer(FIRST_STORY, Say(text, hold_at=text.index("a book in a locker")))
    finish.start(viewer, reviewed.id, "test drive")
    until(lambda: "T1.1" in states(read.open_round(viewer, reviewed.id)))
    held.release.set()
    assert len(states(read.finished(viewer, reviewed.id))) == 6


def test_the_count_rises_as_she_decides_and_her_words_are_the_outcome(viewer, driven):
    counts = []
    for title, kind, text in ((DOOR, "accept", ""), (FEE, "answer", "It costs a stamp."), (KEYS, "ask", "")):
        decide.decide(viewer, driven.id, point(driven, title).id, kind, text)
        counts.append(list(states(read.open_round(viewer, driven.id)).values()).count("answered"))
    assert counts == [4, 5, 5]
    after = run_step(viewer, driven, "test drive")
    outcomes = {one.test.id: one.then for one in situations(after)}
    assert (outcomes["T1.3"], outcomes["T2.2"]) == (DOOR_RULE, "It costs a stamp.")
    assert DOOR_RULE in after.current_text and "It costs a stamp." in after.current_text


def test_a_dismissed_test_stays_away(viewer, model, driven):
    decide.decide(viewer, driven.id, point(driven, DOOR).id, "dismiss", "Doors shut themselves.")
    door = finishing.tests_of(samples.SPEC)["S1"][2]
    model.answer(AGAIN, {"tests": [door | {"id": "S1"}, door | {"id": "T1.3"}]})
    after = run_step(viewer, retype(viewer, driven, "at any hour", "day and night"), "test drive")
    assert "Doors shut themselves." in model.asked(AGAIN)[0].task
    assert [one.status for one in after.observations if one.title == DOOR] == ["dismissed"]
    assert "T1.3" not in states(after) and "T1.3" not in states(play(viewer, after.current_text, after=after.id))


def test_a_changed_passage_is_checked_again_and_ids_last(viewer, model, driven):
    changed = retype(viewer, driven, "The reader has 3 days", "Members get one week")
    assert states(changed) == states(driven) | {"T1.2": "outdated"}
    after = run_step(viewer, changed, "test drive")
    assert states(after) == states(driven)
    (new,) = set(after.drive.tests) - set(driven.drive.tests)
    assert (new.id, new.then) == ("T1.2", "Members get one week to collect the book.")
    model.requests.clear()
    assert run_step(viewer, after, "test drive").drive == after.drive and not model.requests


def test_a_changed_figure_makes_its_test_outdated(viewer, driven):
    assert states(retype(viewer, driven, "has 3 days", "has 9 days"))["T1.2"] == "outdated"


def test_a_test_whose_passage_has_gone_is_open_if_the_tester_passes_it_over(viewer, model, driven):
    model.answer(AGAIN, {"tests": []})
    after = run_step(viewer, retype(viewer, driven, "| Books per locker | 4 |\n", ""), "test drive")
    assert states(after)["T2.1"] == "open"


def test_a_point_that_the_spec_comes_to_answer_is_closed(viewer, model, driven):
    model.answer(
        AGAIN, {"tests": [tried("an open door", "she leaves", "It shuts.", "Doors shut themselves", id="T1.3")]}
    )
    after = run_step(viewer, retype(viewer, driven, "any hour.", "any hour. Doors shut themselves."), "test drive")
    assert (states(after)["T1.3"], point(after, DOOR).status) == ("answered", "closed")


def test_it_is_ready_only_with_nothing_open_and_a_test_drive_of_the_current_text(viewer, reviewed):
    for name in ("PM-1", "PM-2", "QA-1", "ENGINEER-1"):
        decide.decide(viewer, reviewed.id, name, "dismiss")
    decide.decide(viewer, reviewed.id, "QA-2", "answer", "Five")
    update.update_spec(viewer, reviewed.id)
    assert standing(read.finished(viewer, reviewed.id)).obstacles == ("Next, test-drive the spec",)
    driven = run_step(viewer, reviewed, "test drive")
    assert "3 situations have no answer" in standing(driven).obstacles
    for title in (DOOR, FEE, KEYS):
        decide.decide(viewer, driven.id, point(driven, title).id, "accept")
    assert not standing(read.open_round(viewer, driven.id)).ready
    done = run_step(viewer, driven, "hand-off")
    assert standing(done).headline == "Ready to build"
    changed = retype(viewer, done, "at any hour", "by day")
    assert standing(changed).obstacles == ("The spec has changed since its test drive",)


def test_the_checklist_cannot_test_drive(offline):
    with pytest.raises(Refused, match="needs an AI model"):
        finish.start(offline, play(offline).id, "test drive")
