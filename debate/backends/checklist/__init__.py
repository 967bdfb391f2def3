"""Reviews a spec by rules, with no model."""

from debate.backends.checklist.review import Result, has_rules, run_checklist
from debate.backends.checklist.rules import RULES

__all__ = ["RULES", "Result", "has_rules", "run_checklist"]
