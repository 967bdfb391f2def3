"""Rules that cover several cases: each case is named in its own words, and goes quiet once it is settled."""

import pytest

from debate.backends.checklist.review import run_checklist
from tests.support.checklist import fired, raised, review

# What the title must say, the passage, and a sentence that settles it.
GAPS = [
    (
        "the transfer fails",
        "On Fridays we move the earnings to the seller's bank.",
        "A failed transfer is retried twice.",
    ),
    ("the refund fails", "The deposit is refunded to the original card.", "If the refund fails, we send a cheque."),
    ("the download fails", "The kiosk downloads the new menu.", "If the download fails, the old menu stays."),
    ("the upload fails", "Tenants can upload a photo of the damage.", "Photos over 10 MB are rejected."),
    ("the import fails", "Admins can import contacts from a spreadsheet.", "Invalid rows are skipped."),
    ("the export fails", "We generate the PDF for the client.", "If that fails, we show an error."),
    ("the background job fails", "The archive is prepared in the background.", "If the job fails, we say so."),
    ("the message fails", "We send a six-digit code to the new number.", "If the code does not arrive, we phone."),
    ("the second step fails", "We cancel the old ticket and issue a new one.", "Both happen in one transaction."),
    ("guessing", "The locker opens with a 4-digit PIN.", "It stays shut after 3 wrong attempts."),
    ("leaves no trace", "Support can sign in as any customer.", "Each visit goes in the audit log."),
    ("the command fails", "The hub sends an open command.", "If the command times out, we say so."),
    ("the refund fails", "We refund the original card.", "If the refund fails, we send a cheque."),
    ("the message fails", "The referee is emailed and the case waits.", "If the email bounces, we phone."),
    ("is down", "Points are added with a request to the Loyalty service.", "If it fails, we queue it."),
    ("Nothing measures", "## Goals\n- Reduce churn", "\n## Metrics\n- Share of seats renewed"),
]
# What the title must say, the passage, and a near miss.
SLIPS = [
    (
        "260, not £280",
        "Three nights at £80 plus a £20 fee comes to £280.",
        "Three nights at £80 plus £20 comes to £260.",
    ),
    ("170, not $180", "With 15% off, a $200 order costs $180.", "With 10% off, a $200 order costs $180."),
    ("25%, not 15%", "Of 800 calls a day, 200 (15%) are lost.", "Of 800 calls a day, 200 (25%) are lost."),
    (
        "Two figures for one period",
        "Guests can dispute a bill within 7 days of arrival. Guests have 7 days from checkout to dispute a bill.",
        "Guests can dispute a bill within 7 days of arrival. Hosts have 7 days from checkout to leave a review.",
    ),
    ("Nothing measures", "## Goals\n- Fewer lost parcels", "## Goals\n- Clerks can find a parcel faster"),
    ("background job", "Scans are indexed in the background.", "Calls are often missed overnight."),
    ("8, not 6", "We will double conversion from 4% to 6%.", "We will double conversion from 4% to 8%."),
    ("105%, not 100%", "Tips are split 70%, 25% and 10%.", "Tips are split 70%, 20% and 10%."),
    ("measures the goal", "We hope to make clubs happier.", "We hope to make 30% of clubs happier."),
]


@pytest.mark.parametrize(
    ("words", "faulty", "sound"), [*((words, spec, f"{spec} {more}") for words, spec, more in GAPS), *SLIPS]
)
def test_a_case_is_named_until_it_is_settled(words, faulty, sound):
    assert [finding.title for finding in review(faulty) if words in finding.title]
    assert [finding.title for finding in review(sound) if words in finding.title] == []


def test_settling_one_step_leaves_the_other_open():
    spec = "The saved card is charged.\n\nThe kiosk downloads the new menu."
    result = run_checklist(f"{spec} If the download fails, the old menu stays.", "qa", earlier=raised(spec))
    assert [check.fixed for check in result.checks] == [False, True]


def test_two_rules_do_not_query_the_same_words():
    assert fired("## Goals\n- Reduce churn by a third\n- Grow renewals by some") == ["goal-without-measure"]
    assert fired("## Goals\n- Reduce churn by a third\n- Grow renewals by TBD") == ["placeholder"]
