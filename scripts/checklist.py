"""The rule tables of docs/checklist.md, which `scripts.reference` writes."""

from pathlib import Path
from textwrap import fill

from debate.backends.checklist.rules import RETIRED, RULES

PAGE = Path(__file__).parents[1] / "docs" / "checklist.md"
_MARK = "<!-- The rest of this page is generated from the rules. -->"
_REVIEWERS = {"pm": "Product Manager", "qa": "QA Engineer", "engineer": "Engineer"}


def manual() -> str:
    """The page as it stands down to the mark, and today's rules below it."""
    lines = [PAGE.read_text("utf-8").partition(_MARK)[0] + _MARK]
    for role, name in _REVIEWERS.items():
        lines += ["", f"### {name}", "", "| Rule | Tag | Severity | Looks for |", "|---|---|---|---|"]
        lines += [
            f"| `{rule.id}` | {rule.tag} | {rule.severity} | {rule.summary}{' (any language)' * rule.any_language} |"
            for rule in RULES
            if rule.role == role
        ]
    retired = ", ".join(f"`{name}`" for name in sorted(RETIRED))
    lines += ["", "### Retired ids", "", fill(retired, 120, break_on_hyphens=False)]
    return "\n".join(lines) + "\n"
