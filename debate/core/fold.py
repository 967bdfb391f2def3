"""The fold from a log to a round. Every view of a round starts here."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial, reduce

from debate.core import events as ev
from debate.core.derived import Drive
from debate.core.observations import Addition, Check, Decision, Finding, Observation, Suggestion, worst
from debate.core.round import Round
from debate.core.turns import Turn, seat_of


def fold(entries: Iterable[ev.Entry]) -> Round:
    first, *rest = entries
    if not isinstance(first.event, ev.RoundStarted):
        raise ValueError("A log begins with the start of its round")
    setup = first.event.setup
    return reduce(
        apply, rest, Round(**dict(setup), created=first.at, changed=first.at, sequence=1, observations=setup.carried)
    )


def apply(round_: Round, entry: ev.Entry) -> Round:
    sequence, at, event = entry
    if not isinstance(event, ev.TextAdded):
        round_ = round_.but(sequence=sequence, changed=at)
    if isinstance(event, ev.TurnStarted | ev.TurnEnded | ev.RoundEnded):
        key = event.key if isinstance(event, ev.TurnEnded) else ""
        round_ = round_.but(delays={other: why for other, why in round_.delays.items() if other != key})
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
        case ev.PointsRaised() if turn := round_.turn(event.key):
            return _spoke(
                round_, turn.but(raised_early=turn.raised_early + event.points), event.points, event.additions
            )
        case ev.TurnEnded() if turn := round_.turn(event.key):
            return _ended(round_, turn, event, at)
        case ev.Concluded():
            return _concluded(round_, event)
        case ev.PointsAdded():
            return _raised(round_, event.points)
        case ev.Amended():
            return _with_amendments(round_, [event.amendment])
        case ev.Reweighed():
            return round_.but(verdict=event.verdict)
        case ev.Revised():
            return _raised(round_.but(revision=event.revision), event.conflicts)
        case ev.Driven():
            round_ = _with_amendments(_raised(round_, event.points), event.amendments)
            return round_.but(drive=_driven(round_.drive, event))
        case ev.Messaged():
            messages = {message.key: message for message in (*round_.conversation, event.message)}
            return round_.but(conversation=tuple(messages.values()))
        case ev.Copied():
            return round_.but(clean_copy=event.clean_copy)
        case ev.Confirmed():
            return _change(round_, event.observation, _confirmed)
        case ev.RequestChanged():
            others = {name: state for name, state in round_.requests.items() if name != event.name}
            wanted = round_.paste_wanted
            over = wanted and wanted.request == event.name and event.status != "waiting"
            return round_.but(requests={**others, event.name: event}, paste_wanted=None if over else wanted)
        case ev.PasteWanted():
            return round_.but(paste_wanted=event)
        case ev.Pasted():
            return round_.but(paste_wanted=None, pasted={**round_.pasted, event.key: event.text})
        case ev.Asked():
            return round_.but(question=event.question)
        case ev.Answered():
            return round_.but(question=None, answers={**round_.answers, event.key: event.text})
        case ev.Decided():
            decision = Decision(**event.model_dump(exclude={"type", "observation"}), at=at, round_number=round_.number)
            return _change(_without_conflicts_of(round_, event), event.observation, partial(_decided, decision))
        case ev.Invited():
            return round_.but(observations=tuple(_invited(point, event.who, at) for point in round_.observations))
        case ev.Exchanged():
            return _change(round_, event.observation, partial(_exchanged, event))
        case ev.EditChanged():
            return round_.but(
                revision=round_.revision.changed(event.edit, event.rejected, event.wording, event.typed_in)
            )
        case ev.Noted():
            return round_.but(notes=(*round_.notes, event.text))
        case ev.Marked():
            return round_.but(marks={**round_.marks, event.name: event.value})
        case ev.Suggested():
            said = Suggestion(text=event.text, name=event.name, asked=event.asked, at=at)
            return _change(round_, event.observation, lambda point: point.but(suggestions=(*point.suggestions, said)))
        case ev.Discarded():
            return _change(round_, event.observation, partial(_discarded, event))
        case ev.Renamed():
            return round_.but(title=event.title)
        case ev.Delayed():
            return round_.but(delays={**round_.delays, event.key: event.reason})
        case ev.Received():
            return round_.but(receipts=round_.receipts | {event.id})
    return round_


def _with_turn(round_: Round, turn: Turn) -> Round:
    name = "asides" if turn.aside else "closing" if turn.closing else "turns"
    return round_.but(**{name: tuple({other.key: other for other in (*getattr(round_, name), turn)}.values())})


def _change(round_: Round, point_id: str, change: Callable[[Observation], Observation]) -> Round:
    return round_.but(
        observations=tuple(change(point) if point.id == point_id else point for point in round_.observations)
    )


def _started(round_: Round, event: ev.TurnStarted, sequence: int, at: datetime) -> Round:
    # What a failed attempt raised stays: she may have decided on it, and later turns may build on it.
    attempt = round_.turn(event.seat.key)
    turn = Turn(
        **dict(event.seat),
        aside=event.aside,
        request=event.request or (seat_of(event.seat.key) if event.aside else ""),
        notes=event.notes,
        estimate=event.estimate,
        started=at,
        sequence=sequence,
    )
    if attempt:
        whole = attempt.text.rpartition("\n\n")[0] if attempt.cut_off and attempt.kind == "observations" else ""
        before = "\n\n".join(filter(None, [attempt.said_before, whole]))
        turn = turn.but(observations=attempt.observations, additions=attempt.additions, said_before=before)
    return _with_turn(round_, turn)


def _spoke(round_: Round, turn: Turn, points: tuple[Observation, ...], additions: tuple[Addition, ...]) -> Round:
    turn = turn.but(observations=turn.observations + points, additions=turn.additions + additions)
    return _added(_raised(_with_turn(round_, turn), points), additions)


def _ended(round_: Round, turn: Turn, event: ev.TurnEnded, at: datetime) -> Round:
    said = {
        name: getattr(event, name) for name in ("status", "text", "remarks", "problem", "data", "model", "stop_reason")
    }
    rest = event.observations[len(turn.raised_early) :]
    round_ = _spoke(round_, turn.but(**said, raised_early=()), rest, event.additions)
    for check in event.checks:
        round_ = _change(round_, check.observation, partial(_checked, check, at, round_.number))
        if check.fixed:  # A repeat raised against the new text opens, even though its original is now fixed.
            round_ = _unfolded(round_, [point for point in _repeats_of(round_, check.observation) if point.turn])
    pasted = {key: text for key, text in round_.pasted.items() if key != event.key}
    return round_.but(usage=round_.usage + event.usage, cost_usd=round_.cost_usd + event.cost_usd, pasted=pasted)


def _raised(round_: Round, points: tuple[Observation, ...]) -> Round:
    return _weighed(round_.but(observations=round_.observations + points), points)


def _added(round_: Round, additions: Iterable[Addition]) -> Round:
    for addition in additions:
        round_ = _change(round_, addition.observation, partial(_with_addition, addition))
    return round_


def _with_addition(addition: Addition, point: Observation) -> Observation:
    """A colleague's rule is one more option. What Accept means stays as it was."""
    point = point.but(additions=(*point.additions, addition))
    known = {rule.text for rule in point.rules}
    new = [rule.but(by=addition.agent_name, recommended=False) for rule in addition.options if rule.text not in known]
    return point.but(fix="", options=(*point.rules, *new)) if new else point


def _weighed(round_: Round, duplicates: Iterable[Observation]) -> Round:
    """A point is as serious as the worst that is folded into it."""
    for duplicate in duplicates:
        if duplicate.repeats:
            round_ = _change(round_, duplicate.repeats, partial(_as_serious_as, duplicate))
    return round_


def _as_serious_as(duplicate: Observation, point: Observation) -> Observation:
    if duplicate.closed == "repeated" and not point.unresolved:
        return point
    return point.but(severity=worst(duplicate.severity, point.severity))


def _repeats_of(round_: Round, point_id: str) -> list[Observation]:
    return [point for point in round_.observations if point.repeats == point_id]


def _unfolded(round_: Round, duplicates: list[Observation]) -> Round:
    """The worst of them takes the place of the point that they were folded into."""
    if not duplicates:
        return round_
    heir = min(duplicates, key=lambda duplicate: duplicate.rank)
    reason = f"Same point as {heir.id}."
    changed = {point.id: point.but(closed="merged", same_as=heir.id, closed_reason=reason) for point in duplicates}
    standing = "new" if heir.turn else "still open"
    changed[heir.id] = heir.but(closed=None, same_as="", closed_reason="", standing=standing)
    return round_.but(observations=tuple(changed.get(point.id, point) for point in round_.observations))


def _concluded(round_: Round, event: ev.Concluded) -> Round:
    round_ = _added(_raised(round_, event.raised), event.additions)
    round_ = _with_amendments(round_, event.amendments)
    placings = {placing.observation: (place, placing) for place, placing in enumerate(event.ranking, 1)}
    return round_.but(
        observations=tuple(
            _placed(point, *placings[point.id]) if point.id in placings else point for point in round_.observations
        ),
        concluded=(*round_.concluded, event.key),
        verdict=event.verdict or round_.verdict,
    )


def _with_amendments(round_: Round, amendments: Sequence[ev.Amendment]) -> Round:
    for amendment in amendments:
        round_ = _change(round_, amendment.observation, partial(_amended, amendment))
    amended = {amendment.observation for amendment in amendments}
    for point in [point for point in round_.observations if point.id in amended]:
        round_ = _after_amending(round_, point)
    return round_


def _placed(point: Observation, place: int, placing: ev.Placing) -> Observation:
    point = point.but(group=placing.group, place=place, clashes=placing.clashes, by_default=placing.by_default)
    point = point.but(topic=placing.topic or point.topic)
    if point.decision:
        return point
    if placing.recommended:
        options = (option.but(recommended=option.text == placing.recommended) for option in point.options)
        point = point.but(options=tuple(options))
    return point.but(severity=placing.severity, who_knows=point.who_knows or placing.role)


def _after_amending(round_: Round, amended: Observation) -> Round:
    """A reviewer can take back or soften only its own word."""
    others = [point for point in _repeats_of(round_, amended.id) if point.agent_id != amended.agent_id]
    if amended.closed == "withdrawn":
        return _unfolded(round_, others)
    if amended.closed == "repeated":
        return _weighed(round_, [amended])
    return _weighed(round_, others)


def _amended(amendment: ev.Amendment, point: Observation) -> Observation:
    if point.status in ("accepted", "dismissed"):
        return point  # She decided on these words.
    if amendment.finding:
        point = point.but(**{name: getattr(amendment.finding, name) for name in Finding.model_fields})
    return point.but(closed=amendment.closed, closed_reason=amendment.closed_reason, same_as=amendment.same_as)


def _checked(check: Check, at: datetime, number: int, point: Observation) -> Observation:
    if check.fixed:
        return point.but(standing="fixed", check=check, quotes=check.quotes or point.quotes)
    point = point.but(check=check, quotes=check.quotes or point.quotes)
    decision = point.decision
    tried = point.written or point.former_quotes
    if tried and point.edited != "" and decision and point.status == "accepted" and decision.round_number < number:
        reopened = Decision(kind="open", text=check.reason, at=at, round_number=number, by_panel=True)
        return point.but(decisions=(*point.decisions, reopened))
    return point


def _without_conflicts_of(round_: Round, event: ev.Decided) -> Round:
    """A conflict ends when one of its sides is decided anew."""
    for card in [
        point for point in round_.observations if event.observation in point.between and point.status != "fixed"
    ]:
        ended = card.but(closed="withdrawn", closed_reason=f"You have changed your decision on {event.observation}.")
        round_ = round_.but(observations=tuple(ended if point is card else point for point in round_.observations))
    return round_


def _decided(decision: Decision, point: Observation) -> Observation:
    return point.but(
        decisions=(*point.decisions, decision),
        edited=None,
        closed=None,
        closed_reason="",
        standing="new" if point.standing == "new" else "still open",
    )


def _invited(point: Observation, who: str, at: datetime) -> Observation:
    if not ((asked := point.decision) and asked.unsent and asked.who.casefold() == who.casefold()):
        return point
    return point.but(decisions=(*point.decisions[:-1], asked.but(unsent=False, at=at)))


def _discarded(event: ev.Discarded, point: Observation) -> Observation:
    named = (event.text, event.name)
    answers = (said.but(discarded=True) if (said.text, said.name) == named else said for said in point.suggestions)
    return point.but(suggestions=tuple(answers))


def _confirmed(point: Observation) -> Observation:
    return point.but(decisions=(*point.decisions[:-1], point.decisions[-1].but(assumed=False, by_finish=False)))


def _driven(drive: Drive, event: ev.Driven) -> Drive:
    first = 0 if drive.whole else sum(not test.point for test in event.tests)
    return Drive(
        text=drive.text if event.text is None else event.text,
        stock=event.stock or drive.stock,
        stories=tuple({story.id: story for story in (*drive.stories, *event.stories)}.values()),
        tests=tuple({test.id: test for test in (*drive.tests, *event.tests)}.values()),
        answered_at_first=drive.answered_at_first + first,
    )


def _exchanged(event: ev.Exchanged, point: Observation) -> Observation:
    exchanges = {exchange.turn: exchange for exchange in (*point.exchanges, event.exchange)}
    return point.but(exchanges=tuple(exchanges.values()))
