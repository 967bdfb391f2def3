import csv
import io
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from debate.core.edits import DEFER, REMOVE
from debate.errors import Refused
from debate.exports.csv import csv_bytes
from debate.jobs import results
from debate.jobs.prune.candidates import Candidate, Candidates, as_answer, corrected
from debate.jobs.prune.ledger import ledger_of
from debate.jobs.prune.listing import listed_in
from debate.service import decide, read, run, scope
from debate.service.update import change_edit, type_in, update_spec
from debate.ui.round.operations import next_request
from tests.support.jobs.panel import DOWN
from tests.support.jobs.prune import LEDGER, LISTING, QUOTES, TESTING, TEXTS, inventory, ruling, script
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import EDITOR, QA, SPEC

LISTED = Candidates(items=tuple(Candidate(number=at, text=text) for at, text in enumerate(TEXTS, 1)))
WORDING = st.text("ok;: 1\n\r\u2028é", min_size=1).filter(str.split)


@pytest.fixture
def waiting(viewer, model):
    script(model)
    return play(viewer, job="prune")


def test_nobody_argues_until_she_has_seen_the_list(waiting, model):
    assert (waiting.status, len(model.requests)) == ("waiting", 1)
    assert "confirm 1,3" in results.as_text(waiting) and "confirm 1,3" not in waiting.question.text
    assert f"3. A quick door\n   “{QUOTES[2]}”" in results.as_text(waiting)


@pytest.mark.parametrize("quotes", [[], ["Lockers are heated"], QUOTES[:2]], ids=["empty", "invented", "repeated"])
def test_a_list_that_is_empty_invented_or_repeats_itself_is_refused(viewer, model, quotes):
    model.answer(LISTING, {"candidates": [{"text": "Heated lockers", "quote": quote} for quote in quotes]})
    round_ = play(viewer, job="prune")
    assert (round_.status, round_.question, len(model.requests)) == ("failed", None, 2)


def test_the_panel_argues_over_her_corrected_list_after_a_restart(visit, waiting, model):
    for task in (TESTING, LEDGER):
        model.answer(task, ruling("keep", "keep", "keep", "keep", numbers=(1, 2, 4, 5)))
    round_ = go_on(visit(), waiting, "drop 3; edit 2: Five days; no more; add confirmed: Braille keys")
    ledger = ledger_of(round_)
    assert ledger.version == 2
    assert [row.line for row in ledger.rows][1::2] == ["2. Five days; no more", "5. Braille keys (confirmed)"]
    assert all("Braille keys" in seen.task and "A quick door" not in seen.task for seen in model.asked(TESTING))
    assert [point.fix for point in round_.observations] == [
        "Keep it, and correct the spec to say: Five days; no more",
        "Add this requirement: Braille keys",
    ]
    assert [row.standing(round_) for row in ledger.rows] == ["No change", "Not in the spec yet"] * 2


@pytest.mark.parametrize("answer", ["keep the good ones", "confirm 9", "drop all", "confirm 1; drop two"])
def test_an_answer_that_cannot_be_read_is_asked_for_again(viewer, waiting, model, answer):
    round_ = go_on(viewer, waiting, answer)
    assert (round_.status, len(model.requests)) == ("waiting", 1)
    assert "Nothing was changed." in round_.question.text
    assert ledger_of(go_on(viewer, round_, "OK")).version == 1


@settings(max_examples=25)
@example("Soon; drop 1", "Later\nconfirm 3", False)
@given(WORDING, WORDING, st.booleans())
def test_whatever_she_types_in_the_table_stays_wording(edited, added, confirmed):
    wanted = [
        Candidate(number=2, text=edited, confirmed=confirmed),
        Candidate(number=5, text=added, confirmed=confirmed),
    ]
    items = corrected(LISTED, as_answer(LISTED, wanted)).items
    assert list(items) == [item.but(text=" ".join(item.text.split()), corrected=item.number == 2) for item in wanted]


def test_a_confirmed_requirement_is_never_cut_or_deferred(viewer, waiting):
    round_ = go_on(viewer, waiting, "confirm 2, 3")
    assert [row.outcome for row in ledger_of(round_).rows] == ["keep", "decide", "decide", "cut"]
    assert [round_.observation(name).resolution for name in ("SCOPE-2", "SCOPE-3")] == ["", ""]
    assert round_.verdict.decision == "Of 4 requirements: keep 1, cut 1; 2 for you to decide"


HOSTILE = {
    "holds no JSON object": "Cut most of it.",
    "more than one outcome: 1": ruling(*["keep"] * 5, numbers=(1, 1, 2, 3, 4)),
    "not on the list: 5": ruling(*["keep"] * 5),
    "need a reason": ruling(*["keep"] * 4, reason=" "),
    "as it should now read": ruling("simplify", "keep", "keep", "keep"),
    "kept or simplified": ruling("merge", "cut", "keep", "keep", into=2, change="Both."),
}


@pytest.mark.parametrize("fault", HOSTILE)
def test_a_ledger_that_breaks_a_rule_gets_one_repair_and_is_not_used(viewer, waiting, model, fault):
    model.answer(LEDGER, HOSTILE[fault])
    round_ = go_on(viewer, waiting, "confirm 1")
    _, repair = model.asked(LEDGER)
    assert fault in repair.task
    assert (round_.status, round_.verdict, round_.observations) == ("partial", None, ())


def test_nothing_is_cut_while_a_reviewer_is_missing(viewer, waiting, model):
    model.answer(QA, DOWN)
    round_ = go_on(viewer, waiting, "ok")
    assert (round_.status, round_.verdict, model.asked(LEDGER)) == ("partial", None, [])
    script(model)
    assert go_on(viewer, round_).status == "complete"
    assert len(model.asked(TESTING)) == 4


def test_the_ledger_is_advice_until_she_accepts_a_row(viewer, waiting, model):
    round_ = go_on(viewer, waiting, "ok")
    assert round_.current_text == SPEC
    decide.decide(viewer, round_.id, "SCOPE-4", "accept")
    edit = {"action": "replace", "text": ""}
    edits = [
        {**edit, "observations": ["SCOPE-4"], "passage": "| Books per locker | 4 |"},
        {**edit, "observations": ["SCOPE-3"], "passage": QUOTES[2]},
    ]
    model.answer(EDITOR, {"edits": edits})
    update_spec(viewer, round_.id)
    round_ = read.finished(viewer, round_.id)
    assert "Books per locker" not in round_.current_text and QUOTES[2] in round_.current_text
    rows = list(csv.DictReader(io.StringIO(csv_bytes(results.table(round_)).decode("utf-8-sig"))))
    assert [row["status"] for row in rows] == ["no change", "advice", "advice", "accepted"]
    assert (rows[3]["requirement"], rows[3]["dissent"]) == ("'=Four books a locker", "")
    assert "QA Engineer: keep" in rows[2]["dissent"]


AGAIN = "ended early"
LATER = "\n\n## Later (not in this release)\n\n"
DEFERRED = "- A pickup window (“The reader has 3 days to collect the book.”)"
WINDOW, DOOR = (
    "- The reader has 3 days to collect the book.\n",
    "- The door should open quickly after the code is entered.\n",
)


def test_a_list_that_ends_early_is_asked_for_the_rest_and_what_is_still_left_is_listed_by_code(viewer, model):
    model.answer(LISTING, inventory(slice(1, 2)))
    model.answer(AGAIN, inventory(slice(1), ()))
    round_ = play(viewer, job="prune")
    asked = re.search(r"(?s)<sentences-to-account-for-\w+>(.*?)</sen", model.asked(AGAIN)[0].task)[1]
    assert re.findall(r"(?m)^\d+", asked) == ["2", "4", "7"]
    listed = [candidate.text for candidate in listed_in(round_).items]
    assert listed == [*TEXTS[:2], DOOR[2:-1], "Books per locker | 4"] and len(model.requests) == 2


def test_a_long_spec_that_is_twice_passed_over_gives_no_list(viewer, model):
    script(model)
    model.answer(AGAIN, {"candidates": []})
    round_ = play(viewer, SPEC + "\nIt must ring.\n" * 70, job="prune")
    assert (round_.status, round_.question, listed_in(round_)) == ("partial", None, None)


@pytest.mark.parametrize("task", [TESTING, LEDGER])
def test_outcomes_that_end_early_are_asked_for_the_rest_until_each_candidate_has_one(viewer, waiting, model, task):
    model.answer(task, ruling("keep"))
    round_ = go_on(viewer, waiting, "ok")
    assert (round_.status, round_.verdict) == ("partial", None)
    assert re.search(r"<still-missing-\w+>\n2. A pickup window\n3", model.asked(AGAIN)[0].task)
    model.requests.clear()
    script(model)
    model.answer(AGAIN, ruling("defer", "cut", "cut", numbers=(2, 3, 4)))
    round_ = go_on(viewer, round_)
    assert [(row.outcome, len(row.votes)) for row in ledger_of(round_).rows] == [
        (outcome, 3) for outcome in ("keep", "defer", "cut", "cut")
    ]
    assert all(AGAIN in seen.task for seen in model.asked(task))


def updated(viewer, round_, *accepted, **options):
    for name in accepted:
        decide.decide(viewer, round_.id, name, "accept")
    update_spec(viewer, round_.id, **options)
    return read.finished(viewer, round_.id)


def by_editor(action, passage, text):
    return {"edits": [{"observations": ["SCOPE-2"], "action": action, "passage": passage, "text": text}]}


EDITORS = {
    "only deletes": by_editor("replace", WINDOW[2:-1], ""),
    "writes a list of its own": by_editor("add_below", "", "## Someday\n\n- The window"),
    "writes nothing": {"edits": []},
    "is down": Say(status=400),
}


@pytest.mark.parametrize("editor", EDITORS)
def test_a_deferral_leaves_the_release_and_lands_in_a_list_for_later_whatever_the_editor_does(
    viewer, waiting, model, editor
):
    model.answer(EDITOR, EDITORS[editor])
    round_ = updated(viewer, go_on(viewer, waiting, "ok"), "SCOPE-2")
    assert round_.current_text == f"{SPEC.replace(WINDOW, '').rstrip()}{LATER}{DEFERRED}\n"
    assert (round_.unwritten, ledger_of(round_).rows[1].standing(round_)) == ([], "Accepted")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_list_for_later_has_one_heading_whichever_deferrals_stand(viewer, model, line_end):
    def later():
        text = read.open_round(viewer, round_.id).current_text
        assert "\n" not in text.replace(line_end, "")
        return text.replace(line_end, "\n").partition("TBD |")[2]

    script(model)
    model.answer(LEDGER, ruling("keep", "defer", "defer", "keep"))
    round_ = go_on(viewer, play(viewer, SPEC.replace("\n", line_end), job="prune"), "ok")
    for name in ("SCOPE-2", "SCOPE-3"):
        updated(viewer, round_, name, own_words_only=True)
    both = f"{LATER}{DEFERRED}\n- A quick door\n"
    assert later() == both
    for rejected, text in ((True, f"{LATER}- A quick door\n"), (False, both)):
        change_edit(viewer, round_.id, "later-SCOPE-2", rejected)
        assert later() == text
    decide.decide(viewer, round_.id, "SCOPE-2", "open")
    assert later() == f"{LATER}- A quick door\n"
    text = read.open_round(viewer, round_.id).current_text
    type_in(viewer, round_.id, text, text.replace("Later (not in this release)", "Phase 2"))
    assert later() == "\n\n## Phase 2\n\n- A quick door\n"


def test_a_second_cut_adds_to_the_list_that_the_spec_has(viewer, model):
    script(model)
    model.answer(LISTING, inventory(not_requirements=range(20)))
    spec = f"{SPEC.rstrip()}{LATER}- Heating\n\n## Team\n\nTwo people.\n"
    round_ = updated(viewer, go_on(viewer, play(viewer, spec, job="prune"), "ok"), "SCOPE-2", own_words_only=True)
    assert round_.current_text == spec.replace(WINDOW, "").replace("Heating", f"Heating\n{DEFERRED}")


def test_code_removes_no_sentence_that_holds_another_requirement(viewer, model):
    script(model)
    spec = SPEC.replace("collect the book.\n- The door", "collect the book, and The door")
    model.answer(LISTING, inventory(not_requirements=range(20)))
    round_ = updated(viewer, go_on(viewer, play(viewer, spec, job="prune"), "ok"), "SCOPE-3", own_words_only=True)
    assert round_.observation("SCOPE-3").fix.endswith("in its sentence are decided separately.")
    assert (round_.current_text, ledger_of(round_).rows[2].standing(round_)) == (spec, "Not in the spec yet")


def test_the_tally_and_the_ledger_follow_her_decisions_and_the_spec(viewer, waiting):
    def tally():
        return results.headline(read.open_round(viewer, round_.id)).removeprefix("Of 4 requirements: ")

    round_ = go_on(viewer, waiting, "confirm 2; edit 4: Six books a locker")
    with pytest.raises(Refused, match="Say which"):
        decide.decide(viewer, round_.id, "SCOPE-2", "accept")
    assert tally() == "keep 1; 3 for you to decide (the panel would cut 2)"
    decide.decide(viewer, round_.id, "SCOPE-4", "accept", "Keep it, and correct the spec to say: Six books a locker")
    decide.decide(viewer, round_.id, "SCOPE-2", "accept", DEFER)
    assert tally() == "keep 2, defer 1; 1 for you to decide (the panel would cut 1)"
    decide.decide(viewer, round_.id, "SCOPE-4", "dismiss")
    round_ = updated(viewer, round_, "SCOPE-3", own_words_only=True)
    assert not any(text in round_.current_text for text in (WINDOW, DOOR, DEFER, REMOVE))
    change_edit(viewer, round_.id, next(edit.id for edit in round_.edits if "door" in edit.before), rejected=True)
    assert tally() == "keep 3, defer 1"
    report = results.as_text(read.open_round(viewer, round_.id))
    assert "| A quick door | Keep | Switched off | Cut |" in report and "cut 2" not in report


def test_the_next_round_reviews_the_smaller_spec_and_keeps_every_card(viewer, waiting):
    round_ = updated(viewer, go_on(viewer, waiting, "ok"), "SCOPE-3", own_words_only=True)
    review = read.finished(viewer, run.start(viewer, next_request(round_, "claude")))
    assert (review.format, review.spec) == ("review", SPEC.replace(DOOR, ""))
    assert {point.id: point.status for point in review.carried} == {
        "SCOPE-2": "open",
        "SCOPE-3": "fixed",
        "SCOPE-4": "open",
    }
    again = go_on(viewer, play(viewer, job="prune", after=review.id), "ok")
    new = [point for point in again.observations if point.raised_in == 3]
    assert [point.status for point in new] == ["open"] * 3
    assert len({point.id for point in again.observations}) == len(again.observations)


def test_the_default_cap_fits_15000_words(viewer, model):
    script(model)
    model.answer(LISTING, inventory(not_requirements=range(1509)))
    spec = SPEC + "Members reserve popular titles online, collecting them after closing time.\n" * 1500
    assert go_on(viewer, play(viewer, spec, job="prune"), "ok").status == "complete"


def test_without_ai_it_says_that_it_needs_a_model(offline):
    with pytest.raises(Refused, match="needs an AI model"):
        play(offline, job="prune")


def test_a_deferral_is_one_change_whichever_of_its_edits_she_switches(viewer, waiting):
    round_ = updated(viewer, go_on(viewer, waiting, "ok"), "SCOPE-2", own_words_only=True)
    assert len(round_.edits) == 2
    for edit in round_.edits:
        for rejected, text in ((True, SPEC), (False, round_.current_text)):
            change_edit(viewer, round_.id, edit.id, rejected)
            assert read.open_round(viewer, round_.id).current_text == text


@pytest.mark.parametrize("outcome", ["defer", "cut"])
def test_she_takes_out_what_the_panel_keeps_and_can_go_back(viewer, waiting, model, outcome):
    model.answer(LEDGER, ruling("keep", "keep", "keep", "keep"))
    round_ = go_on(viewer, waiting, "ok")
    scope.take_out(viewer, round_.id, 3, outcome)
    round_ = updated(viewer, round_, own_words_only=True)
    assert results.headline(round_) == f"Of 4 requirements: keep 3, {outcome} 1"
    assert DOOR not in round_.current_text and ("- A quick door" in round_.current_text) == (outcome == "defer")
    for number in (3, 9):
        with pytest.raises(Refused):
            scope.take_out(viewer, round_.id, number, outcome)
    decide.decide(viewer, round_.id, "SCOPE-3", "open")
    round_ = read.open_round(viewer, round_.id)
    assert (results.headline(round_), round_.current_text) == ("Of 4 requirements: keep 4", SPEC)


def test_advice_that_she_has_not_taken_is_counted_as_undecided(viewer, waiting):
    round_ = go_on(viewer, waiting, "ok")
    decide.decide(viewer, round_.id, "SCOPE-3", "ask", who="Sam")
    decide.decide(viewer, round_.id, "SCOPE-4", "accept", round_.observation("SCOPE-4").options[0].text)
    round_ = read.open_round(viewer, round_.id)
    assert [row.result(round_) for row in ledger_of(round_).rows] == ["keep", "decide", "decide", "defer"]
