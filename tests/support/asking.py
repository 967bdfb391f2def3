"""A document that `samples.SPEC` clashes with, and scripted replies from the box."""

ASKED = "The author has written to you about her spec."
NAME, RULE, UNQUOTED = "Loans policy", "A reserved book is held for 7 days.", "Zebra fines are waived in August."
POLICY = f"# Loans\n\n{RULE}\n\n{UNQUOTED}"
WINDOW, INVENTED = "The reader has 3 days to collect the book.", "Every locker is painted green on Mondays."

CLASH = f"""\
[REQUIREMENT] blocker: The policy holds books for longer
Why: Readers are promised a week.
Quote: "{WINDOW}"
Quote: "{RULE}"
Quote: "{INVENTED}"
Recommended: Readers have 7 days to collect a book.
Option: Lockers hold a book for 3 days only.
Changes: {NAME}
"""

QUESTION = "How long does a walrus wait?"
FOUND = {"kind": "found", "answer": "Three days here, seven elsewhere.", "quotes": [WINDOW, RULE]}
CHANGES = {
    "kind": "changes",
    "answer": "I suggest a figure.",
    "changes": [{"passage": "quickly", "text": "within two seconds", "action": "replace"}],
}
