"""What she does with observations."""

from collections.abc import Callable

from pydantic import JsonValue

from debate.core.events import Decided, Exchanged, Marked
from debate.core.observations import DecisionKind, Exchange, Observation
from debate.core.spec import checked_note
from debate.editing import editor
from debate.engine.floor import Step
from debate.engine.runner import log_fault
from debate.errors import Refused
from debate.service.access import changing
from debate.service.app import Viewer
from debate.service.run import open_floor
from debate.store import rounds
from debate.store.log import Log

accept_listeners: list[Callable[[str, str], object]] = []


def decide(
    viewer: Viewer,
    round_id: str,
    point_id: str,
    kind: DecisionKind,
    text: str = "",
    who: str = "",
    rewords: bool = False,
    only_if_open: bool = False,
) -> Observation:
    """Also reaches later rounds that carry the observation, unless they have seen it fixed."""
    with changing(viewer, round_id) as opened:
        before = opened.round.observation(point_id)
        text, who = checked_note(text), " ".join(checked_note(who, longest=200).split())
        if kind == "answer" and not text:
            raise Refused("An answer needs some text.")
        if kind == "ask":
            who = who or before.who_knows or "Someone"
        elif kind == "answer" and before.decision:
            who = who or before.decision.who
        decided = Decided(observation=before.id, kind=kind, text=text, who=who, rewords=rewords)
        if _changes_nothing(decided, before) or (only_if_open and before.status != "open"):
            return before
        opened.append(decided)
        _pass_on(opened, decided)
        after = opened.round.observation(before.id)
    if after.status == "accepted" and not any(decision.kind in ("accept", "answer") for decision in before.decisions):
        _announce(after)
    return after


def _changes_nothing(decided: Decided, point: Observation) -> bool:
    if point.status in ("closed", "fixed"):
        return False
    if (standing := point.decision) is None:
        return decided.kind == "open"
    return (standing.kind, standing.text, standing.who) == (decided.kind, decided.text, decided.who)


def _pass_on(opened: Log, decided: Decided) -> None:
    for summary in rounds.summaries(opened.connection, opened.owner, opened.round.chain):
        if summary.parent == opened.round_id:
            later = Log(opened.connection, summary.id)
            if any(point.id == decided.observation for point in later.round.carried):
                if later.round.observation(decided.observation).status != "fixed":
                    later.append(decided)
                _pass_on(later, decided)


def _announce(point: Observation) -> None:
    for listener in accept_listeners:
        try:
            listener(point.text or point.title, point.role)
        except Exception as error:  # The decision is saved, whatever somebody's callback does.
            log_fault(error)


def reply(viewer: Viewer, round_id: str, point_id: str, message: str) -> None:
    """The reviewer answers in the background, and holds, changes or withdraws its point."""
    with changing(viewer, round_id) as opened:
        round_, message = opened.round, checked_note(message)
        point = round_.observation(point_id)
        if round_.by_checklist:
            raise Refused("The checklist cannot answer a reply. That needs an AI model.")
        if not message:
            raise Refused("Write your reply first.")
        key = f"reply/{point.id}/{round_.number}-{len(point.exchanges) + 1}"
        floor = open_floor(viewer, opened, [Step(key, editor.reply_brief(round_, point, message))], aside=key)
        opened.append(Exchanged(observation=point.id, exchange=Exchange(turn=key, message=message)))
    viewer.app.runner.start(floor, lambda floor: editor.reply(floor, key, point, message))


def mark(viewer: Viewer, round_id: str, name: str, value: JsonValue) -> None:
    """Record a choice of hers about the round as a whole."""
    with changing(viewer, round_id) as opened:
        if opened.round.marks.get(name) != value:
            opened.append(Marked(name=name, value=value))
