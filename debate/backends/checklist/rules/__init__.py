"""Every rule. Among a reviewer's findings of one severity, those of an earlier rule come first."""

from debate.backends.checklist.rules import access, arithmetic, failures, figures, outcomes, unfinished, wording

RULES = (
    *figures.RULES,
    *arithmetic.RULES,
    *unfinished.RULES,
    *wording.RULES,
    *failures.RULES,
    *access.RULES,
    *outcomes.RULES,
)

# Settings and stored points still name these, so no new rule may take one of their ids.
RETIRED = frozenset({
    "ban-broken", "boundary", "data-exposed", "excluded-but-required", "impossible-promise", "judgement-word",
    "left-to-judgement", "limit-broken", "live-from-batch", "no-way-back", "only-broken", "opposites", "personal-data",
    "story-without-benefit", "time-zone", "too-slow", "two-at-once", "undefined-term", "unhandled-case",
    "unnamed-dependency", "unset-limit", "untestable", "whose-calendar",
})  # fmt: skip
