"""The rule tables of docs/checklist.md, which `scripts.reference` writes."""

from pathlib import Path

from debate.backends.checklist.rule import Rule
from debate.backends.checklist.rules import RULES

PAGE = Path(__file__).parents[1] / "docs" / "checklist.md"
_MARK = "<!-- The rest of this page is generated from the rules. -->"
_REVIEWERS = {"pm": "Product Manager", "qa": "QA Engineer", "engineer": "Engineer"}


def manual() -> str:
    """Return the page as it stands down to the mark, and today's rules below it."""
    lines = [PAGE.read_text("utf-8").partition(_MARK)[0] + _MARK]
    for role, name in _REVIEWERS.items():
        lines += ["", f"### {name}", "", "| Rule | Tag | Severity | Looks for |", "|---|---|---|---|"]
        lines += [_row(rule) for rule in RULES if rule.role == role]
    return "\n".join(lines) + "\n"


def _row(rule: Rule) -> str:
    looks_for = f"{rule.summary} (any language)" if rule.any_language else rule.summary
    return f"| `{rule.id}` | {rule.tag} | {rule.severity} | {looks_for} |"
