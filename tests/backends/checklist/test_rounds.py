import pytest

from debate.backends.checklist.review import run_checklist
from debate.backends.checklist.rules import RULES
from debate.service import decide, read
from debate.service.update import update_spec
from tests.support.checklist import SPECS, raised
from tests.support.rounds import play
from tests.support.samples import QA

VAGUE = "Unpaid orders are cancelled after a while."


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_point_stays_open_until_it_is_repaired(rule):
    off = frozenset(other.id for other in RULES if other is not rule)
    earlier = raised(rule.fires_on, rule.role, off=off)
    unchanged, repaired = (run_checklist(spec, rule.role, (), earlier, off) for spec in (rule.fires_on, rule.quiet_on))
    assert [(check.fixed, check.quotes) for check in unchanged.checks] == [(False, earlier[0].quotes)]
    assert [check.fixed for check in repaired.checks] == [True]
    assert unchanged.findings == repaired.findings == ()


@pytest.mark.parametrize("role", ["pm", "qa", "engineer"])
def test_an_unchanged_spec_brings_no_dismissed_point_back(role):
    spec = SPECS["expense-cards"]
    earlier = raised(spec, role, "dismiss")
    assert earlier
    again = run_checklist(spec, role, earlier=earlier)
    assert again.findings == again.checks == ()


def test_a_rewording_that_is_still_vague_is_not_fixed():
    today = "Unpaid orders are cancelled after some time."
    result = run_checklist(today, "qa", earlier=raised(VAGUE, decision="accept"))
    assert [(check.fixed, check.quotes) for check in result.checks] == [(False, (today,))]
    assert result.findings == ()


def test_the_same_rule_on_another_passage_is_new():
    result = run_checklist(f"{VAGUE}\n\nDrafts vanish after a while.", "qa", earlier=raised(VAGUE, decision="dismiss"))
    assert [finding.quotes for finding in result.findings] == [("Drafts vanish after a while.",)]


def test_dismissing_a_point_dismisses_the_repeats_that_it_counted():
    spec = f"{VAGUE}\n\nWe reply promptly.\n\nDrafts are purged periodically.\n\nStock is counted regularly."
    earlier = raised(spec, decision="dismiss")
    result = run_checklist(f"Refunds are paid shortly.\n\n{spec}", "qa", earlier=earlier)
    assert [finding.quotes for finding in result.findings] == [("Refunds are paid shortly.",)]


LONG = "whatever the regional manager has published on the branch price list that season"
ROW = "| Item | Ends | Fee |\n|---|---|---|\n| Code | after a while | {} |"


@pytest.mark.parametrize("answer", ["$5", LONG, f"$5. Members pay {LONG}"], ids=["short", "long", "two sentences"])
@pytest.mark.parametrize(
    "passage",
    [
        "Codes expire after a while and cost TBD.",
        "Codes cost TBD and expire after a while.",
        "TBD is added when codes expire after a while.",
        ROW.format("TBD"),
        ROW.format("[TBD: ask the finance team what a replacement code should cost]"),
    ],
)
def test_a_dismissed_point_stays_away_when_a_blank_beside_it_is_filled(offline, passage, answer):
    first = play(offline, f"# Lockers\n\n{passage}\n")
    blank, other = first.observations
    decide.decide(offline, first.id, blank.id, "answer", answer)
    decide.decide(offline, first.id, other.id, "dismiss")
    update_spec(offline, first.id)
    second = play(offline, read.finished(offline, first.id).current_text, after=first.id)
    assert [(point.id, point.status) for point in second.observations] == [(blank.id, "fixed"), (other.id, "dismissed")]


def test_two_cards_can_reword_one_sentence(offline):
    first = play(offline, "# Lockers\n\nCodes expire after a while and cost TBD.\n")
    wordings = ["Codes expire after a while and cost $5.", "Codes expire after 3 days and cost TBD."]
    for point, wording in zip(first.observations, wordings, strict=True):
        decide.decide(offline, first.id, point.id, "accept", wording, rewords=True)
        update_spec(offline, first.id)
    assert read.finished(offline, first.id).current_text == "# Lockers\n\nCodes expire after 3 days and cost $5.\n"


@pytest.mark.parametrize("filled", [1, 2, 7])
def test_dismissed_blanks_stay_away_when_others_are_filled_and_a_new_one_is_raised(offline, filled):
    names = ("fee", "limit", "owner", "region", "colour", "vendor", "depth", "height")
    spec = "\n\n".join(f"The {name} is TBD." for name in names)
    first = play(offline, spec)
    decide.decide(offline, first.id, "PM-1", "dismiss")
    second = play(offline, spec.replace("TBD", LONG, filled) + "\n\nLaunch day is TBD.", after=first.id)
    assert [(point.quotes, point.also_at) for point in second.observations if point.status == "open"] == [
        (("Launch day is TBD.",), ())
    ]


def test_a_filled_blank_is_not_taken_for_a_new_one_that_resembles_it():
    earlier = raised("The late fee is TBD.", "pm")
    result = run_checklist(f"The late fee is {LONG}.\n\nThe joining fee is TBD.", "pm", earlier=earlier)
    assert [check.fixed for check in result.checks] == [True]
    assert [finding.quotes for finding in result.findings] == [("The joining fee is TBD.",)]


def test_a_fixed_point_that_returns_is_raised_again():
    earlier = [point.but(standing="fixed") for point in raised(VAGUE)]
    result = run_checklist(VAGUE, "qa", earlier=earlier)
    assert (len(result.findings), result.checks) == (1, ())


def test_switching_a_rule_off_does_not_call_its_point_fixed():
    result = run_checklist(VAGUE, "qa", earlier=raised(VAGUE), off=frozenset({"deadline-without-number"}))
    [check] = result.checks
    assert not check.fixed
    assert "switched off" in check.reason
    assert result.findings == ()


@pytest.mark.parametrize("today", [VAGUE, "Unpaid orders stay."], ids=["passage stands", "passage gone"])
def test_a_point_that_no_rule_raised_gets_no_check(today):
    earlier = [point.but(rule="") for point in raised(VAGUE)]
    assert run_checklist(today, "qa", earlier=earlier).checks == ()


def test_a_models_point_stays_open_and_unchecked_in_a_checklist_round(viewer, model):
    model.answer(QA, f'[CONCERN] Nobody is told\nQuote: "{VAGUE}"')
    first = play(viewer, VAGUE)
    second = play(viewer, "Unpaid orders stay.", checklist=True, after=first.id)
    point = second.observation("QA-1")
    assert (second.status, point.status, point.check) == ("complete", "open", None)


def test_a_later_reviewer_builds_only_on_points_about_the_same_passage():
    spec = f"{VAGUE}\n\nSearch must be fast, even with too many filters."
    heard = raised(spec)
    [finding] = run_checklist(spec, "engineer", heard).findings
    assert len(heard) == 2
    assert finding.builds_on == tuple(point.id for point in heard if point.rule == "threshold-without-number")


def test_a_second_reviewer_in_the_same_role_repeats_nothing():
    assert run_checklist(VAGUE, "qa", raised(VAGUE)).findings == ()
