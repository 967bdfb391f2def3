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
    in_hand = {each.id for each in round_.accepted if each.decisions[-1].round_number == round_.number}
    in_hand -= tried - written
    return [each for each in round_.observations if each.unresolved and each.id not in in_hand]


def headline(round_: Round) -> str:
    left = outstanding(round_)
    count = Counter(each.severity for each in left)
    parts = [counted(count["blocker"], "blocker")] if count["blocker"] else []
    parts += [f"{count[severity]} {severity}" for severity in SEVERITIES[1:] if count[severity]]
    text = ", ".join(parts)
    if waiting := sum(each.status == "waiting" for each in left):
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
        each
        for each in round_.observations
        if not each.closed and each.standing != "settled" and (each.status != "fixed" or each.check)
    ]


def progress(round_: Round) -> tuple[int, int]:
    """How many she has decided, of how many."""
    due = [each for each in current(round_) if each.status != "fixed"]
    return sum(each.status != "open" for each in due), len(due)


def ranked(observations: Sequence[Observation]) -> list[Observation]:
    return sorted(observations, key=lambda each: each.rank)


def threads(observations: Sequence[Observation]) -> list[list[Observation]]:
    """Each observation under the first that it builds on. A thread ranks by its worst member."""
    thread_of: dict[str, list[Observation]] = {}
    result = []
    for each in observations:
        thread = next((thread_of[name] for name in each.builds_on if name in thread_of), [])
        if not thread:
            result.append(thread)
        thread.append(each)
        thread_of[each.id] = thread
    return sorted(result, key=lambda thread: (min(each.rank for each in thread), thread[0].rank))


def raised_by(round_: Round, observation: Observation) -> dict[str, str]:
    """The name and colour of each reviewer who made this point."""
    merged = [each for each in round_.observations if each.closed == "merged" and each.same_as == observation.id]
    return {each.agent_name: each.color for each in (observation, *merged)}


def fails(round_: Round, severity: Severity) -> bool:
    """Whether the spec still has a gap this serious or worse."""
    worst = SEVERITIES[: SEVERITIES.index(severity) + 1]
    return any(each.unresolved and each.severity in worst for each in round_.observations)


def problems(round_: Round) -> list[str]:
    """Why the round is not whole."""
    told = [f"{turn.agent.name} could not finish: {turn.problem}" for turn in round_.failed_turns]
    return [*told, round_.problem] if round_.problem else told
