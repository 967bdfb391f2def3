"""Rules that cover several cases: each case is named in its own words, and goes quiet once it is settled."""

import pytest

from debate.backends.checklist.review import run_checklist
from tests.checklist.test_reading import review
from tests.checklist.test_rounds import raised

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
    ("take the same one", "A patient picks a free slot.", "If it was just taken, we offer the next."),
    ("conflicting changes", "Agents work from a shared queue.", "The first to open a ticket gets it."),
    ("between the check", "Stock is checked at the start and deducted later.", "The deduction is atomic."),
    ("there is a tie", "The date with the most votes wins.", "In a tie, the earlier date wins."),
    ("no such day", "Rent is due on the same day each month.", "In shorter months it is due on the last day."),
    ("every retry fails", "A failed webhook is retried.", "We stop after 5 attempts."),
    ("share a name", "Guests are matched by name.", "If there are several matches, the host picks one."),
    (
        "that folder is closed or deleted",
        "Scans go to the chosen folder. People can rename or delete a folder.",
        "Once the folder is deleted, scans go to the inbox.",
    ),
    ("No way back", "An owner can delete a workspace.", "A deleted workspace can be restored for 30 days."),
    ("guessing", "The locker opens with a 4-digit PIN.", "It stays shut after 3 wrong attempts."),
    ("leaves no trace", "Support can sign in as any customer.", "Each visit goes in the audit log."),
    ("passed on to analytics", "The shopper's email is sent to analytics.", "It is hashed first."),
    ("People are tracked", "We record the van's position at all times.", "The driver opts in first."),
    ("Unnamed dependency", "Receipts go out by SMS.", "Our provider is Twilio."),
    ("not the same everywhere", "Dates are written DD/MM/YYYY.", "Other locales get their own order."),
    ("the command fails", "The hub sends an open command.", "If the command times out, we say so."),
    ("the refund fails", "We refund the original card.", "If the refund fails, we send a cheque."),
    ("the message fails", "The referee is emailed and the case waits.", "If the email bounces, we phone."),
    ("is down", "Points are added with a request to the Loyalty service.", "If it fails, we queue it."),
    ("take the same one", "Book is on if a desk was free when the map opened.", "The first to tap gets it."),
    ("acting on it", "A bill can be voided while the customer is paying.", "If two clash, the payment stands."),
    ("conflicting changes", "Each editor's copy becomes the current plan.", "Conflicts are shown side by side."),
    ("is never defined", "Fragile items need a box.", "These are identified by the catalogue's flag."),
    ("Nothing measures", "## Goals\n- Reduce churn", "\n## Metrics\n- Share of seats renewed"),
    ("is never defined", "Bulky items carry a surcharge.", "Bulky means over 20 kg."),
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
    ("leaves the behaviour open", "We must reuse a box where possible.", "Tools sit together, where possible."),
    ("What counts as", "The map shows nearby vans.", "The tag pairs with nearby phones."),
    ("What counts as", "We attach relevant articles.", "Each row links to the relevant invoice."),
    ("Nothing measures", "## Goals\n- Fewer lost parcels", "## Goals\n- Clerks can find a parcel faster"),
    ("time zone", "Doors lock at 18:00.", "Doors lock at 18:00 branch time."),
    ("time zone", "The digest goes at 10:00.", "For example, a hold placed at 10:00 ends at 10:15."),
    ("not the same everywhere", "Tenants pay within 3 working days.", "Our team replies within 3 working days."),
    ("background job", "Scans are indexed in the background.", "Calls are often missed overnight."),
    ("downgrades", "Themes are only on the Pro plan.", "We interviewed ten people on the Pro plan."),
    ("Too many people", "Everyone sees the donor's name.", "Everyone sees each player's name and rank."),
    (
        "is never defined",
        "# Rules\nA pass lasts a day. It has a code. Trusted clubs print it.",
        "# Rules\nA pass lasts a day. It has a code.\n# Rollout\nTrusted clubs get it first.",
    ),
    ("8, not 6", "We will double conversion from 4% to 6%.", "We will double conversion from 4% to 8%."),
    ("105%, not 100%", "Tips are split 70%, 25% and 10%.", "Tips are split 70%, 20% and 10%."),
    ("test “should not be spammy", "Alerts should not be spammy.", "Alerts should not be editable."),
    ("with no connection", "Prices update instantly, even offline.", "Prices stay on screen, even offline."),
    ("in every case", "A file of any size opens within 2 seconds.", "A file of 5 MB opens within 2 seconds."),
    ("measures the goal", "We hope to make clubs happier.", "We hope to make 30% of clubs happier."),
    (
        "conflicts with “cancelled”",
        "# Rules\nWith no reply, the swap is approved.\n# Checks\nAn unanswered swap is cancelled.",
        "# Rules\nWith no reply, the swap is approved.\n# Checks\nAn unanswered swap is confirmed.",
    ),
]


@pytest.mark.parametrize(
    ("words", "faulty", "sound"), [*((words, spec, f"{spec} {more}") for words, spec, more in GAPS), *SLIPS]
)
def test_a_case_is_named_until_it_is_settled(words, faulty, sound):
    assert [each.title for each in review(faulty) if words in each.title]
    assert [each.title for each in review(sound) if words in each.title] == []


def test_settling_one_step_leaves_the_other_open():
    spec = "The saved card is charged.\n\nThe kiosk downloads the new menu."
    result = run_checklist(f"{spec} If the download fails, the old menu stays.", "qa", earlier=raised(spec))
    assert [check.fixed for check in result.checks] == [False, True]


def test_two_reviewers_do_not_query_the_same_words():
    spec = "Orders placed within a restricted period go to Finance."
    assert [each.rule for each in raised(spec)] == ["unset-limit"]
    assert run_checklist(spec, "qa", raised(spec, "pm")).findings == ()
