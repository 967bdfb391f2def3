"""Decisions that cannot both hold. Each such pair becomes a card of its own."""

from collections.abc import Iterator, Sequence
from itertools import count

from debate.core.observations import Observation, Option, worst
from debate.core.round import Round
from debate.text.words import shortened

EDITOR = "editor"


def conflict_card(round_: Round, names: Sequence[str], reason: str, rule: str = "") -> Observation | None:
    """`rule` serves all sides. Returns None if she has been asked about these decisions already."""
    known = {point.id: point for point in round_.observations}
    sides = [known[name] for name in dict.fromkeys(names) if name in known]
    between = tuple(side.id for side in sides)
    asked = any(
        {*between} <= {point.id, *point.between} for point in known.values() if point.between and not point.closed
    )
    if asked or not any(side.status == "accepted" for side in sides):
        return None
    both = [Option(text=rule, consequence="Serves both decisions", recommended=True)] if rule else []
    return Observation(
        id=next(name for number in count(1) if (name := f"CONFLICT-{number}") not in known),
        tag="CONFLICT",
        severity=worst("major", *(side.severity for side in sides)),
        title=shortened(reason, 140) or "Two of your decisions cannot both hold",
        text="\n".join(_said(round_, side) for side in sides),
        quotes=tuple(dict.fromkeys(quote for side in sides for quote in side.quotes[:1])),
        options=(*both, *(_only(round_, side) for side in sides if rule_of(round_, side) != rule)),
        agent_id=EDITOR,
        agent_name="Editor",
        role=EDITOR,
        color="#d97706",
        source=sides[0].source,
        raised_in=round_.number,
        turn=EDITOR,
        advice=True,
        between=between,
        group="decide",
    )


def rule_of(round_: Round, side: Observation) -> str:
    if side.status == "dismissed":
        return f"Leave the spec as it is on this: {side.title}"
    return round_.outcome(side) or side.title


def _said(round_: Round, side: Observation) -> str:
    return f"You dismissed “{side.title}”." if side.status == "dismissed" else f"You decided: {rule_of(round_, side)}"


def _only(round_: Round, side: Observation) -> Option:
    return Option(text=rule_of(round_, side), consequence="This decision wins")


def foreseen(round_: Round, point: Observation) -> Iterator[Observation]:
    """Yield a card for each clash that the chair warned of, and that her decision on this point has made real."""
    for clash in point.clashes if point.status == "accepted" else ():
        other = round_.observation(clash.other)
        real = other.status == "accepted" and (clash.rule, clash.other_rule) == (point.resolution, other.resolution)
        if real and (card := conflict_card(round_, [other.id, point.id], clash.reason)):
            yield card
            round_ = round_.but(observations=(*round_.observations, card))
