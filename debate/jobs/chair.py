"""The turn that ends a review: a verdict, and one ranking of every point."""

from collections.abc import Sequence
from functools import partial

from debate.core.briefs import BACKGROUND, Brief, prompts_of
from debate.core.events import Concluded, Setup
from debate.core.observations import Observation
from debate.core.round import UNRANKED, Round
from debate.core.turns import Turn
from debate.engine.floor import Floor, Step, variant
from debate.errors import OverLimit
from debate.jobs.briefs import room_for
from debate.jobs.ranking import CHAIR, Ranking, check_ranking, conclusion, to_rank
from debate.replies.grammar import as_reply

_SEAT = "ranking/chair"
_prompt = prompts_of(__package__)


async def rank(floor: Floor, heard: Sequence[Turn]) -> None:
    """If it cannot, every point stays as its agent left it."""
    key = variant(_SEAT, [turn if turn.done else turn.but(text=str(len(turn.observations))) for turn in heard])
    if not (points := to_rank(floor.round)):
        return
    try:
        turn = await floor.speak(key, brief(floor.round, points, heard), partial(check_ranking, points))
    except OverLimit:
        await floor.conclude(Concluded(key=UNRANKED))
        return
    if turn.done:
        documents = await floor.documents()
        await floor.conclude(lambda round_: conclusion(key, round_, turn.parsed(Ranking), documents))


def step(setup: Setup, after: tuple[str, ...]) -> Step:
    return Step(_SEAT, brief(setup, (), ()), after)


def brief(setup: Setup, points: Sequence[Observation], heard: Sequence[Turn]) -> Brief:
    listed = {point.id for point in points}
    known = setup.observations if isinstance(setup, Round) else setup.carried
    material = {
        BACKGROUND: setup.background,
        "reviewers who did not finish": ", ".join(turn.agent.name for turn in heard if not turn.done),
        "points to rank": "\n\n".join(map(_listed, points)),
    }
    return Brief(
        _prompt("chair"),
        CHAIR,
        setup.spec,
        material=material,
        earlier=tuple(point for point in known if not point.turn and point.id not in listed),
        shape=Ranking,
        related=setup.related,
        pictures=setup.pictures,
        closing=True,
        max_tokens=room_for(setup.spec),
    )


def _listed(point: Observation) -> str:
    """With its rules numbered, so that the chair can name one."""
    lines = [f"{point.id} {as_reply(point.but(fix='', options=()))}"]
    for number, rule in enumerate(point.rules, 1):
        kind = "fix" if point.fix else ", ".join(filter(None, ["recommended" * rule.recommended, rule.by])) or "option"
        lines.append(" — ".join(filter(None, [f"Rule {point.id}.{number} ({kind}): {rule.text}", rule.consequence])))
    lines += [f"{said.agent_name} {said.verb}: {said.text}" for said in point.additions]
    if point.check:
        lines.append(f"From an earlier round, and still open: {point.check.reason}")
    return "\n".join(lines)
