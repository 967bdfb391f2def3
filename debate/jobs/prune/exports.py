"""The ledger of a round that cuts scope, as a table."""

from typing import TYPE_CHECKING

from debate.core.round import Round
from debate.jobs.prune.ledger import ledger_of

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
                }
            )
    return pd.DataFrame(rows)
