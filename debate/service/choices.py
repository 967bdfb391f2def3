"""What she does around a choice between options: open one from a card, weigh its scores, and decide."""

from collections.abc import Mapping

from debate.core.events import Marked, Reweighed
from debate.core.observations import Observation
from debate.core.round import Origin, Round
from debate.core.spec import checked_note
from debate.errors import Refused
from debate.jobs import results
from debate.jobs.options import scores
from debate.jobs.options.scores import Choice, FinalDecision
from debate.jobs.request import Request
from debate.service import decide, planning, read, run
from debate.service.access import changing, check
from debate.service.app import Viewer
from debate.store import specs


def can_debate(viewer: Viewer, round_: Round, point: Observation) -> bool:
    """A spec that she kept to the checklist stays away from any model."""
    allowed = viewer.has_model and round_.source.calls_a_model and "options" in planning.jobs(viewer)
    return allowed and results.reviews(round_) and len(_options(point)) > 1


def _options(point: Observation) -> tuple[str, ...]:
    return tuple({option.text.casefold(): option.text for option in point.options}.values())[:4]


def debate_card(viewer: Viewer, round_id: str, point_id: str, new_id: str) -> str:
    """Start a round on a card's options, with the card's spec as background."""
    check(viewer, round_id)
    round_ = read.open_round(viewer, round_id)
    point = round_.observation(point_id)
    if not can_debate(viewer, round_, point):
        raise Refused("Only a point with options can be debated, in a round that an AI model reviewed.")
    choice = Choice(
        question=point.question or f"{point.title.rstrip('.?!')}: which option is best?",
        options=_options(point),
        why=point.text,
        origin=Origin(round=round_id, observation=point.id),
    )
    background = "\n\n".join(filter(None, [round_.current_text, round_.background]))
    run.start(viewer, Request(background, "options", inputs=choice.model_dump(mode="json"), id=new_id))
    return new_id


def debates_on(viewer: Viewer, round_id: str) -> dict[str, str]:
    """Return the id of the latest debate on each card of this round's spec."""
    home = check(viewer, round_id)[round_id].spec.id
    with viewer.app.database.reading() as connection:
        return {str(debate.point_id): debate.last_round for debate in specs.find(connection, home=home)}


def card_of(viewer: Viewer, round_id: str) -> tuple[Round, Observation] | None:
    """Return the card that this debate was opened from, in the last round of its spec."""
    debate = check(viewer, round_id)[round_id].spec
    with viewer.app.database.reading() as connection:
        homes = specs.find(connection, id=debate.home) if debate.home else []
    rounds = [read.state(viewer, home.last_round).round for home in homes]
    return next(((home, point) for home in rounds for point in home.observations if point.id == debate.point_id), None)


def weigh(viewer: Viewer, round_id: str, changes: Mapping[str, int]) -> None:
    """Total the same scores again. The verdict follows, so that the page, the card and every export agree."""
    with changing(viewer, round_id) as opened:
        round_ = opened.round
        if round_.format != "options" or not (table := scores.table_of(round_)):
            raise Refused("This round has no scores to weigh.")
        weights = table.weights | dict(changes)
        if set(weights) != set(scores.CRITERIA) or any(
            weight not in range(scores.HEAVIEST + 1) for weight in weights.values()
        ):
            raise Refused(f"Weigh {', '.join(scores.CRITERIA)} with whole numbers from 0 to {scores.HEAVIEST}.")
        if not any(weights.values()):
            raise Refused("At least one criterion has to count. Raise another before you set this one to 0.")
        if weights != table.weights:
            verdict = scores.verdict_of(table.but(weights=weights))
            opened.append(Reweighed(verdict=verdict))


def settle(viewer: Viewer, round_id: str, choice: str | None = None, reason: str | None = None) -> None:
    """Record her own decision beside the verdict. A new choice is also accepted on the card that it came from.

    An empty choice withdraws it, there too. With no choice given, the reason is for the choice that stands. A reason
    belongs to its choice, and comes back when she returns to that choice.
    """
    with changing(viewer, round_id) as opened:
        if opened.round.format != "options":
            raise Refused("This round is not a choice between options.")
        before = scores.final_decision(opened.round) or FinalDecision(choice="")
        decision = before
        if choice is not None and (choice := checked_note(choice)) != before.choice:
            marks = opened.round.marks
            decision = FinalDecision(choice=choice, reason=str(marks.get(f"reason for {choice}", "")))
            if before.reason != marks.get(f"reason for {before.choice}", ""):
                opened.append(Marked(name=f"reason for {before.choice}", value=before.reason))
        if reason is not None:
            decision = decision.but(reason=checked_note(reason))
        if decision != before:
            opened.append(Marked(name=scores.DECISION, value=decision.model_dump() if decision.choice else None))
    if decision.choice == before.choice or not (card := card_of(viewer, round_id)):
        return
    home, point = card
    if decision.choice:
        decide.decide(viewer, home.id, point.id, "accept", decision.choice)
    elif point.status == "accepted" and point.resolution == before.choice:
        decide.decide(viewer, home.id, point.id, "open")
