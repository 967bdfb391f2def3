import re

import pytest

from debate.core.agents import get_agent, get_all_agents
from debate.core.progress import current, problems, raised_by, ranked
from debate.core.summary import sitting_of
from debate.errors import Refused
from debate.jobs import results
from debate.jobs.panel.verdict import minutes_of
from debate.jobs.request import Request
from debate.service import decide, listeners, planning, read, run
from tests.support import samples
from tests.support.jobs.panel import (
    CHOICE,
    DOWN,
    LAWYER,
    MINOR,
    POINTS,
    REBUTTAL,
    conflict,
    contest,
    leave_it_to_her,
    panel,
    rebut,
    summary,
)
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import CHAIR, ENGINEER, PM, QA, SPEC
from tests.support.waiting import until


def test_agreement_is_blind_and_costs_one_call_per_agent_plus_one(viewer, model):
    model.answer(PM, f"It is far too heavy.\n\n{samples.PM_REPLY}")
    model.answer(CHAIR, summary(answer="It is light."))
    round_ = panel(viewer, inputs={"question": "Is this too heavy?"})
    assert (round_.status, round_.verdict.decision, len(model.requests)) == ("complete", samples.VERDICT, 4)
    for request in model.requests[:3]:
        assert SPEC in request.text and "Is this too heavy?" in request.task
        assert not any(observation.title in request.text for observation in round_.observations)
    assert "Product Manager: It is far too heavy." in model.asked(CHAIR)[0].task
    assert "- Is this too heavy?\n- It is light." in results.as_markdown(round_)


def test_it_is_not_complete_until_her_question_is_answered_and_the_answer_outlasts_a_rebuttal(viewer, model):
    contest(model)
    round_ = panel(viewer, inputs={"question": "Is this too heavy?"})
    assert (round_.status, len(model.asked(CHAIR))) == ("partial", 2)
    model.answer("answer the question from the author under", summary(disagreements=[conflict()], answer="No."))
    round_ = go_on(viewer, round_)
    assert (round_.status, minutes_of(round_).rebuttals, minutes_of(round_).answer) == ("complete", 1, "No.")


def test_points_that_the_chair_leaves_out_are_asked_for_again_and_never_lost(viewer, model):
    model.answer(CHAIR, summary(POINTS[:1]))
    round_ = panel(viewer)
    asked_for = re.search(r"each of these too: (.*)\.", model.asked(CHAIR)[1].task)[1]
    assert set(asked_for.split(", ")) == set(POINTS[1:])
    assert round_.status == "complete" and [bool(point.group) for point in current(round_)] == [True] * 5


def test_the_estimate_prices_the_rebuttals_that_the_host_allows(visit):
    none, one, two = (planning.forecast(visit(rebuttals=most), Request(SPEC, "panel")) for most in range(3))
    assert none.further_usd == 0 and none.likely_usd == one.likely_usd
    assert one.likely_usd / 2 < one.further_usd == pytest.approx(two.further_usd / 2)


def test_all_open_at_once_and_only_as_many_as_there_are_seats(visit, model):
    viewer = visit(panel_size=2)
    held = model.answer(PM, Say(samples.PM_REPLY, hold_at=30))
    model.answer(CHAIR, summary(points=POINTS[:4]))
    round_id = run.start(viewer, Request(SPEC, "panel"))
    until(lambda: [turn.agent_id for turn in read.open_round(viewer, round_id).turns if turn.done] == ["qa"])
    held.release.set()
    round_ = read.finished(viewer, round_id)
    assert not model.asked(ENGINEER)
    assert "## No seat on this panel\n\n- Engineer" in results.as_markdown(round_)


def test_the_chair_merges_sets_aside_and_orders_the_list(viewer, model):
    aside = [{"id": "PM-2", "kind": "not_worth_her_time", "reason": "Metrics live elsewhere.", "quote": ""}]
    model.answer(CHAIR, summary(("ENGINEER-1", "QA-2", "QA-1"), {"PM-1": "QA-1"}, set_aside=aside))
    round_ = panel(viewer)
    assert list(raised_by(round_, round_.observation("QA-1"))) == ["QA Engineer", "Product Manager"]
    assert [point.id for point in ranked(current(round_))] == ["ENGINEER-1", "QA-2", "QA-1"]
    assert "Metrics live elsewhere." in results.as_text(round_)


HOSTILE = {
    "holds no JSON object": "The panel agrees that all is well.",
    "PM-9, which is not a point": summary(disagreements=[conflict("PM-9")]),
    "nobody opposed is no disagreement": summary(disagreements=[conflict("PM-1", "PM-2")]),
    "give each side's position": summary(
        disagreements=[{"topic": "Days", "sides": [side | {"position": " "} for side in conflict()["sides"]]}]
    ),
    "no empty choice": summary(ask_author=CHOICE | {"choices": [""]}),
    "a point that stays.": summary(merges={"PM-1": "QA-1"}, ask_author=CHOICE),
}


@pytest.mark.parametrize("fault", HOSTILE)
def test_a_chair_that_breaks_a_rule_gets_one_repair_and_changes_nothing(viewer, model, fault):
    model.answer(CHAIR, HOSTILE[fault])
    round_ = panel(viewer)
    _, repair = model.asked(CHAIR)
    assert fault in repair.task.partition("<what-to-put-right")[2].partition("</what")[0]
    assert (round_.status, round_.verdict) == ("partial", None)
    assert [point.status for point in round_.observations] == ["open"] * 5


def test_it_is_not_ready_over_an_open_blocker_or_question(viewer, model):
    model.answer(CHAIR, lambda seen: samples.chair(seen) | {"ready": True})
    verdict = panel(viewer).verdict
    assert (verdict.converged, verdict.decision) == (False, "Not ready to build: 1 blocker is open.")
    model.answer(CHAIR, summary(ready=True, ask_author=CHOICE))
    assert "a question waits" in panel(viewer).verdict.decision


def test_a_missing_agent_is_not_agreement_and_a_retry_pays_only_for_what_changed(viewer, model):
    model.answer(ENGINEER, DOWN)
    model.answer(CHAIR, summary(ready=True))
    round_ = panel(viewer)
    assert (round_.status, round_.verdict.converged) == ("partial", False)
    assert "not every reviewer has finished" in round_.verdict.decision
    model.answer(ENGINEER, samples.ENGINEER_REPLY)
    round_ = go_on(viewer, round_)
    assert (round_.status, round_.verdict.converged, problems(round_)) == ("complete", True, [])
    assert (len(model.asked(PM)), len(model.asked(CHAIR))) == (1, 2)


def test_an_agent_that_fails_again_in_other_words_costs_no_second_summary(viewer, model):
    model.answer(ENGINEER, DOWN)
    model.answer(CHAIR, summary(points=POINTS[:4]))
    round_ = panel(viewer)
    model.answer(ENGINEER, Say("As I was saying,", ending="early"))
    assert (go_on(viewer, round_).status, len(model.asked(CHAIR))) == ("partial", 1)


def test_a_reviewer_who_was_cut_off_and_retried_still_counts_as_blind(viewer, model):
    model.answer(QA, Say(samples.QA_REPLY, ending="early"))
    model.answer(CHAIR, DOWN)
    round_ = panel(viewer)
    model.answer(QA, "[NOTHING_FOUND] Nothing more.")
    model.answer(CHAIR, summary(points=[point.id for point in round_.observations]))
    round_ = go_on(viewer, round_)
    assert round_.turn("opening/qa").heard == ("opening/qa",)
    assert set(sitting_of(round_).names) == {"pm", "qa", "engineer"}


@pytest.mark.parametrize(
    ("stance", "revised", "rule"), [("concedes", "", "Three days."), ("revises", "Four days.", "Four days.")]
)
def test_a_card_recommends_what_its_reviewer_now_backs_and_says_so_once(visit, model, stance, revised, rule):
    contest(model, merges={"QA-1": "PM-1"}, ask_author=CHOICE | {"point": "QA-2"})
    rebut(model, PM, stance, "B", revised=revised)
    rebut(model, ENGINEER, "abstains")
    card = go_on(viewer := visit(), panel(viewer), "Five tries").observation("PM-1")
    assert (card.resolution, len(card.options)) == (rule, 3)
    assert [said.text for said in card.additions] == ["I have changed my mind. Lockers are few."]


def test_a_serious_conflict_goes_to_everyone_and_shows_who_changed_their_mind(viewer, model):
    contest(model, ready=True)
    rebut(model, QA, "concedes", "A")
    round_ = panel(viewer)
    assert len({request.task.partition("You are the")[0] for request in model.asked(REBUTTAL)}) == 1
    assert (len(model.requests), round_.verdict.converged) == (8, True)
    assert round_.verdict.details["rebuttals"] == 1
    assert round_.verdict.details["sides"] == [{"pm": "A", "qa": "A", "engineer": "A"}]
    assert "QA Engineer concedes to side A: Lockers are few." in results.as_text(round_)


@pytest.mark.parametrize("rebuttals", [0, 1, 3])
def test_a_chair_cannot_settle_or_merge_away_what_both_sides_hold(visit, model, rebuttals):
    model.answer(QA, MINOR.format("The window is long", "3 days"))
    contest(model, merges={"QA-1": "PM-1"}, settled=[1], ready=True)
    round_ = panel(visit(rebuttals=rebuttals))
    assert (round_.status, round_.verdict.converged) == ("complete", False)
    assert "still disagree" in round_.verdict.decision and len(model.asked(REBUTTAL)) == 3 * rebuttals
    assert [(option.text, option.by) for option in round_.observation("PM-1").options][2:] == [
        ("Say so.", "QA Engineer")
    ]


@pytest.mark.parametrize("settled", [[], [1]])
def test_a_revised_position_ends_a_conflict_only_on_the_chairs_word(viewer, model, settled):
    contest(model, settled=settled)
    rebut(model, QA, "revises", revised="Five days, with a reminder.")
    assert minutes_of(panel(viewer)).disputes[0].settled == bool(settled)


@pytest.mark.parametrize("reply", [DOWN, "I agree.", {"stances": []}], ids=["down", "prose", "evasive"])
def test_silence_in_a_rebuttal_is_not_a_concession(viewer, model, reply):
    contest(model, settled=[1], ready=True)
    model.answer(lambda request: QA in request.task and REBUTTAL in request.task, reply)
    round_ = panel(viewer)
    assert (round_.status, round_.verdict.converged) == ("partial", False)
    assert round_.verdict.details["sides"][0]["qa"] == "B"


@pytest.mark.parametrize(("conflicts", "threshold", "rebuttals"), [(1, 2, 0), (2, 2, 1), (1, 1, 1)])
def test_minor_conflicts_are_argued_only_when_there_are_enough(visit, model, conflicts, threshold, rebuttals):
    for agent in (PM, QA):
        model.answer(agent, MINOR.format("Speed is vague", "open quickly") + MINOR.format("Size", "Books per locker"))
    contest(model, [conflict(), conflict("PM-2", "QA-2")][:conflicts])
    round_ = panel(visit(minor_conflicts=threshold))
    assert (round_.status, round_.verdict.details["rebuttals"]) == ("complete", rebuttals)


@pytest.mark.parametrize(("answer", "kind"), [("Three days.", "accept"), ("Four days", "answer")])
def test_her_answer_waits_across_a_restart_and_decides_its_card(visit, model, monkeypatch, answer, kind):
    heard = []
    monkeypatch.setattr(listeners, "accept_listeners", [lambda _, role: heard.append(role)])
    leave_it_to_her(model)
    round_ = panel(visit())
    assert (round_.status, round_.question.text) == ("waiting", CHOICE["question"])
    calls = len(model.requests)
    round_ = go_on(visit(rebuttals=3), round_, answer)
    assert (round_.status, round_.verdict.decision) == ("complete", "Four days it is.")
    assert len(model.requests) == calls + 1 and f"wait?\n{answer}" in model.requests[-1].task
    card = round_.observation("PM-1")
    assert (card.decision.kind, card.resolution, heard) == (kind, answer, [card.role])
    assert f"- {CHOICE['question']}\n- {answer}" in results.as_markdown(round_)


def test_a_retry_after_her_answer_leaves_the_card_as_she_has_since_made_it(viewer, model):
    leave_it_to_her(model)
    model.answer("answer-from-the-author", DOWN)
    round_ = go_on(viewer, panel(viewer), "Four days")
    decide.decide(viewer, round_.id, "PM-1", "dismiss")
    leave_it_to_her(model)
    round_ = go_on(viewer, round_)
    assert (round_.status, round_.observation("PM-1").status) == ("complete", "dismissed")
    assert "Four days (Its card now says otherwise.)" in results.as_text(round_)


def test_her_answer_settles_a_disagreement_between_the_repeats_of_its_point(visit, model):
    merges = {"QA-1": "PM-1", "ENGINEER-1": "PM-1"}
    contest(model, [conflict("QA-1", "ENGINEER-1")], merges=merges, ask_author=CHOICE, settled=[1])
    viewer = visit(rebuttals=0)
    assert minutes_of(go_on(viewer, panel(viewer), "Five days")).disputes[0].settled


def test_a_later_panel_remembers_dismissals_and_knows_what_is_fixed(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "QA-2", "dismiss")
    model.answer(ENGINEER, "[NOTHING_FOUND] Checked the changes.")
    model.answer(PM, '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days"')
    model.answer(QA, "[CONCERN] major: A stranger could force the keypad\nFix: Lock it.")
    model.answer(CHAIR, summary(merges={"QA-3": "QA-2"}))
    round_ = panel(viewer, SPEC.replace("3 days", "5 days"), after=first.id)
    assert round_.observation("QA-3").closed == "repeated"
    assert "Status: fixed" in model.asked(CHAIR)[-1].task


def test_the_default_cap_fits_four_reviewers_and_a_rebuttal_on_15000_words(viewer, model):
    spec = SPEC + "Members reserve popular titles online, collecting them after closing time.\n" * 1500
    contest(model)
    model.answer(lambda request: LAWYER.prompt in request.task and REBUTTAL not in request.task, "[NOTHING_FOUND] Law.")
    scripted = model.reply_to

    def at_full_length(request):
        say = scripted(request)
        say.usage = {"input_tokens": len(request.text) // 3, "output_tokens": request.body["max_tokens"]}
        return say

    model.reply_to = at_full_length
    round_ = panel(viewer, spec, agents=(*get_all_agents(), LAWYER))
    assert (round_.status, len(model.requests)) == ("complete", 10)
    assert 1.5 < round_.cost_usd < 3


def test_a_rebuttal_over_the_cap_leaves_the_first_verdict(visit, model):
    contest(model)
    model.answer(PM, Say(samples.PM_REPLY, usage={"output_tokens": 60_000}))
    round_ = panel(visit(round_cap_usd=1))
    assert (round_.status, round_.verdict.converged, model.asked(REBUTTAL)) == ("partial", False, [])
    assert "cap" in round_.problem


def test_without_ai_the_panel_merges_duplicates_in_code(offline, model):
    twin = get_agent("qa").but(id="twin", name="Second QA")
    round_ = panel(offline, SPEC + "\nCodes expire after a while.\n", agents=(get_agent("qa"), twin))
    twins = [point for point in round_.observations if point.agent_id == "twin"]
    assert twins and all(round_.observation(twin.same_as).agent_id == "qa" for twin in twins)
    assert {twin.closed for twin in twins} == {"merged"}
    assert (round_.status, round_.verdict.converged, model.requests) == ("complete", False, [])


def test_the_host_can_switch_the_panel_off(visit):
    with pytest.raises(Refused, match="switched off"):
        panel(visit(jobs_off="panel"))
