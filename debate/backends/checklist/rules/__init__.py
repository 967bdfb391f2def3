"""Every rule. Among a reviewer's findings of one severity, those of an earlier rule come first."""

from debate.backends.checklist.rules import metrics, unfinished, wording

RULES = (*unfinished.RULES, *wording.RULES, *metrics.RULES)
