import pytest

from debate.backends.checklist import RULES, run_checklist

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)


def findings(rule, spec):
    others = frozenset(other.id for other in RULES if other is not rule)
    return run_checklist(spec, rule.role, off=others).findings


@each_rule
def test_a_rule_fires_on_its_example(rule):
    [finding] = findings(rule, rule.fires_on)
    assert finding.rule == rule.id
    assert finding.question or finding.fix
    assert 1 <= len(finding.quotes) <= 2
    assert all(quote in rule.fires_on for quote in finding.quotes)


@each_rule
def test_a_rule_is_quiet_on_its_counterexample(rule):
    assert findings(rule, rule.quiet_on) == ()
