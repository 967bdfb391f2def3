import pytest

from debate.core.agents import get_agent, get_all_agents
from debate.core.progress import current, problems, raised_by, ranked
from debate.core.summary import sitting_of
from debate.errors import Refused
from debate.jobs import results
from debate.jobs.panel.verdict import minutes_of
from debate.jobs.request import Request
from debate.service import decide, read, run
from tests.support import samples
from tests.support.jobs.panel import (
    CHOICE,
    DOWN,
    LAWYER,
    MINOR,
    MODERATOR,
    POINTS,
    REBUTTAL,
    conflict,
    contest,
    leave_it_to_her,
    panel,
    rebut,
    summary,
    without_blockers,
)
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import ENGINEER, PM, QA, SPEC
from tests.support.waiting import until


def test_agreement_is_blind_and_costs_one_call_per_agent_plus_one(viewer, model):
    without_blockers(model)
    model.answer(MODERATOR, summary(converged=True, answer="It is light."))
    round_ = panel(viewer, inputs={"question": "Is this too heavy?"})
    assert (round_.status, round_.verdict.converged, len(model.requests)) == ("complete", True, 4)
    for request in model.requests[:3]:
        assert SPEC in request.text and "Is this too heavy?" in request.task
        assert not any(observation.title in request.text for observation in round_.observations)
    assert {point.support for point in minutes_of(round_).points} == {"Raised by one"}
    assert "It is light." in results.as_markdown(round_)


def test_all_open_at_once_and_only_as_many_as_there_are_seats(visit, model):
    viewer = visit(panel_size=2)
    held = model.answer(PM, Say(samples.PM_REPLY, hold_at=30))
    model.answer(MODERATOR, summary(points=POINTS[:4]))
    round_id = run.start(viewer, Request(SPEC, "panel"))
    until(lambda: [turn.agent_id for turn in read.open_round(viewer, round_id).turns if turn.done] == ["qa"])
    held.release.set()
    round_ = read.finished(viewer, round_id)
    assert not model.asked(ENGINEER)
    assert "## No seat on this panel\n\n- Engineer" in results.as_markdown(round_)


def test_the_moderator_merges_rejects_and_orders_the_list(viewer, model):
    rulings = {
        "PM-1": {"outcome": "duplicate", "same_as": "QA-1"},
        "PM-2": {"outcome": "rejected", "reason": "Metrics live elsewhere."},
    }
    model.answer(MODERATOR, summary(rulings, POINTS[::-1]))
    round_ = panel(viewer)
    merged, kept = round_.observation("PM-1"), round_.observation("QA-1")
    assert (merged.closed, merged.same_as, kept.severity) == ("merged", "QA-1", "blocker")
    assert list(raised_by(round_, kept)) == ["QA Engineer", "Product Manager"]
    assert [point.id for point in ranked(current(round_))] == ["QA-1", "ENGINEER-1", "QA-2"]
    assert round_.verdict.blockers == ("QA-1: The text message may never arrive",)
    assert "Metrics live elsewhere." in round_.observation("PM-2").closed_reason
    assert "Metrics live elsewhere." in results.as_text(round_)


@pytest.mark.parametrize(
    ("ruled", "evidence", "outcome"),
    [
        ("accepted", "Doors are red", "lacking_evidence"),
        ("for_author", "", "lacking_evidence"),
        ("accepted", "Books per locker", "accepted"),
    ],
)
def test_agreement_without_evidence_is_not_promoted(viewer, model, ruled, evidence, outcome):
    for agent in (QA, ENGINEER):
        model.answer(agent, '[CONCERN] major: Lockers are too small\nQuote: "Lockers are tiny"\nFix: Enlarge them.')
    rulings = {
        "QA-1": {"outcome": ruled, "evidence": evidence},
        "ENGINEER-1": {"outcome": "duplicate", "same_as": "QA-1"},
    }
    model.answer(MODERATOR, summary(rulings, ("QA-1", "ENGINEER-1", "PM-1", "PM-2")))
    round_ = panel(viewer)
    assert minutes_of(round_).points[0].outcome == outcome
    point = round_.observation("QA-1")
    assert (point.quotes, point.lesser) == (((evidence,), False) if outcome == "accepted" else ((), True))


POSTPONED = {"outcome": "postponed", "postponement": {"owner": "Support", "risk": "Readers complain."}}
HOSTILE = {
    "holds no JSON object": "The panel agrees that all is well.",
    "have no ruling: ENGINEER-1": summary(points=POINTS[:4]),
    "more than one ruling: PM-1": summary(points=(*POINTS, "PM-1")),
    "not points to rule on: PM-9": summary(points=(*POINTS, "PM-9")),
    "same_as must name a point that stays": summary(
        {"PM-1": {"outcome": "duplicate", "same_as": "QA-1"}, "QA-1": {"outcome": "duplicate", "same_as": "PM-1"}}
    ),
    "PM-1: a blocker or major point cannot be postponed": summary({"PM-1": POSTPONED}),
    "PM-2: a blocker or major point cannot be postponed": summary(
        {"PM-1": {"outcome": "duplicate", "same_as": "PM-2"}, "PM-2": POSTPONED}
    ),
    "must say who has it": summary({"PM-2": {"outcome": "postponed"}}),
    "nobody opposed is not a conflict": summary(conflicts=[conflict("PM-1", "PM-2")]),
    "give each side's position": summary(
        conflicts=[{"topic": "Days", "sides": [side | {"position": " "} for side in conflict()["sides"]]}]
    ),
    "no empty choice": summary(
        {"PM-1": {"outcome": "for_author"}}, ask_author={"point": "PM-1", "question": "How long?", "choices": [""]}
    ),
}


@pytest.mark.parametrize("fault", HOSTILE)
def test_a_moderator_that_breaks_a_rule_gets_one_repair_and_changes_nothing(viewer, model, fault):
    model.answer(MODERATOR, HOSTILE[fault])
    round_ = panel(viewer)
    _, repair = model.asked(MODERATOR)
    assert fault in repair.task
    assert (round_.status, round_.verdict) == ("partial", None)
    assert [point.status for point in round_.observations] == ["open"] * 5


def test_a_repaired_summary_stands_and_a_postponement_is_on_record(viewer, model):
    model.answer(MODERATOR, "All is well.")
    model.answer("what-to-put-right", summary({"PM-2": POSTPONED | {"reason": "It can follow."}}))
    round_ = panel(viewer)
    assert round_.status == "complete"
    assert all(words in round_.observation("PM-2").closed_reason for words in ("It can follow", "Support", "complain"))


def test_she_sees_the_passage_on_which_a_serious_point_is_postponed(viewer, model):
    put_off = POSTPONED["postponement"] | {"scope_quote": "at any hour"}
    model.answer(MODERATOR, summary({"PM-1": POSTPONED | {"postponement": put_off}}))
    assert panel(viewer).observation("PM-1").closed_reason.endswith("out of scope by: “at any hour”")


def test_agreement_claimed_over_an_open_blocker_is_overruled(viewer, model):
    model.answer(MODERATOR, summary(converged=True, decision="All agree: ship it.", next_action="Ship it."))
    verdict = panel(viewer).verdict
    assert (verdict.converged, verdict.next_action) == (False, "")
    assert verdict.decision == "The panel has not settled this: 1 blocker remains."


def test_a_missing_agent_is_not_agreement_and_a_retry_pays_only_for_what_changed(viewer, model):
    without_blockers(model)
    model.answer(ENGINEER, DOWN)
    model.answer(MODERATOR, summary(points=POINTS[:4], converged=True))
    round_ = panel(viewer)
    assert (round_.status, round_.verdict.converged) == ("partial", False)
    assert "Engineer did not answer" in round_.verdict.decision
    model.answer(ENGINEER, samples.ENGINEER_REPLY)
    model.answer(MODERATOR, summary(converged=True))
    round_ = go_on(viewer, round_)
    assert (round_.status, round_.verdict.converged, problems(round_)) == ("complete", True, [])
    assert (len(model.asked(PM)), len(model.asked(MODERATOR))) == (1, 2)


def test_an_agent_that_fails_again_in_other_words_costs_no_second_summary(viewer, model):
    model.answer(ENGINEER, DOWN)
    model.answer(MODERATOR, summary(points=POINTS[:4]))
    round_ = panel(viewer)
    model.answer(ENGINEER, Say("As I was saying,", ending="early"))
    assert (go_on(viewer, round_).status, len(model.asked(MODERATOR))) == ("partial", 1)


def test_a_reviewer_who_was_cut_off_and_retried_still_counts_as_blind(viewer, model):
    model.answer(QA, Say(samples.QA_REPLY, ending="early"))
    model.answer(MODERATOR, DOWN)
    round_ = panel(viewer)
    model.answer(QA, "[NOTHING_FOUND] Nothing more.")
    model.answer(MODERATOR, summary(points=[point.id for point in round_.observations]))
    round_ = go_on(viewer, round_)
    assert round_.turn("opening/qa").heard == ("opening/qa",)
    assert set(sitting_of(round_).names) == {"pm", "qa", "engineer"}


def test_a_merged_card_takes_the_side_that_its_reviewer_conceded_to(viewer, model):
    contest(model, rulings={"QA-1": {"outcome": "duplicate", "same_as": "PM-1"}})
    rebut(model, PM, "concedes", "B")
    rebut(model, ENGINEER, "abstains")
    card = panel(viewer).observation("PM-1")
    assert (card.resolution, card.options) == ("Three days.", ())


def test_a_serious_conflict_goes_to_everyone_and_shows_who_changed_their_mind(viewer, model):
    without_blockers(model)
    contest(model, converged=True)
    rebut(model, QA, "concedes", "A")
    round_ = panel(viewer)
    assert len({request.task.partition("You are the")[0] for request in model.asked(REBUTTAL)}) == 1
    assert (len(model.requests), round_.verdict.converged) == (8, True)
    assert round_.verdict.details["rebuttals"] == 1
    assert round_.verdict.details["sides"] == [{"pm": "A", "qa": "A", "engineer": "A"}]
    assert "QA Engineer concedes to side A: Lockers are few." in results.as_text(round_)


@pytest.mark.parametrize("rebuttals", [0, 1, 3])
def test_a_moderator_cannot_settle_what_both_sides_hold(visit, model, rebuttals):
    without_blockers(model)
    contest(model, rulings={"QA-1": {"outcome": "duplicate", "same_as": "PM-1"}}, settled=[1], converged=True)
    round_ = panel(visit(rebuttals=rebuttals))
    assert (round_.status, round_.verdict.converged) == ("complete", False)
    assert len(model.asked(REBUTTAL)) == 3 * rebuttals
    assert [option.text for option in round_.observation("PM-1").options] == ["Five days.", "Three days."]


@pytest.mark.parametrize("settled", [[], [1]])
def test_a_revised_position_ends_a_conflict_only_on_the_moderators_word(viewer, model, settled):
    contest(model, settled=settled)
    rebut(model, QA, "revises", revised="Five days, with a reminder.")
    assert minutes_of(panel(viewer)).disputes[0].settled == bool(settled)


@pytest.mark.parametrize("reply", [DOWN, "I agree.", {"stances": []}], ids=["down", "prose", "evasive"])
def test_silence_in_a_rebuttal_is_not_a_concession(viewer, model, reply):
    without_blockers(model)
    contest(model, settled=[1], converged=True)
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


def test_her_choice_waits_across_a_restart(visit, model):
    leave_it_to_her(model)
    round_ = panel(visit())
    assert (round_.status, round_.question.text) == ("waiting", CHOICE["question"])
    assert round_.verdict.open_decision == CHOICE["question"]
    calls = len(model.requests)
    round_ = go_on(visit(rebuttals=3), round_, "Four days")
    assert (round_.status, round_.verdict.decision, round_.verdict.open_decision) == (
        "complete",
        "Four days it is.",
        "",
    )
    assert len(model.requests) == calls + 1 and "Four days" in model.requests[-1].task
    assert round_.observation("PM-1").resolution == "Books wait four days."


def test_her_answer_settles_a_conflict_between_the_duplicates_of_its_point(visit, model):
    rulings = {name: {"outcome": "duplicate", "same_as": "PM-1"} for name in ("QA-1", "ENGINEER-1")}
    rulings["PM-1"] = {"outcome": "for_author"}
    contest(model, [conflict("QA-1", "ENGINEER-1")], rulings=rulings, ask_author=CHOICE, settled=[1])
    viewer = visit(rebuttals=0)
    assert minutes_of(go_on(viewer, panel(viewer), "Five days")).disputes[0].settled


def test_the_moderator_leaves_alone_what_she_has_decided(viewer, model):
    held = model.answer(MODERATOR, Say("{}", hold_at=1))
    model.answer("what-to-put-right", summary({name: {"outcome": "rejected"} for name in POINTS}))
    round_id = run.start(viewer, Request(SPEC, "panel"))
    until(lambda: model.asked(MODERATOR))
    decide.decide(viewer, round_id, "PM-1", "ask", who="Branch staff")
    held.release.set()
    round_ = read.finished(viewer, round_id)
    assert [(point.id, point.status) for point in current(round_)] == [("PM-1", "waiting")]


def test_a_later_panel_remembers_dismissals_and_old_blockers(viewer, model):
    first = play(viewer)
    decide.decide(viewer, first.id, "QA-2", "dismiss")
    for agent in (PM, ENGINEER):
        model.answer(agent, "[NOTHING_FOUND] Checked the changes.")
    model.answer(QA, "[CONCERN] major: A stranger could force the keypad\nFix: Lock it.")
    rulings = {"QA-3": {"outcome": "duplicate", "same_as": "QA-2"}}
    model.answer(MODERATOR, summary(rulings, ["QA-3"], converged=True))
    round_ = panel(viewer, after=first.id)
    assert round_.observation("QA-3").closed == "repeated"
    assert (round_.verdict.converged, len(round_.verdict.blockers)) == (False, 1)


def test_a_blocker_does_not_vanish_by_repeating_an_old_minor_point(viewer, model):
    without_blockers(model)
    first = play(viewer)
    for agent in (PM, ENGINEER):
        model.answer(agent, "[NOTHING_FOUND] Checked the changes.")
    model.answer(QA, "[CONCERN] blocker: The council will withdraw its grant\nFix: Report usage.")
    model.answer(MODERATOR, summary({"QA-3": {"outcome": "duplicate", "same_as": "PM-2"}}, ["QA-3"], converged=True))
    verdict = panel(viewer, after=first.id).verdict
    assert (verdict.converged, verdict.blockers) == (False, ("PM-2: Nothing measures the goal",))


def test_the_moderator_knows_what_the_opening_found_fixed(viewer, model):
    first = play(viewer)
    for agent in (QA, ENGINEER):
        model.answer(agent, "[NOTHING_FOUND] Checked the changes.")
    model.answer(PM, '[FIXED] PM-1: Both say 5 days.\nQuote: "The reader has 5 days"')
    model.answer(MODERATOR, summary(points=(), converged=True))
    round_ = panel(viewer, SPEC.replace("3 days", "5 days"), after=first.id)
    assert "Status: fixed" in model.asked(MODERATOR)[0].task
    assert (round_.verdict.converged, round_.verdict.blockers) == (True, ())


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
