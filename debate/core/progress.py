"""Where a round stands: its headline, and its observations in the order to read them."""

from collections import Counter
from collections.abc import Sequence

from debate.core.observations import SEVERITIES, Observation, Severity
from debate.core.round import Round
from debate.text.words import counted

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
    """Open, waiting, accepted in an earlier round and not yet seen fixed, or left out of the updated spec."""
    tried = {name for edit in round_.edits for name in edit.observations}
    written = {name for edit in round_.applied_edits for name in edit.observations}
    in_hand = {point.id for point in round_.accepted if point.decisions[-1].round_number == round_.number}
    in_hand -= tried - written
    return [point for point in round_.observations if point.unresolved and point.id not in in_hand]


def headline(round_: Round) -> str:
    left = outstanding(round_)
    count = Counter(point.severity for point in left)
    parts = [counted(count["blocker"], "blocker")] if count["blocker"] else []
    parts += [f"{count[severity]} {severity}" for severity in SEVERITIES[1:] if count[severity]]
    text = ", ".join(parts)
    if waiting := sum(point.status == "waiting" for point in left):
        text += f"; {waiting} {'waits' if waiting == 1 else 'wait'} on others"
    if round_.status != "complete":
        return f"{STATUS_WORDS[round_.status]}: {text} so far" if text else STATUS_WORDS[round_.status]
    if round_.by_checklist and any(turn.remarks for turn in round_.turns):  # It remarks on nothing else.
        return "; ".join(filter(None, ["Mostly unchecked: the checklist reads only English", text]))
    if count["blocker"]:
        return text
    return f"No open blockers; {text}" if text else "No open blockers"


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


def progress(round_: Round) -> tuple[int, int]:
    """How many she has decided, of how many."""
    due = [point for point in current(round_) if point.status != "fixed"]
    return sum(point.status != "open" for point in due), len(due)


def ranked(points: Sequence[Observation]) -> list[Observation]:
    return sorted(points, key=lambda point: point.rank)


def threads(points: Sequence[Observation]) -> list[list[Observation]]:
    """Each observation under the first that it builds on. A thread ranks by its worst member."""
    thread_of: dict[str, list[Observation]] = {}
    result = []
    for point in points:
        thread = next((thread_of[name] for name in point.builds_on if name in thread_of), [])
        if not thread:
            result.append(thread)
        thread.append(point)
        thread_of[point.id] = thread
    return sorted(result, key=lambda thread: (min(point.rank for point in thread), thread[0].rank))


def raised_by(round_: Round, point: Observation) -> dict[str, str]:
    """The name and colour of each reviewer who made this point."""
    merged = [other for other in round_.observations if other.closed == "merged" and other.same_as == point.id]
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


def remarks(round_: Round) -> list[str]:
    """What a reader must know of reviews that did finish: what an all-clear covers, and which were cut off."""
    told = []
    for turn in round_.turns:
        if turn.done and turn.remarks and not (turn.observations or round_.by_checklist or turn.kind != "observations"):
            told.append(f"{turn.agent.name} raised nothing new, and said: {turn.remarks}")
        if turn.done and turn.said_before:
            told.append(f"{turn.agent.name} reached the length limit, and went on from its last whole point.")
    return told
