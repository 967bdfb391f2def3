"""Scripted replies for cutting scope."""

LISTING, TESTING, LEDGER = "list the candidate requirements", "test each candidate", "Write the ledger."
QUOTES = (
    "we text the reader a 6-digit code",
    "The reader has 3 days",
    "The door should open quickly",
    "Books per locker",
)
TEXTS = ("Text a code", "A pickup window", "A quick door", "=Four books a locker")


def ruling(*outcomes, numbers=(1, 2, 3, 4, 5), **fields):
    calls = [
        {"candidate": number, "outcome": outcome, "reason": "Not needed yet.", **fields}
        for number, outcome in zip(numbers, outcomes, strict=False)
    ]
    return {"core_problem": "Readers cannot collect books after hours.", "calls": calls}


def inventory(listed=slice(4), not_requirements=(1, 5, 6, 8)):
    candidates = [{"text": text, "quote": quote} for text, quote in zip(TEXTS, QUOTES, strict=True)]
    return {"not_requirements": list(not_requirements), "candidates": candidates[listed]}


def script(model):
    model.answer(LISTING, inventory())
    model.answer(TESTING, ruling("keep", "keep", "keep", "cut"))
    model.answer(LEDGER, ruling("keep", "defer", "cut", "cut"))
