"""What she does with observations."""

from pydantic import JsonValue

from debate.core import conflicts
from debate.core.events import Confirmed, Decided, Discarded, Exchanged, Marked, PointsAdded, Renamed
from debate.core.observations import DecisionKind, Exchange, Observation, Severity
from debate.core.progress import SOMEONE
from debate.core.spec import checked_note
from debate.editing.reply import REPLY, answer_reply, reply_brief
from debate.engine.floor import Step
from debate.errors import Refused
from debate.service.access import changing
from debate.service.app import Viewer
from debate.service.attached import persons_point
from debate.service.listeners import announce
from debate.service.run import side_request
from debate.store import links, log, specs

NO_REPLY = "A reply needs a live AI model, and this round has none. Dismiss the point with a reason, or answer it."


def decide(
    viewer: Viewer,
    round_id: str,
    point_id: str,
    kind: DecisionKind,
    text: str = "",
    who: str = "",
    rewords: bool = False,
    seen: str | None = None,
) -> Observation:
    """Record the decision in the spec's last round, whichever round she names.

    The page gives `seen`, the accepted wording that it showed. Any other wording that stands is kept as a rival.
    """
    with changing(viewer, round_id) as opened:
        before = opened.round.observation(point_id)
        if opened.round_id != round_id:
            _require_same_open_point(log.load(opened.connection, round_id).observation(point_id), before)
        text, who = checked_note(text), " ".join(checked_note(who, longest=200).split())
        if kind == "answer" and not text:
            raise Refused("An answer needs some text.")
        if kind == "accept" and before.advice and before.options and not (text or before.proposal):
            raise Refused("This point recommends none of its options. Say which one you accept.")
        if kind == "ask":
            who = who or before.who_knows or SOMEONE
        decided = Decided(observation=before.id, kind=kind, text=text, who=who, rewords=rewords)
        if seen is not None:
            decided = decided.but(rival=_rival(before, seen.strip(), text), unsent=kind == "ask")
        if kind == "ask":
            linked = {link.person for link in links.find(opened.connection, spec_id=opened.round.spec_id)}
            decided = _keeping_sent_links(decided, before, linked)
        if before.assumed and kind == "accept" and text in ("", before.resolution):
            opened.append(Confirmed(observation=before.id))
            return opened.round.observation(before.id)
        if _changes_nothing(decided, before):
            return before
        opened.append(decided)
        after = opened.round.observation(before.id)
        if cards := tuple(conflicts.foreseen(opened.round, after)):
            opened.append(PointsAdded(points=cards))
    announce(after)
    return after


def _keeping_sent_links(asking: Decided, point: Observation, linked: set[str]) -> Decided:
    """A changed name may be a correction, so a link that she has sent keeps the question unless its holder answered."""
    person = asking.who.casefold()
    last = next((decision for decision in reversed(point.decisions) if decision.kind == "ask"), None)
    if not last or (point.status != "waiting" and last.who.casefold() != person):
        return asking
    names = last.also_sent_to if last.unsent else (*last.also_sent_to, last.who)
    sent = {name.casefold(): name for name in names if name.casefold() in linked}
    answered = {said.asked for said in point.suggestions}
    others = tuple(name for key, name in sent.items() if key != person and key not in answered)
    return asking.but(also_sent_to=others, unsent=asking.unsent and person not in sent)


def _rival(point: Observation, seen: str, text: str) -> str:
    if point.status == "accepted" and point.resolution not in (seen, text):
        return point.resolution
    return point.decision.rival if point.decision and point.decision.rival != text else ""


def _require_same_open_point(named: Observation, latest: Observation) -> None:
    if latest.status == "fixed" or named.raised_in != latest.raised_in or latest.turn:
        raise Refused(f"A later round has fixed or replaced {named.id}. Decide on it there.")


def _changes_nothing(decided: Decided, point: Observation) -> bool:
    if point.status in ("closed", "fixed") or point.edited == "":  # Deciding again brings back an edit switched off.
        return False
    if (standing := point.decision) is None:
        return decided.kind == "open"
    return all(getattr(standing, name) == getattr(decided, name) for name in ("kind", "text", "who", "rival"))


def discard_answer(viewer: Viewer, round_id: str, point_id: str, text: str, name: str) -> None:
    """Take a colleague's answer off the card. The question goes on waiting."""
    with changing(viewer, round_id) as opened:
        point = opened.round.observation(point_id)
        if any((said.text, said.name) == (text, name) for said in point.new_suggestions):
            opened.append(Discarded(observation=point.id, text=text, name=name))


def reply(viewer: Viewer, round_id: str, point_id: str, message: str) -> None:
    """The reviewer answers in the background, and holds, changes or withdraws its point."""
    with changing(viewer, round_id) as opened:
        round_, message = opened.round, checked_note(message)
        point = round_.observation(point_id)
        if not round_.source.calls_a_model:
            raise Refused(NO_REPLY)
        if not message:
            raise Refused("Write your reply first.")
        key = f"{REPLY}{point.id}/{round_.number}-{len(point.exchanges) + 1}"
        steps = [Step(key, reply_brief(round_, point, message))]
        side_request(viewer, opened, key, steps, lambda floor: answer_reply(floor, key, point, message))
        opened.append(Exchanged(observation=point.id, exchange=Exchange(turn=key, message=message)))


def add_point(viewer: Viewer, round_id: str, text: str, passage: str = "", severity: Severity = "major") -> Observation:
    """A point of her own, on the passage that she selected."""
    with changing(viewer, round_id) as opened:
        if not (text := checked_note(text, longest=2000)):
            raise Refused("Say what the problem is first.")
        point = persons_point(opened.round, "MINE", "Author", text, passage).but(severity=severity)
        opened.append(PointsAdded(points=(point,)))
    return point


def rename(viewer: Viewer, round_id: str, title: str) -> None:
    if not (title := " ".join(checked_note(title, longest=80).split())):
        raise Refused("A spec needs a name.")
    with changing(viewer, round_id) as opened:
        specs.change(opened.connection, opened.round.spec_id, name=title)
        opened.append(Renamed(title=title))


def mark(viewer: Viewer, round_id: str, name: str, value: JsonValue) -> None:
    """Record a choice of hers about the round as a whole."""
    with changing(viewer, round_id) as opened:
        if opened.round.marks.get(name) != value:
            opened.append(Marked(name=name, value=value))
