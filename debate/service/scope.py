"""Overruling the panel on a requirement that it would keep."""

from typing import Literal

from debate.core.edits import DEFER, REMOVE
from debate.core.events import Decided, PointsAdded
from debate.errors import Refused
from debate.jobs.prune.ledger import card_for, ledger_of
from debate.service.access import changing_only
from debate.service.app import Viewer


def take_out(viewer: Viewer, round_id: str, number: int, outcome: Literal["defer", "cut"]) -> None:
    """Give the requirement a card with her decision on it, which she can then change or undo like any other."""
    with changing_only(viewer, round_id) as opened:
        round_ = opened.round
        rows = ledger.rows if round_.format == "prune" and (ledger := ledger_of(round_)) else ()
        if not (row := next((row for row in rows if row.number == number), None)):
            raise Refused(f"This round's ledger has no requirement {number}.")
        if row.card:
            raise Refused(f"That requirement has a card now. Decide it on {row.card}.")
        card = card_for(round_, row, rows, round_.turns[-1])
        rule = next(rule.text for rule in card.rules if rule.text.startswith(DEFER if outcome == "defer" else REMOVE))
        opened.append(PointsAdded(points=(card,)))
        opened.append(Decided(observation=card.id, kind="accept", text=rule))
