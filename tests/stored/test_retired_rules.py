"""The stored checklist round has an open point from `unnamed-dependency`, a rule that has since been retired."""

import json
import shutil

import pytest

from debate.backends.checklist.rules import RETIRED
from debate.service import decide, identity, read
from debate.service.app import Viewer
from debate.service.update import update_spec
from tests.stored.write import FOLDER
from tests.support.rounds import play
from tests.support.samples import ENGINEER

POINT = "ENGINEER-2"
ANSWER = "Texts go through Twilio."


def stored(name):
    return json.loads((FOLDER / "format-1" / f"{name}.json").read_text("utf-8"))


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{shutil.copy(FOLDER / 'format-1.sqlite', tmp_path)}"


@pytest.fixture
def viewer(visit):
    app = visit().app
    return Viewer(app, identity.browser_owner(app, stored("visitor")["browser"]))


@pytest.fixture
def first(viewer):
    round_ = read.open_round(viewer, stored("round-checklist")["id"])
    assert (round_.observation(POINT).status, round_.observation(POINT).rule in RETIRED) == ("open", True)
    return round_


def by_checklist(viewer, spec, after):
    return play(viewer, spec, after=after.id, checklist=True)


def test_it_stays_open_and_unchecked_until_she_dismisses_it(viewer, first):
    second = by_checklist(viewer, first.spec.replace("TBD", "5"), first)
    point = second.observation(POINT)
    assert point.status == "open" and point.check.reason.startswith("Not checked")
    decide.decide(viewer, second.id, POINT, "dismiss")
    assert by_checklist(viewer, second.spec, second).observation(POINT).status == "dismissed"


def test_her_answer_closes_it_once_it_is_in_the_spec(viewer, first):
    decide.decide(viewer, first.id, POINT, "answer", ANSWER)
    second = by_checklist(viewer, first.spec.replace("TBD", "5"), first)
    assert second.observation(POINT).status == "accepted"
    update_spec(viewer, second.id)
    third = by_checklist(viewer, read.finished(viewer, second.id).current_text, second)
    point = third.observation(POINT)
    assert ANSWER in third.spec
    assert point.status == "fixed" and "not checked" in point.check.reason


@pytest.mark.parametrize(
    ("wording", "status"),
    [("Lockers stand by the door.", "fixed"), ("When a book is put in a locker, we text the reader a code.", "open")],
)
def test_undecided_it_closes_only_when_its_passage_is_gone(viewer, first, wording, status):
    spec = first.spec.replace(first.observation(POINT).quotes[0], wording)
    assert by_checklist(viewer, spec, first).observation(POINT).status == status


def test_a_model_is_asked_about_it_and_can_close_it(viewer, first, model):
    model.answer(ENGINEER, f'[FIXED] {POINT}: It names the sender.\nQuote: "{ANSWER}"')
    second = play(viewer, f"{first.spec}\n{ANSWER}\n", after=first.id)
    assert "unnamed dependency" in model.asked(ENGINEER)[0].task
    assert (second.by_checklist, second.observation(POINT).status) == (False, "fixed")


def test_she_can_dismiss_it_in_a_later_model_round(viewer, first, model):
    model.answer(ENGINEER, f"[STILL_OPEN] {POINT}: Nobody is named.")
    second = play(viewer, first.spec, after=first.id)
    assert (second.by_checklist, second.observation(POINT).status) == (False, "open")
    assert decide.decide(viewer, second.id, POINT, "dismiss").status == "dismissed"
