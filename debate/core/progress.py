"""A round's observations, counted and in the order to read them."""

from collections import Counter
from collections.abc import Sequence

from debate.core.observations import SEVERITIES, Observation, Severity
from debate.core.related import MOST_WORDS
from debate.core.round import Round
from debate.text.words import counted

SOMEONE = "Someone"
"""Who is waited on when nobody was named."""
STATUS_WORDS = {
    "running": "Running",
    "waiting": "Waiting for you",
    "complete": "Complete",
    "partial": "Incomplete",
    "failed": "Failed",
    "stopped": "Stopped",
    "interrupted": "Interrupted",
}


def outstanding(round_: Round) -> list[Observation]:
    """Still a gap in the current text: open, waiting, or accepted but not written in this round without a blank."""
    applied = [edit for edit in round_.edits if edit.takes_effect]
    written = {name for edit in applied for name in edit.observations}
    written -= {name for edit in applied if edit.has_blank for name in edit.observations}
    return [point for point in round_.observations if point.unresolved and point.id not in written]


def tally(round_: Round) -> str:
    """What is still a gap in the text, by severity."""
    count = Counter(point.severity for point in outstanding(round_))
    parts = [counted(count["blocker"], "blocker")] if count["blocker"] else []
    text = ", ".join([*parts, *(f"{count[severity]} {severity}" for severity in SEVERITIES[1:] if count[severity])])
    if not round_.carried or round_.status != "complete":
        return text
    standings = Counter(point.standing for point in current(round_))
    return " · ".join(filter(None, [f"{standings['fixed']} fixed, {standings['new']} new", text]))


def current(round_: Round) -> list[Observation]:
    """What this round puts before her: everything but repeats, and points settled or fixed before it."""
    return [
        point
        for point in round_.observations
        if not point.closed and point.standing != "settled" and (point.status != "fixed" or point.check)
    ]


def set_aside(round_: Round) -> list[Observation]:
    """What this round closed, leaving out a repeat that shows on the card of its original."""
    shown = {point.id for point in current(round_)}
    closed = (point for point in round_.observations if point.closed and point.standing != "settled")
    return [point for point in closed if point.repeats not in shown]


def waited_on(round_: Round) -> Counter[str]:
    """How many points wait on each person, however the name's capitals were typed."""
    asked = [point.decision.who for point in round_.observations if point.status == "waiting" and point.decision]
    names = {who.casefold(): who for who in asked}
    return Counter(names[who.casefold()] for who in asked)


def ranked(points: Sequence[Observation]) -> list[Observation]:
    return sorted(points, key=lambda point: point.rank)


def raised_by(round_: Round, point: Observation) -> dict[str, str]:
    """The name and colour of each reviewer who made this point."""
    merged = [other for other in round_.merged if other.same_as == point.id]
    return {other.agent_name: other.color for other in (point, *merged)}


def fails(round_: Round, severity: Severity) -> bool:
    """Whether the spec still has a gap this serious or worse."""
    worst = SEVERITIES[: SEVERITIES.index(severity) + 1]
    return any(point.unresolved and point.severity in worst for point in round_.observations)


def problems(round_: Round) -> list[str]:
    """Why the round is not whole."""
    told = [f"{turn.agent.name} could not finish: {turn.problem}" for turn in round_.failed_turns]
    if round_.unranked:
        cause = round_.closing[-1].problem if round_.closing else "it would have passed a spending cap."
        told.append(f"Every point is here, but not ranked. The chair could not finish: {cause}")
    return [*told, round_.problem] if round_.problem else told


def _pictures_seen(round_: Round) -> str:
    seen, unseen = round_.pictures, round_.all_pictures - round_.pictures
    if not seen:
        return f"The reviewers did not see the spec’s {counted(unseen, 'picture')}."
    return f"The reviewers were shown {counted(seen, 'picture')}{f', but not the other {unseen}' * bool(unseen)}."


def remarks(round_: Round) -> list[str]:
    """What a reader must know of finished reviews: what they saw, what an all-clear covers, which were cut off."""
    told = [_pictures_seen(round_)] if round_.all_pictures else []
    if names := ", ".join(round_.related_left_out):
        told.append(f"Not read, since related documents may have {MOST_WORDS:,} words in all: {names}.")
    for turn in round_.turns:
        if (
            turn.done
            and turn.remarks
            and not (turn.observations or not round_.source.judges or turn.kind != "observations")
        ):
            told.append(f"{turn.agent.name} raised nothing new, and said: {turn.remarks}")
        elif turn.done and turn.remarks and round_.source.needs_paste and turn.kind == "observations":
            told.append(f"Also in what you pasted, and on no card: {turn.remarks}")
        if turn.done and turn.said_before:
            told.append(f"{turn.agent.name} reached the length limit, and went on from its last whole point.")
    return told
