"""A small spec, and scripted reviews of it."""

import hashlib
import re

PM, QA, ENGINEER = "You are the Product Manager.", "You are the QA Engineer.", "You are the Engineer."
CHAIR = "You are the panel's chair."
VERDICT = "Not ready to build. The pickup window matters most."
EDITOR = "You are the panel's editor."

SPEC = """\
# Locker pickup

## Goal

Let readers collect reserved library books from a locker, at any hour.

## How it works

- When a book is placed in a locker, we text the reader a 6-digit code.
- The reader has 3 days to collect the book.
- The door should open quickly after the code is entered.
- Staff empty uncollected lockers after **5 days**.

## Limits

| Item | Limit |
|---|---|
| Books per locker | 4 |
| Wrong codes | TBD |
"""

PM_REPLY = """\
[REQUIREMENT] blocker: The pickup window has two lengths
Why: Readers are promised one deadline and staff work to another.
Quote: "The reader has 3 days to collect the book."
Quote: "Staff empty uncollected lockers after 5 days."
Recommended: Readers have 5 days to collect a book. — Matches the staff routine.
Option: Staff empty lockers after 3 days. — Frees lockers sooner.

[SUGGESTION] minor: Nothing measures the goal
Why: Nobody can tell afterwards whether the lockers were worth having.
Quote: "Let readers collect reserved library books from a locker"
Fix: Report the share of reservations collected from lockers.
"""

QA_REPLY = """\
[ERROR_STATE] major: The text message may never arrive
Why: A reader without the code loses the whole pickup window.
Quote: "we text the reader a 6-digit code"
Ask: Front desk — How should a reader get a code again?

[EDGE_CASE] major: Wrong codes have no limit
Why: Anyone can keep guessing until a door opens.
Quote: "Wrong codes | TBD"
Ask: Security — How many wrong codes lock the keypad?
"""

ENGINEER_REPLY = """\
[DEPENDENCY] major: No text provider is named
Why: Sending a code again, as QA asks, depends on delivery reports.
Quote: "we text the reader"
Ask: IT — Which provider sends our texts?
"""


def many_points(count):
    """A reply with so many choices to make, no two of them alike."""
    point = (
        "[REQUIREMENT] major: Case {0} of {1} is undecided\nWhy: Nobody says what {1} does.\n"
        'Quote: "The reader has 3 days"\nRecommended: Allow {1}. — simple\nOption: Refuse {1}. — safe\n'
    )
    return "\n".join(point.format(number, hashlib.sha256(bytes([number])).hexdigest()[:9]) for number in range(count))


def edit(point_id, passage, text):
    """An editor's reply that makes one replacement."""
    return {"edits": [{"observations": [point_id], "action": "replace", "passage": passage, "text": text}]}


def ranking(**said):
    """A chair's reply that holds only this."""
    lists = "merges set_aside decide_now other_choices small_fixes for_others better_rules conflicts"
    return {"verdict": VERDICT, **{name: [] for name in lists.split()}, "ready": False, **said}


def chair(seen):
    """Keeps every point as its reviewer graded it, and groups it by its way forward."""
    listed = re.search(r"(?s)<points-to-rank-\w+>\n(.*?)</points-to-rank", seen.task)[1]
    said = ranking()
    for name, severity, rest in re.findall(r"(?m)^(\S+) \[\w+\] (\w+):(.*(?:\n.+)*)", listed):
        group = "small_fixes" if "(fix)" in rest else "for_others" if "\nAsk:" in rest else "decide_now"
        said[group].append({"id": name, "role": "", "severity": severity})
    return said
