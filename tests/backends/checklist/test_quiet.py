"""Passages on which a rule would say something untrue, each beside a near one on which it is right."""

import pytest

from tests.support.checklist import fired, review

GOALS = "## Goals\n- Cut late returns from 9% to 4%\n- {}"
# The rule, where it must be quiet, and where it must speak.
PAIRS = [
    ("wrong-sum", "A 12 kg parcel and a 20 kg parcel cost $45.", "A $12 parcel and a $20 parcel cost $45."),
    ("wrong-sum", "Loading 4 crates and 6 sacks takes 25 minutes.", "Loading 4 crates and 6 sacks makes 25 items."),
    ("step-failure", "The badge is printed at the door.", "The badge is prepared in the background."),
    ("step-failure", "The meter uploads its readings once back online.", "The meter uploads its readings."),
    ("threshold-without-number", "If her credit is too low, the ride is refused.", "We warn if a score is too low."),
    ("goal-without-measure", GOALS.format("Retire the paper ledger"), GOALS.format("Build a reading culture")),
]


@pytest.mark.parametrize(("rule", "sound", "faulty"), PAIRS)
def test_a_rule_speaks_only_where_it_is_right(rule, sound, faulty):
    assert rule not in fired(sound)
    assert rule in fired(faulty)


def test_an_upload_with_no_file_is_not_asked_about_files():
    [finding] = review("The meter uploads its readings.")
    assert "file" not in finding.text
