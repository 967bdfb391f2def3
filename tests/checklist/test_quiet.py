"""Passages on which a rule would say something untrue, each beside a near one on which it is right."""

import pytest

from tests.checklist.test_reading import review

TIMES = "| Step | When |\n|---|---|\n| Bids open | at 09:00{} |\n| Lots are withdrawn | by 11:00 |"
GOALS = "## Goals\n- Cut late returns from 9% to 4%\n- {}"
# The rule, where it must be quiet, and where it must speak.
PAIRS = [
    ("wrong-sum", "A 12 kg parcel and a 20 kg parcel cost $45.", "A $12 parcel and a $20 parcel cost $45."),
    ("wrong-sum", "Loading 4 crates and 6 sacks takes 25 minutes.", "Loading 4 crates and 6 sacks makes 25 items."),
    ("undefined-term", "Texts go out through our Twilio account.", "Texts go out first to Harbour accounts."),
    ("data-exposed", "All users keep their passwords.", "All users can read stored passwords."),
    ("data-exposed", "Any member can use a PIN.", "Any member can see a PIN."),
    ("personal-data", "To sign in, she enters her email address.", "We store the email address of each caller."),
    ("personal-data", "She logs in and sees her full name.", "She enters her full name and date of birth."),
    ("personal-data", "To keep calls short, we show the phone number.", "We keep the phone number."),
    ("step-failure", "The badge is printed at the door.", "The badge is prepared in the background."),
    ("step-failure", "The meter uploads its readings once back online.", "The meter uploads its readings."),
    ("time-zone", TIMES.format(" UTC"), TIMES.format("")),
    ("untestable", "If the pressure is too high, the valve opens.", "The banner must not be too flashy."),
    ("threshold-without-number", "If her credit is too low, the ride is refused.", "We warn if a score is too low."),
    ("goal-without-measure", GOALS.format("Retire the paper ledger"), GOALS.format("Build a reading culture")),
]


@pytest.mark.parametrize(("rule", "sound", "faulty"), PAIRS)
def test_a_rule_speaks_only_where_it_is_right(rule, sound, faulty):
    assert rule not in [each.rule for each in review(sound)]
    assert rule in [each.rule for each in review(faulty)]


def test_an_upload_with_no_file_is_not_asked_about_files():
    [finding] = review("The meter uploads its readings.")
    assert "file" not in finding.text
