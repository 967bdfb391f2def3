"""No point is lost by folding, no dismissed one returns, and nothing kept from the model reaches it."""

import pytest

from debate.core import progress
from debate.core.standing import standing
from debate.errors import OverLimit, Refused
from debate.jobs import results
from debate.jobs.request import Request, new_round_id
from debate.service import choices, decide, delete, read, run, update
from tests.support.databases import on_both_databases
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import ENGINEER, PM, QA
from tests.support.samples import SPEC as LOCKERS
from tests.support.waiting import until

SPEC = "# Pay\n\nThe app uploads the receipt and charges the card.\n\nExports are fast.\n"
TIMED = SPEC.replace("are fast", "take 2 s")
NOTHING = "[NOTHING_FOUND] Checked."
SPEED = '[CONCERN] blocker: Speed has no measure\nWhy: Nobody can test it.\nQuote: "Exports are fast."'
MINOR = SPEED.replace("blocker", "minor")
ADJECTIVE = '[CONCERN] blocker: Untestable adjective\nWhy: Testers lack a threshold.\nQuote: "Exports are fast."'
FIXED = '[FIXED] PM-1: It has a limit.\nQuote: "Exports take 2 s."'


@pytest.fixture
def review(viewer, model):
    def next_round(spec=SPEC, pm=NOTHING, qa=NOTHING, after=None):
        for who, reply in ((PM, pm), (QA, qa), (ENGINEER, NOTHING)):
            model.answer(who, reply)
        return play(viewer, spec, after=after and after.id)

    return next_round


def statuses(round_):
    return {point.id: point.closed or point.status for point in round_.observations}


@pytest.mark.parametrize(
    ("passage", "point", "things"),
    [
        (
            "It uploads the receipt and charges the card.",
            "No failure path for the {0}\nWhy: Nothing says what the user sees when the {0} is rejected.",
            ("receipt", "card"),
        ),
        (
            "It exports CSV and PDF.",
            "No size limit for {0}\nWhy: Nothing says how large one {0} file may grow.",
            ("CSV", "PDF"),
        ),
        ("系统上传收据并从银行卡扣款。", "{0}失败未定义\nWhy: 没有说明{0}失败时用户看到什么。", ("上传", "扣款")),
    ],
)
def test_like_points_on_different_parts_of_a_passage_both_stand(review, passage, point, things):
    reply = "\n\n".join(f'[CONCERN] major: {point.format(thing)}\nQuote: "{passage}"' for thing in things)
    assert statuses(review(passage, qa=reply)) == {"QA-1": "open", "QA-2": "open"}


def test_a_near_repeat_in_one_turn_is_recorded_and_an_exact_one_is_not(review):
    round_ = review(pm=f"{MINOR}\n\n{MINOR}\n\n{SPEED}")
    assert (statuses(round_), standing(round_).counts) == ({"PM-1": "open", "PM-2": "merged"}, "1 blocker")


def test_a_check_that_nobody_asked_for_is_not_a_review(review):
    assert review(qa="[STILL_OPEN] QA-1: The card is charged twice.").status == "partial"


def test_a_blocker_that_repeats_an_open_minor_point_makes_it_a_blocker(review):
    assert standing(review(qa=f"{ADJECTIVE}\nRepeats: PM-1", after=review(pm=MINOR))).counts.endswith(" · 1 blocker")


@pytest.mark.parametrize(("stance", "left"), [("withdraws", "QA-1"), ("changes", "PM-1")])
def test_a_reviewer_cannot_take_back_the_blocker_of_another(viewer, model, review, stance, left):
    round_ = review(pm=MINOR, qa=f"{ADJECTIVE}\nRepeats: PM-1")
    model.answer("It is fine.", {"stance": stance, "answer": "I see.", "observation": MINOR})
    decide.reply(viewer, round_.id, "PM-1", "It is fine.")
    outstanding = progress.outstanding(read.finished(viewer, round_.id))
    assert [(point.id, point.severity) for point in outstanding] == [(left, "blocker")]


def test_a_repeat_stands_once_its_original_is_called_fixed(review):
    fixed = '[FIXED] QA-1: Explained.\nQuote: "They feel quick."'
    second = review(SPEC + "They feel quick.", f"{ADJECTIVE}\nRepeats: QA-1", fixed, after=review(qa=SPEED))
    assert (statuses(second), standing(second).counts) == (
        {"QA-1": "fixed", "PM-1": "open"},
        "1 fixed, 1 new · 1 blocker",
    )


def test_a_dismissal_covers_the_words_of_a_merged_duplicate(viewer, review):
    first = review(pm=SPEED, qa=f"{ADJECTIVE}\nRepeats: PM-1")
    decide.decide(viewer, first.id, "PM-1", "dismiss")
    assert review(qa=ADJECTIVE, after=first).observation("QA-2").closed_reason == "Repeats PM-1, which you dismissed."


def test_a_dismissal_comes_back_with_its_passage(viewer, review):
    first = review(pm=SPEED)
    decide.decide(viewer, first.id, "PM-1", "dismiss")
    assert statuses(review(pm=SPEED, after=review(TIMED, after=first))) == {"PM-1": "dismissed", "PM-2": "repeated"}


def test_changes_count_from_the_last_round_that_checked_a_point(model, review):
    broken = review(TIMED, pm="Lovely.", qa="[CONCERN] major: No refunds", after=review(pm=SPEED))
    third = review(TIMED, pm=FIXED, qa='[FIXED] QA-1: Yes.\nQuote: "charges the card"', after=broken)
    assert statuses(third) == {"PM-1": "fixed", "QA-1": "open"}
    assert "Added: Exports take 2 s." in model.asked(PM)[-1].task


def test_only_reopening_a_fixed_point_on_its_own_round_undoes_the_fix(viewer, review):
    first = review(pm=SPEED)
    second = review(TIMED, pm=FIXED, after=first)
    with pytest.raises(Refused, match="later round has fixed"):
        decide.decide(viewer, first.id, "PM-1", "accept")
    assert statuses(read.open_round(viewer, second.id)) == {"PM-1": "fixed"}
    decide.decide(viewer, second.id, "PM-1", "open")
    report = results.as_text(read.open_round(viewer, second.id))
    assert "Reopened after the reviewer said: It has a limit." in report
    assert "Fixed" not in report


@pytest.mark.parametrize(("wording", "counts"), [("", "1 blocker"), ("Exports take 2 s.", "")])
def test_an_accepted_blocker_counts_if_the_update_left_it_out(viewer, review, wording, counts):
    round_ = review(pm=SPEED)
    decide.decide(viewer, round_.id, "PM-1", "accept", wording)
    update.update_spec(viewer, round_.id, own_words_only=True)
    assert standing(read.open_round(viewer, round_.id)).counts == counts


def test_a_new_decision_is_not_taken_for_written_because_an_old_one_was(viewer, review):
    first = review(pm=SPEED)
    decide.decide(viewer, first.id, "PM-1", "accept", "Exports take 2 s.")
    update.update_spec(viewer, first.id, own_words_only=True)
    second = review(TIMED, after=first)
    decide.decide(viewer, second.id, "PM-1", "accept", "Exports take 1 s.")
    assert [point.id for point in review(TIMED, after=second).unwritten] == ["PM-1"]


def test_the_headline_says_when_the_checklist_could_not_read_the_spec(offline):
    round_ = play(offline, "# 支付\n\n" + "用户点击按钮后系统扣款。导出要快。\n" * 5)
    assert standing(round_).headline == "Mostly unchecked: the checklist reads only English"


@pytest.mark.parametrize("between", ["nothing", "the checklist", "a failed round"])
def test_text_kept_to_the_checklist_never_reaches_the_model(viewer, model, review, between):
    spec = LOCKERS + "\nThe price of ZEBRACORP is TBD.\n\nThe ZEBRACORP import must be seamless.\n"
    last = play(viewer, spec, checklist=True, background="We buy ZEBRACORP in May.")
    secret = [point for point in last.observations if "ZEBRACORP" in point.model_dump_json()]
    kept = next(point for point in last.observations if point not in secret)
    decide.decide(viewer, last.id, secret[0].id, "answer", "ZEBRACORP costs a lot.")
    decide.decide(viewer, last.id, kept.id, "dismiss", "Intentional")
    if between == "the checklist":
        last = play(viewer, LOCKERS, checklist=True, after=last.id)
    elif between == "a failed round":
        last = review(LOCKERS, pm="Lovely.", after=last)
    round_ = review(LOCKERS, pm="[CONCERN] One", qa="[CONCERN] Two", after=last)
    assert not [seen for seen in model.requests if "ZEBRACORP" in seen.text or "seamless" in seen.text]
    assert "The author's reason: Intentional" in model.requests[-1].task
    assert (round_.observation(kept.id).status, round_.observation(kept.id).title) == ("dismissed", kept.title)
    assert len(statuses(round_)) == len(round_.observations)


def test_after_the_checklist_the_model_is_shown_only_what_was_added(viewer, model, review):
    review(TIMED, after=play(viewer, SPEC, checklist=True))
    assert "Added: Exports take 2 s.\nSome lines were removed." in model.requests[0].task
    assert "are fast" not in model.requests[0].text


@on_both_databases
def test_a_new_round_stops_the_running_one_only_if_it_starts(viewer, model):
    model.answer(PM, Say(f"{SPEED}\n\n{ADJECTIVE}", hold_at=len(SPEED) + 2))
    first = run.start(viewer, Request(SPEC))
    until(lambda: any(turn.text.endswith("\n\n") for turn in read.open_round(viewer, first).turns))
    with pytest.raises(OverLimit):
        run.start(viewer, Request("漢" * 450_000, after=first))
    assert [summary.status for summary in read.history(viewer)] == ["running"]
    second = run.start(viewer, Request(SPEC, after=first))
    assert model.requests[0].hung_up.wait(10)
    assert [point.id for point in read.open_round(viewer, second).carried] == ["PM-1"]


def test_deleting_a_spec_takes_the_debates_on_its_cards(viewer, review):
    point = f"{SPEED}\nRecommended: Two seconds — Costly.\nOption: A minute — Cheap."
    rounds = [review(pm=point), review(pm=point)]
    debates = [choices.debate_card(viewer, round_.id, "PM-1", new_round_id()) for round_ in rounds]
    delete.delete_spec(viewer, rounds[0].id)
    assert {summary.id for summary in read.history(viewer)} == {rounds[1].id, debates[1]}
