import json

import pytest

from debate import get_agent
from debate.core import progress
from debate.exports.json import round_json
from debate.jobs import results
from debate.jobs.request import Request
from debate.service import decide, read, run
from tests.support import samples
from tests.support.model import Say
from tests.support.rounds import go_on, play
from tests.support.samples import CHAIR, ENGINEER, PM, QA, SPEC, VERDICT, ranking
from tests.support.waiting import until

NOTHING = "[NOTHING_FOUND] All of it."
ALL = ["PM-1", "PM-2", "QA-1", "QA-2", "ENGINEER-1"]


def graded(*names, severity="minor"):
    return [{"id": name, "severity": severity} for name in names]


def merge(name, into, other_rule=False):
    return {"id": name, "into": into, "other_rule": other_rule}


def aside(name, kind="not_worth_her_time", quote=""):
    return {"id": name, "reason": "Because.", "quote": quote, "kind": kind}


def listed(round_):
    return [(point.id, point.group, point.severity) for point in progress.ranked(progress.current(round_))]


def test_the_chair_orders_groups_and_grades_and_the_reviewers_grade_is_kept(viewer, model):
    others = [{"id": "engineer-1 ", "role": "Operations", "severity": "minor"}]
    said = ranking(decide_now=graded("QA-2", "PM-1", severity="major"), small_fixes=graded("PM-2"), for_others=others)
    model.answer(CHAIR, said | {"other_choices": graded("QA-1", "NOBODY-1")})
    round_ = play(viewer)
    assert listed(round_) == [
        ("QA-2", "decide", "major"),
        ("PM-1", "decide", "major"),
        ("QA-1", "choice", "minor"),
        ("PM-2", "small", "minor"),
        ("ENGINEER-1", "others", "minor"),
    ]
    public = round_json(round_)
    assert (public["verdict"]["decision"], public["observations"][0]["raised_as"]) == (VERDICT, "blocker")
    assert [turn["agent_id"] for turn in public["turns"]] == ["pm", "qa", "engineer"]
    assert results.as_text(round_).index(VERDICT) < results.as_text(round_).index("YOURS TO DECIDE")


def test_points_that_it_omits_are_asked_for_once_and_then_stay(viewer, model):
    model.answer(CHAIR, ranking(small_fixes=graded("PM-2")))
    round_ = play(viewer)
    assert "PM-1, QA-1, QA-2, ENGINEER-1" in model.asked(CHAIR)[1].task
    assert (len(model.asked(CHAIR)), round_.unranked) == (2, False)
    assert listed(round_)[0] == ("PM-1", "decide", "blocker") and {row[0] for row in listed(round_)} == set(ALL)


def test_setting_aside_needs_a_real_quote_or_a_lesser_point_and_can_be_undone(viewer, model):
    wanted = [aside("PM-1"), aside("PM-2"), aside("QA-1", "answered", "We resend codes.")]
    wanted.append(aside("QA-2", "answered", "Books per locker"))
    model.answer(CHAIR, ranking(set_aside=wanted, other_choices=graded("ENGINEER-1")))
    round_ = play(viewer)
    assert [point.id for point in progress.set_aside(round_)] == ["PM-2", "QA-2"]
    assert "The chair finds it answered: “Books per locker” Because." in results.as_text(round_)
    assert decide.decide(viewer, round_.id, "QA-2", "open").status == "open"


@pytest.mark.parametrize(
    "point",
    [
        "Fix: Lock the keypad after 7 tries.",
        "Fix: The limit is TBD.",
        "Recommended: Lock it.\nOption: Do not.",
        "Ask: Security — How many?",
        "Fix: Lock it.\n\n[DISAGREES] PM-1: It would lock readers out.",
    ],
)
def test_a_small_fix_is_one_undisputed_wording_with_no_blank_or_new_figure(viewer, model, point):
    own, _, answer = point.partition("\n\n")
    model.answer(PM, f"[QUESTION] minor: Guessing\n{own}\n\n[QUESTION] minor: A slip\nFix: A code has 6 digits.")
    model.answer(QA, answer or NOTHING)
    model.answer(ENGINEER, NOTHING)
    model.answer(CHAIR, ranking(small_fixes=graded("PM-1", "PM-2")))
    assert [row[:2] for row in listed(play(viewer))] == [("PM-1", "choice"), ("PM-2", "small")]


def test_no_more_than_seven_are_to_decide_now_but_every_blocker_is(viewer, model):
    model.answer(PM, "\n".join(f"[QUESTION] minor: Gap {at}" for at in range(10)))
    nine = graded(*(f"PM-{number}" for number in range(1, 10)))
    model.answer(CHAIR, ranking(decide_now=nine, small_fixes=graded("PM-10", severity="blocker"), ready=True))
    round_ = play(viewer, agents=(get_agent("pm"),))
    assert [group for _, group, _ in listed(round_)] == ["decide"] * 8 + ["choice"] * 2
    assert round_.verdict.decision == "Not ready to build: 1 blocker is open."


def test_a_disagreement_becomes_one_card_with_both_sides_and_conflicts_are_flagged_on_both(viewer, model):
    model.answer(QA, "[CONCERN] major: Two deadlines\nFix: Readers have 4 days.")
    model.answer(ENGINEER, "[AMENDS] PM-2: Too vague.\nOption: Count each pickup.")
    conflict = {"reason": "One deadline.", "rule": "QA-1.1", "other_rule": "PM-2.2"}
    said = {"merges": [merge("QA-1", "PM-1", True)], "better_rules": ["PM-2.2"], "conflicts": [conflict]}
    model.answer(CHAIR, ranking(decide_now=graded("PM-1", "PM-2"), **said))
    round_ = play(viewer)
    one, other = progress.current(round_)
    assert (one.options[-1].text, one.options[-1].by) == ("Readers have 4 days.", "QA Engineer")
    assert other.recommended.text == "Count each pickup."
    assert [(clash.rule, clash.other) for clash in (*one.clashes, *other.clashes)] == [
        ("Readers have 4 days.", "PM-2"),
        ("Count each pickup.", "PM-1"),
    ]


def test_merges_that_go_in_a_circle_or_nowhere_hide_nothing(viewer, model):
    merges = [merge("PM-1", "PM-2"), merge("PM-2", "PM-1"), merge("QA-1", "QA-7"), merge("QA-2", "ENGINEER-1")]
    model.answer(CHAIR, ranking(merges=merges, set_aside=[aside("ENGINEER-1")]))
    assert {row[0] for row in listed(play(viewer))} == set(ALL[:4])


def test_it_never_changes_what_she_decided_while_it_spoke(viewer, model):
    said = ranking(merges=[merge("QA-1", "QA-2")], set_aside=[aside("PM-2")], better_rules=["PM-1.2"])
    held = model.answer(CHAIR, Say(json.dumps(said | {"other_choices": graded("PM-1", "QA-2")}), hold_at=5))
    round_id = run.start(viewer, Request(SPEC))
    until(lambda: model.asked(CHAIR))
    kinds = {"PM-1": "accept", "PM-2": "accept", "QA-1": "ask"}
    before = [decide.decide(viewer, round_id, name, kind) for name, kind in kinds.items()]
    held.release.set()
    round_ = read.finished(viewer, round_id)
    assert round_.verdict and [round_.observation(name).but(group=None, place=0) for name in kinds] == before


@pytest.mark.parametrize(("severity", "status"), [("minor", "closed"), ("major", "closed"), ("blocker", "open")])
@pytest.mark.parametrize("named_by", ["reviewer", "chair"])
def test_a_reworded_repeat_of_a_dismissal_is_folded_unless_it_is_graver(viewer, model, named_by, severity, status):
    first = play(viewer)
    decide.decide(viewer, first.id, "QA-1", "dismiss")
    model.answer(
        ENGINEER, f"[CONCERN] {severity}: Phones are unreliable" + "\nRepeats: QA-1" * (named_by == "reviewer")
    )
    model.answer(
        CHAIR, lambda seen: samples.chair(seen) | {"merges": [merge("ENGINEER-2", "QA-1")] * (named_by == "chair")}
    )
    second = play(viewer, after=first.id)
    assert second.observation("ENGINEER-2").status == status
    assert "Phones are unreliable" in results.as_text(second)


def test_words_in_common_do_not_fold_a_distinct_point(viewer, model):
    point = (
        '[CONCERN] minor: No rule for when {}\nWhy: The spec leaves this case to be guessed.\nQuote: "a 6-digit code"'
    )
    model.answer(QA, point.format("the battery is flat"))
    first = play(viewer)
    decide.decide(viewer, first.id, "QA-1", "dismiss")
    model.answer(QA, point.format("the network is down"))
    assert play(viewer, after=first.id).observation("QA-2").status == "open"


@pytest.mark.parametrize(
    "failure", [Say(status=401), Say("I agree with everyone."), Say("{", stop_reason="max_tokens")]
)
def test_a_round_whose_chair_fails_is_complete_and_retry_pays_only_for_the_chair(viewer, model, failure):
    model.answer(CHAIR, failure)
    round_ = play(viewer)
    assert (round_.status, round_.unranked, round_.verdict) == ("complete", True, None)
    assert [point.id for point in progress.current(round_)] == ALL and "but not ranked" in results.as_text(round_)
    model.answer(CHAIR, samples.chair)
    round_ = go_on(viewer, round_)
    assert (round_.status, round_.unranked, round_.verdict.decision) == ("complete", False, VERDICT)
    assert len(model.asked(PM)) == 1


def test_a_host_can_switch_the_chair_off(visit, model):
    round_ = play(visit(chair=False))
    assert (len(model.requests), round_.verdict, round_.unranked) == (3, None, False)


LOCK = "[QUESTION] minor: Guessing\nRecommended: Lock the keypad.\nOption: Sound an alarm."
STAY_OPEN = "[QUESTION] minor: Access\nRecommended: The keypad always works.\nOption: Staff can open it."


def chaired(viewer, model, pm, qa=NOTHING, **said):
    for who, reply in ((PM, pm), (QA, qa), (ENGINEER, NOTHING), (CHAIR, ranking(**said))):
        model.answer(who, reply)
    return play(viewer)


def conflict_of(rule, other_rule, mended=""):
    return [{"reason": "A locked keypad does not work.", "rule": rule, "other_rule": other_rule, "mended": mended}]


def test_the_json_says_whose_each_point_is_and_keeps_its_group(viewer, model):
    others = [{"id": "ENGINEER-1", "role": "IT", "severity": "minor"}]
    said = {"decide_now": graded("QA-1"), "other_choices": graded("QA-2"), "for_others": others}
    model.answer(CHAIR, ranking(defaults=graded("PM-1"), small_fixes=graded("PM-2"), **said))
    assert {point["id"]: (point["group"], point["whose"]) for point in round_json(play(viewer))["observations"]} == {
        "PM-1": ("choice", "default"),
        "PM-2": ("small", "default"),
        "QA-1": ("decide", "hers"),
        "QA-2": ("choice", "hers"),
        "ENGINEER-1": ("others", "others"),
    }


def test_a_point_that_nobody_ranked_is_nobodys_in_the_json(visit):
    assert {point["whose"] for point in round_json(play(visit(chair=False)))["observations"]} == {None}


@pytest.mark.parametrize("listed_under", ["defaults", "small_fixes"])
@pytest.mark.parametrize(
    ("way_forward", "qa", "severity", "whose"),
    [
        ("Fix: Lock it.", NOTHING, "minor", "default"),
        ("Fix: Lock it.", NOTHING, "blocker", "hers"),
        ("Fix: Lock it.", "[DISAGREES] PM-1: It would lock readers out.", "minor", "hers"),
        ("Fix: Lock it after TBD tries.", NOTHING, "minor", "hers"),
        ("Ask: Author — How many?", NOTHING, "minor", "hers"),
    ],
    ids=["plain", "blocker", "disagreement", "blank", "no rule"],
)
def test_a_default_is_an_undisputed_whole_rule_and_no_blocker(
    viewer, model, listed_under, way_forward, qa, severity, whose
):
    said = {listed_under: graded("PM-1", severity=severity)}
    round_ = chaired(viewer, model, f"[QUESTION] minor: Guessing\n{way_forward}", qa, **said)
    assert round_.observation("PM-1").whose == whose


def test_a_rule_that_clashes_with_one_she_has_taken_is_no_default(viewer, model):
    said = ranking(defaults=graded("PM-1", "QA-1"), conflicts=conflict_of("PM-1.1", "QA-1.1"))
    for who, reply in ((PM, LOCK), (QA, STAY_OPEN), (ENGINEER, NOTHING)):
        model.answer(who, reply)
    held = model.answer(CHAIR, Say(json.dumps(said), hold_at=5))
    round_id = run.start(viewer, Request(SPEC))
    until(lambda: model.asked(CHAIR))
    decide.decide(viewer, round_id, "PM-1", "accept")
    held.release.set()
    point = read.finished(viewer, round_id).observation("QA-1")
    assert (point.status, point.whose, point.clashes[0].other) == ("open", "hers", "PM-1")


def test_a_clash_with_an_option_that_is_not_recommended_leaves_both_defaults(viewer, model):
    said = {"defaults": graded("PM-1", "QA-1"), "conflicts": conflict_of("PM-1.2", "QA-1.1")}
    round_ = chaired(viewer, model, LOCK, STAY_OPEN, **said)
    assert [(point.whose, len(point.clashes)) for point in progress.current(round_)] == [("default", 1)] * 2


def test_a_clash_with_a_point_that_is_set_aside_changes_no_rule(viewer, model):
    said = {"set_aside": [aside("PM-1")], "conflicts": conflict_of("QA-1.1", "PM-1.1", "It works unless locked.")}
    (point,) = progress.current(chaired(viewer, model, LOCK, STAY_OPEN, defaults=graded("QA-1"), **said))
    assert point.proposal == "The keypad always works."


def test_of_two_recommendations_that_clash_one_is_mended(viewer, model):
    mended = "The keypad works unless it is locked."
    said = {"defaults": graded("PM-1", "QA-1"), "conflicts": conflict_of("QA-1.1", "PM-1.1", mended)}
    lock, access = progress.current(chaired(viewer, model, LOCK, STAY_OPEN, **said))
    assert (lock.proposal, access.proposal, access.recommended.by) == ("Lock the keypad.", mended, "Chair")
    assert (lock.whose, access.whose) == ("default", "default")
    assert "The keypad always works." in [rule.text for rule in access.rules]


def test_two_recommendations_that_cannot_be_mended_become_one_choice_of_hers(viewer, model):
    said = {"defaults": graded("PM-1", "QA-1"), "conflicts": conflict_of("QA-1.1", "PM-1.1")}
    (point,) = progress.current(chaired(viewer, model, LOCK, STAY_OPEN, **said))
    assert {"Lock the keypad.", "The keypad always works."} <= {rule.text for rule in point.rules}
    assert point.whose == "hers"
