"""Writes the rule tables of docs/checklist.md: `python -m debate.backends.checklist.manual docs/checklist.md`."""

import sys
from pathlib import Path

from debate.backends.checklist.rules import RULES

MARK = "<!-- The rest of this page is generated from the rules. -->"
_REVIEWERS = {"pm": "Product Manager", "qa": "QA Engineer", "engineer": "Engineer"}


def refreshed(page: str) -> str:
    lines = [page.partition(MARK)[0] + MARK]
    for role, name in _REVIEWERS.items():
        lines += ["", f"### {name}", "", "| Rule | Tag | Severity | Looks for |", "|---|---|---|---|"]
        lines += [
            f"| `{rule.id}` | {rule.tag} | {rule.severity} | {rule.summary}{' (any language)' * rule.any_language} |"
            for rule in RULES
            if rule.role == role
        ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
