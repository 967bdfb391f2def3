"""The callbacks that `debate.on_accept` has registered."""

from collections.abc import Callable

from debate.core.observations import Observation
from debate.engine.runner import log_fault

accept_listeners: list[Callable[[str, str], object]] = []


def announce(point: Observation) -> None:
    """Only if the decision that has just been saved is the first to accept it."""
    if point.status != "accepted" or any(decision.kind in ("accept", "answer") for decision in point.decisions[:-1]):
        return
    for listener in accept_listeners:
        try:
            listener(point.text or point.title, point.role)
        except Exception as error:  # The decision is saved, whatever somebody's callback does.
            log_fault(error)
