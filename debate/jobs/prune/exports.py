"""The ledger of a round that cuts scope, as a table."""

from typing import TYPE_CHECKING

from debate.core.round import Round
from debate.exports.report import escaped
from debate.jobs.prune.candidates import HOW_TO_ANSWER
from debate.jobs.prune.ledger import ledger_of
from debate.jobs.prune.listing import listed_in

if TYPE_CHECKING:
    import pandas as pd


def ledger_frame(round_: Round) -> "pd.DataFrame":
    """Empty until there is a ledger."""
    import pandas as pd  # Late: it takes a second, and most commands need none of it.

    rows = []
    if ledger := ledger_of(round_):
        for row in ledger.rows:
            decision = round_.observation(row.card).decision if row.card else None
            rows.append(
                {
                    "list_version": ledger.version,
                    "number": row.number,
                    "requirement": row.text,
                    "quote": row.quote,
                    "confirmed": "yes" if row.confirmed else "no",
                    "outcome": row.outcome,
                    "reason": row.reason,
                    "change": row.change,
                    "merge_into": row.into or "",
                    "dissent": row.dissent,
                    "id": row.card,
                    "status": row.standing(round_).lower(),
                    "note": decision.text if decision else "",
                    "result": row.result(round_),
                }
            )
    return pd.DataFrame(rows)


def describe(round_: Round) -> str:
    if ledger := ledger_of(round_):
        rows = [["No.", "Requirement", "Outcome", "Status", "Advice", "Why", "Dissent"], ["---"] * 7]
        for row in ledger.rows:
            text = row.text + " (confirmed)" * row.confirmed
            result, advice = row.in_words(row.result(round_)), row.in_words(row.outcome)
            rows.append([str(row.number), text, result, row.standing(round_), advice, row.reason, row.dissent])
        table = "\n".join(f"| {' | '.join(map(escaped, row))} |" for row in rows)
        return (
            f"## Core problem\n\n{escaped(ledger.core_problem)}\n\n## Ledger (list version {ledger.version})\n\n{table}"
        )
    if round_.question and (listed := listed_in(round_)):
        lines = (f"{escaped(candidate.line)}\n   “{escaped(candidate.quote)}”" for candidate in listed.items)
        return "\n\n".join([f"## Candidate requirements (version {listed.version})", "\n".join(lines), HOW_TO_ANSWER])
    return ""
