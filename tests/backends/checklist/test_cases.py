"""Passages on which a rule would say something untrue, each beside a near one on which it is right."""

import pytest

from tests.support.checklist import fired

METRICS = "## Success metrics\n- Cut late returns from 9% to 4%\n- {}"
THRESHOLD, DEADLINE = "threshold-without-number", "deadline-without-number"
# The rule, where it must be quiet, and where it must speak.
PAIRS = [
    (THRESHOLD, "If her credit is too low, the ride is refused.", "We warn if a score is too low."),
    (THRESHOLD, "The door locks after several wrong codes (5 codes).", "The door locks after several wrong codes."),
    (THRESHOLD, "We refuse a large order, over $500.", "We refuse a large order, as step 2 says."),
    (THRESHOLD, "Drafts go after a few business days.", "Drafts go after a few warnings."),
    (DEADLINE, "We reply promptly, in two working days.", "We reply promptly, in two emails."),
    ("open-question", "## Open questions\n- Who pays?\n  - We do.", "## Open questions\n- Who pays?\n## Plan\nShip."),
    ("metric-without-target", METRICS.format("No rise in complaints"), METRICS.format("Readers feel informed")),
]


@pytest.mark.parametrize(("rule", "sound", "faulty"), PAIRS)
def test_a_rule_speaks_only_where_it_is_right(rule, sound, faulty):
    assert rule not in fired(sound)
    assert rule in fired(faulty)


def test_two_rules_do_not_query_the_same_words():
    assert fired(METRICS.format("Grow renewals by some")) == ["metric-without-target"]
    assert fired(METRICS.format("Grow renewals by TBD")) == ["placeholder"]
