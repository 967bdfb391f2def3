import pytest

from debate.backends.checklist.review import has_rules, run_checklist
from debate.backends.checklist.rules import RULES
from debate.core.agents import get_all_agents
from scripts.checklist import PAGE, manual
from tests.support.rounds import play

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
    assert len({rule.id for rule in RULES}) == len(RULES)


def test_every_rule_can_be_switched_off(visit, caplog):
    round_ = play(visit(api_key="", base_url="", rules_off=",".join(rule.id for rule in RULES)))
    assert (round_.status, round_.observations) == ("complete", ())
    assert "DEBATE_RULES_OFF" not in caplog.text


def test_unknown_ids_are_skipped_with_one_warning(visit, caplog):
    round_ = play(visit(api_key="", base_url="", rules_off="spelling,placeholder,grammar"))
    assert [point.rule for point in round_.observations] == ["speed-without-number"]
    [warning] = [record for record in caplog.records if "DEBATE_RULES_OFF" in record.message]
    assert warning.levelname == "WARNING" and warning.message.endswith(": grammar, spelling")


def test_every_rule_uses_a_tag_of_its_reviewer():
    tags = {agent.role: agent.tags for agent in get_all_agents()}
    assert [rule.id for rule in RULES if rule.tag not in tags[rule.role]] == []


def test_only_the_default_reviewers_have_rules():
    assert [role for role in ("pm", "qa", "engineer", "security") if has_rules(role)] == ["pm", "qa", "engineer"]


def test_the_manual_lists_todays_rules():
    assert PAGE.read_text("utf-8") == manual(), "Run: make reference"
