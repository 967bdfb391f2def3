"""The fold from a log to a round. Every view of a round starts here."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial, reduce

from debate.core import events as ev
from debate.core.observations import SEVERITIES, Check, Decision, Finding, Observation
from debate.core.round import Round
from debate.core.turns import Turn


def fold(entries: Iterable[ev.Entry]) -> Round:
    first, *rest = entries
    if not isinstance(first.event, ev.RoundStarted):
        raise ValueError("A log begins with the start of its round")
    setup = first.event.setup
    return reduce(apply, rest, Round(**dict(setup), created=first.at, sequence=1, observations=setup.carried))


def apply(round_: Round, entry: ev.Entry) -> Round:
    sequence, at, event = entry
    if not isinstance(event, ev.TextAdded):
        round_ = round_.but(sequence=sequence)
    match event:
        case ev.RoundResumed():
            return round_.but(status="running", problem="", question=None)
        case ev.RoundEnded():
            return round_.but(status=event.status, problem=event.problem)
        case ev.Planned():
            return round_.but(plan=tuple({seat.key: seat for seat in (*round_.plan, *event.seats)}.values()))
        case ev.TurnStarted():
            return _started(round_, event, sequence, at)
        case ev.TextAdded() if (turn := round_.turn(event.key)) and turn.status == "speaking":
            return _with_turn(round_, turn.but(text=turn.text + event.text))
        case ev.TurnEnded() if turn := round_.turn(event.key):
            return _ended(round_, turn, event, at)
        case ev.Concluded():
            return _concluded(round_, event)
        case ev.Asked():
            return round_.but(question=event.question)
        case ev.Answered():
            return round_.but(question=None, answers={**round_.answers, event.key: event.text})
        case ev.Decided():
            decision = Decision(**event.model_dump(exclude={"type", "observation"}), at=at, round_number=round_.number)
            return _change(round_, event.observation, partial(_decided, decision))
        case ev.Exchanged():
            return _change(round_, event.observation, partial(_exchanged, event))
        case ev.EditChanged():
            return round_.but(revision=round_.revision.changed(event.edit, event.rejected, event.wording))
        case ev.Noted():
            return round_.but(notes=(*round_.notes, event.text))
        case ev.Marked():
            return round_.but(marks={**round_.marks, event.name: event.value})
    return round_


def _with_turn(round_: Round, turn: Turn) -> Round:
    name, turns = ("asides", round_.asides) if turn.aside else ("turns", round_.turns)
    return round_.but(**{name: tuple({each.key: each for each in (*turns, turn)}.values())})


def _change(round_: Round, observation_id: str, change: Callable[[Observation], Observation]) -> Round:
    return round_.but(
        observations=tuple(change(each) if each.id == observation_id else each for each in round_.observations)
    )


def _started(round_: Round, event: ev.TurnStarted, sequence: int, at: datetime) -> Round:
    # What a failed attempt raised stays: she may have decided on it, and later turns may build on it.
    attempt = round_.turn(event.seat.key)
    turn = Turn(
        **dict(event.seat),
        aside=event.aside,
        notes=event.notes,
        estimate=event.estimate,
        started=at,
        sequence=sequence,
        observations=attempt.observations if attempt else (),
    )
    return _with_turn(round_, turn)


def _ended(round_: Round, turn: Turn, event: ev.TurnEnded, at: datetime) -> Round:
    said = {name: getattr(event, name) for name in ("status", "text", "remarks", "problem", "data", "model")}
    round_ = _with_turn(round_, turn.but(**said, observations=turn.observations + event.observations))
    round_ = _raised(round_, event.observations)
    for check in event.checks:
        round_ = _change(round_, check.observation, partial(_checked, check, at, round_.number))
        if check.fixed:  # A repeat raised against the new text opens, even though its original is now fixed.
            round_ = _unfolded(round_, [each for each in _repeats_of(round_, check.observation) if each.turn])
    return round_.but(usage=round_.usage + event.usage, cost_usd=round_.cost_usd + event.cost_usd)


def _raised(round_: Round, observations: tuple[Observation, ...]) -> Round:
    return _weighed(round_.but(observations=round_.observations + observations), observations)


def _weighed(round_: Round, duplicates: Iterable[Observation]) -> Round:
    """A point is as serious as the worst that is folded into it."""
    for duplicate in duplicates:
        if duplicate.repeats:
            round_ = _change(round_, duplicate.repeats, partial(_as_serious_as, duplicate))
    return round_


def _as_serious_as(duplicate: Observation, observation: Observation) -> Observation:
    if duplicate.closed == "repeated" and not observation.unresolved:
        return observation
    return observation.but(severity=min(duplicate.severity, observation.severity, key=SEVERITIES.index))


def _repeats_of(round_: Round, observation_id: str) -> list[Observation]:
    return [each for each in round_.observations if each.repeats == observation_id]


def _unfolded(round_: Round, duplicates: list[Observation]) -> Round:
    """The worst of them takes the place of the point that they were folded into."""
    if not duplicates:
        return round_
    heir = min(duplicates, key=lambda each: each.rank)
    reason = f"Same point as {heir.id}."
    changed = {each.id: each.but(closed="merged", same_as=heir.id, closed_reason=reason) for each in duplicates}
    standing = "new" if heir.turn else "still open"
    changed[heir.id] = heir.but(closed=None, same_as="", closed_reason="", standing=standing)
    return round_.but(observations=tuple(changed.get(each.id, each) for each in round_.observations))


def _concluded(round_: Round, event: ev.Concluded) -> Round:
    round_ = _raised(round_, event.raised)
    for amendment in event.amendments:
        round_ = _change(round_, amendment.observation, partial(_amended, amendment))
    amended = {each.observation for each in event.amendments}
    for observation in [each for each in round_.observations if each.id in amended]:
        round_ = _after_amending(round_, observation)
    return round_.but(
        concluded=(*round_.concluded, event.key),
        verdict=event.verdict or round_.verdict,
        revision=event.revision or round_.revision,
    )


def _after_amending(round_: Round, amended: Observation) -> Round:
    """A reviewer can take back or soften only its own word. A moderator's ruling holds for all."""
    others = [each for each in _repeats_of(round_, amended.id) if each.agent_id != amended.agent_id]
    if amended.closed == "withdrawn":
        return _unfolded(round_, others)
    if amended.closed == "repeated":
        return _weighed(round_, [amended])
    return round_ if amended.ruling else _weighed(round_, others)


def _amended(amendment: ev.Amendment, observation: Observation) -> Observation:
    if observation.status in ("accepted", "dismissed"):
        return observation  # She decided on these words.
    if amendment.ruling:
        observation = observation.but(ruling=amendment.ruling, place=amendment.place, lesser=amendment.lesser)
    if amendment.finding:
        observation = observation.but(**{name: getattr(amendment.finding, name) for name in Finding.model_fields})
    return observation.but(closed=amendment.closed, closed_reason=amendment.closed_reason, same_as=amendment.same_as)


def _checked(check: Check, at: datetime, number: int, observation: Observation) -> Observation:
    if check.fixed:
        return observation.but(standing="fixed", check=check, quotes=check.quotes or observation.quotes)
    observation = observation.but(check=check, quotes=check.quotes or observation.quotes)
    decision = observation.decision
    tried = observation.written or observation.former_quotes
    if tried and decision and observation.status == "accepted" and decision.round_number < number:
        reopened = Decision(kind="open", text=check.reason, at=at, round_number=number, by_panel=True)
        return observation.but(decisions=(*observation.decisions, reopened))
    return observation


def _decided(decision: Decision, observation: Observation) -> Observation:
    return observation.but(
        decisions=(*observation.decisions, decision),
        closed=None,
        closed_reason="",
        standing="new" if observation.standing == "new" else "still open",
    )


def _exchanged(event: ev.Exchanged, observation: Observation) -> Observation:
    exchanges = {each.turn: each for each in (*observation.exchanges, event.exchange)}
    return observation.but(exchanges=tuple(exchanges.values()))
