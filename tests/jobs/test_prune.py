import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from debate.errors import Refused
from debate.exports.csv import csv_bytes
from debate.jobs import results
from debate.jobs.prune.candidates import Candidate, Candidates, as_answer, corrected
from debate.jobs.prune.ledger import ledger_of
from debate.service import decide, read
from debate.service.update import update_spec
from tests.support.jobs.panel import DOWN
from tests.support.jobs.prune import LEDGER, LISTING, QUOTES, TESTING, TEXTS, ruling, script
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
    assert "confirm 1,3" in waiting.question.text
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
    assert [point.fix for point in round_.observations] == ["Add this requirement: Braille keys"]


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
    assert list(items) == [candidate.but(text=" ".join(candidate.text.split())) for candidate in wanted]


def test_a_confirmed_requirement_is_never_cut_or_deferred(viewer, waiting):
    round_ = go_on(viewer, waiting, "confirm 2, 3")
    assert [row.outcome for row in ledger_of(round_).rows] == ["keep", "decide", "decide", "cut"]
    assert [round_.observation(name).resolution for name in ("SCOPE-2", "SCOPE-3")] == ["", ""]
    assert round_.verdict.decision == "Of 4 requirements: keep 1, cut 1; 2 for you to decide"


HOSTILE = {
    "holds no JSON object": "Cut most of it.",
    "have no outcome: 4": ruling("keep", "keep", "cut"),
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


def test_the_default_cap_fits_15000_words(viewer, model):
    script(model)
    spec = SPEC + "Members reserve popular titles online, collecting them after closing time.\n" * 1500
    assert go_on(viewer, play(viewer, spec, job="prune"), "ok").status == "complete"


def test_without_ai_it_says_that_it_needs_a_model(offline):
    with pytest.raises(Refused, match="needs an AI model"):
        play(offline, job="prune")
