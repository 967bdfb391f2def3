"""What a panel adds to the chair's conclusion."""

from collections.abc import Iterator, Mapping

from debate.core.events import Amendment, Concluded, Verdict
from debate.core.observations import GROUPS, SEVERITIES, Addition, Observation, Option
from debate.core.round import Round
from debate.core.value import Value
from debate.jobs import ranking
from debate.jobs.panel.disputes import Dispute
from debate.jobs.panel.meeting import Meeting
from debate.jobs.panel.shapes import Choice, Summary
from debate.replies.repeats import folded_into, same_point
from debate.text.words import counted, without_markdown

CHOICE, CLOSING = "choice", "closing/moderator"
"""The keys of the question that the round waits on, and of the chair's turn after it."""


class Minutes(Value):
    """The details of a panel's verdict, beside the chair's."""

    rebuttals: int = 0
    sides: tuple[dict[str, str], ...] = ()
    """For each dispute, the side that each reviewer ended on."""
    disputes: tuple[Dispute, ...] = ()
    answer: str = ""
    """To her question."""


def minutes_of(round_: Round) -> Minutes:
    return Minutes.model_validate(round_.verdict.details if round_.verdict else {})


def asked_in(round_: Round) -> Choice | None:
    summaries = [turn for turn in round_.turns if turn.done and turn.phase.startswith("summary")]
    return summaries[-1].parsed(Summary).ask_author if summaries else None


def conclusion(key: str, meeting: Meeting, documents: Mapping[str, str], round_: Round) -> Concluded:
    assert meeting.summary
    disputed = {name for dispute in meeting.disputes for name in dispute.points}
    # Merging must not hide the dissent, so each side's rule stays on the card.
    merges = [
        merge.model_copy(update={"other_rule": merge.other_rule or merge.id in disputed})
        for merge in meeting.summary.merges
    ]
    ranked = ranking.conclusion(key, round_, meeting.summary.model_copy(update={"merges": merges}), documents)
    merged = {point.id: point.repeats for point in round_.observations if point.repeats}
    merged |= {amendment.observation: amendment.same_as for amendment in ranked.amendments if amendment.same_as}
    additions, placings = list(ranked.additions), {placing.observation: placing for placing in ranked.ranking}
    for name in {merged.get(name, name) for name in disputed} & placings.keys():
        if placings[name].group == "small" or placings[name].by_default:
            placings[name] = placings[name].but(group="choice", by_default=False)
    for point, reason, rule in _changed_minds(meeting):
        card = round_.observation(merged.get(point.id, point.id))
        said = Addition(
            observation=card.id,
            text=f"I have changed my mind. {reason}",
            options=(Option(text=rule),),
            agent_name=point.agent_name,
            color=point.color,
        )
        additions += [said] * (said not in (*card.additions, *additions))
        if card.agent_id == point.agent_id and card.id in placings and not placings[card.id].recommended:
            placings[card.id] = placings[card.id].but(recommended=rule)
    in_order = sorted(placings.values(), key=lambda placing: GROUPS.index(placing.group))
    assert ranked.verdict
    return ranked.but(additions=tuple(additions), ranking=tuple(in_order), verdict=_verdict(meeting, ranked.verdict))


def _changed_minds(meeting: Meeting) -> Iterator[tuple[Observation, str, str]]:
    """Each point whose reviewer has left it, with the reason and the rule that the reviewer now backs."""
    for dispute in meeting.disputes:
        points = [meeting.points[name] for name in dispute.points]
        rules = {dispute.opened[point.agent_id]: point.resolution for point in points if point.resolution}
        for said in dispute.changed_minds:
            rule = said.revised if said.stance == "revises" else (dispute.positions | rules)[said.side]
            yield from ((point, said.reason, rule) for point in points if point.agent_id == said.agent_id)


def _verdict(meeting: Meeting, chairs: Verdict) -> Verdict:
    """The chair cannot call a spec ready while the reviewers differ on something serious, or she has yet to answer."""
    assert meeting.summary
    minutes = Minutes(
        rebuttals=meeting.rebuttals,
        sides=tuple({who: side or f"own-{who}" for who, side in dispute.sides.items()} for dispute in meeting.disputes),
        disputes=meeting.disputes,
        answer=without_markdown(meeting.summary.answer) if meeting.terms.question else "",
    )
    decision, ready = chairs.decision, bool(chairs.details["ready"])
    if ready and any(dispute.severity != "minor" for dispute in meeting.open_disputes):
        decision, ready = "Too early to call it ready: the reviewers still disagree on a serious point.", False
    elif ready and meeting.choice:
        decision, ready = "Too early to call it ready: a question waits for an answer.", False
    return Verdict(decision=decision, converged=ready, details=minutes.model_dump(mode="json") | {"ready": ready})


def conclusion_without_ai(key: str, round_: Round, meeting: Meeting) -> Concluded:
    """Duplicates are merged into the most serious of them. Nothing is weighed."""
    kept: list[Observation] = []
    amendments = []
    for point in sorted(meeting.points.values(), key=lambda raised: SEVERITIES.index(raised.severity)):
        original = next((other for other in kept if same_point(point, other)), None)
        if original and not round_.observation(point.id).decisions:
            amendments.append(Amendment(observation=point.id).but(**folded_into(original)))
        else:
            kept.append(point)
    merged = f", after merging {counted(len(amendments), 'duplicate')}" if amendments else ""
    decision = (
        f"The checklist raised {counted(len(kept), 'new point')}{merged}. "
        f"It takes an AI model to weigh them{' or to answer your question' if meeting.terms.question else ''}."
    )
    return Concluded(key=key, amendments=tuple(amendments), verdict=Verdict(decision=decision))
