"""What the tester and the writer are told of her decisions."""

from debate.core.briefs import BACKGROUND, prompts_of
from debate.core.round import Round

prompt = prompts_of(__package__)


def settled(round_: Round) -> dict[str, str]:
    """Material on what the text alone does not show."""
    dismissed = [point for point in round_.observations if point.status == "dismissed" and not point.between]
    undecided = [point for point in round_.observations if point.status in ("open", "waiting")]
    return {
        BACKGROUND: round_.background,
        "decided, and about to be written in": "\n".join(
            f"{point.id} {point.resolution}" for point in round_.unwritten
        ),
        "dismissed by the author": "\n".join(
            f"{point.title} {point.decision.text if point.decision else ''}".strip() for point in dismissed
        ),
        "raised already, and not decided yet": "\n".join(point.title for point in undecided),
    }
