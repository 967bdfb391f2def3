import re

import pytest

from debate.backends.checklist.review import has_rules, run_checklist
from debate.backends.checklist.rules import RETIRED, RULES
from debate.core.agents import get_all_agents
from debate.errors import Refused
from scripts.checklist import PAGE, manual
from tests.support.rounds import play

RELEASED = re.findall(
    r"\S+",
    """ban-broken boundary dangling-reference data-exposed deadline-without-number empty-section
    excluded-but-required goal-without-measure impossible-promise judgement-word left-to-judgement limit-broken
    live-from-batch metric-without-target no-acceptance-criteria no-way-back only-broken open-question opposites
    outside-call-failure personal-data placeholder speed-without-number step-failure story-without-benefit
    threshold-without-number time-zone too-slow two-at-once two-values undecided undefined-term unguarded-access
    unhandled-case unnamed-dependency unset-limit untestable whose-calendar wrong-count wrong-sum""",
)
each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def findings(rule, spec):
    others = frozenset(other.id for other in RULES if other is not rule)
    return run_checklist(spec, rule.role, off=others).findings


@each_rule
def test_a_rule_fires_on_its_example(rule):
    [finding] = findings(rule, rule.fires_on)
    assert finding.rule == rule.id
    assert finding.question
    assert 1 <= len(finding.quotes) <= 2
    assert all(quote in rule.fires_on for quote in finding.quotes)


@each_rule
def test_a_rule_is_quiet_on_its_counterexample(rule):
    assert findings(rule, rule.quiet_on) == ()


@each_rule
def test_no_rule_reads_a_code_block(rule):
    assert findings(rule, f"```text\n{rule.fires_on}\n```") == ()


def test_no_id_is_used_twice():
    assert len({rule.id for rule in RULES} | RETIRED) == len(RULES) + len(RETIRED)


def test_every_released_id_can_be_switched_off(visit):
    assert len(set(RELEASED)) == 40
    viewer = visit(api_key="", base_url="", rules_off=",".join(RELEASED))
    round_ = play(viewer)
    assert (round_.status, round_.observations) == ("complete", ())
    with pytest.raises(Refused, match="no such rule: timezone"):
        visit(rules_off="time-zone,timezone")


def test_every_rule_uses_a_tag_of_its_reviewer():
    tags = {agent.role: agent.tags for agent in get_all_agents()}
    assert [rule.id for rule in RULES if rule.tag not in tags[rule.role]] == []


def test_only_the_default_reviewers_have_rules():
    assert [role for role in ("pm", "qa", "engineer", "security") if has_rules(role)] == ["pm", "qa", "engineer"]


def test_the_manual_lists_todays_rules():
    assert PAGE.read_text("utf-8") == manual(), "Run: make reference"
