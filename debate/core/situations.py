"""Where each test stands, given her decisions and the current text."""

from functools import lru_cache
from typing import Literal, NamedTuple

from debate.core.derived import Story, Test
from debate.core.observations import Observation
from debate.core.round import Round
from debate.text.quotes import locate

State = Literal["answered", "open", "outdated"]


class Situation(NamedTuple):
    test: Test
    state: State
    then: str
    """Empty while it is open."""
    point: Observation | None = None

    @property
    def assumed(self) -> bool:
        return bool(self.point and self.point.assumed)

    @property
    def sentence(self) -> str:
        given, when = (part.strip().rstrip(".,") for part in (self.test.given, self.test.when))
        situation = f"Given {given}, when {when}" if given else f"When {when}"
        if self.state == "open":
            return f"{situation}: not decided yet."
        outdated = " (The spec has changed here since this was tested.)" if self.state == "outdated" else ""
        return f"{situation}, then: {self.then}{outdated}"


def situations(round_: Round) -> list[Situation]:
    """A test whose point she has dismissed is left out."""
    points, found = {point.id: point for point in round_.observations}, []
    for test in round_.drive.tests:
        point = points.get(test.point)
        point = points.get(point.repeats, point) if point else None
        if not point:
            stands = all(_is_in(round_.current_text, quote) for quote in test.quotes)
            found.append(Situation(test, "answered" if stands else "outdated", test.then))
        elif point.status not in ("dismissed", "closed"):
            then = round_.decisions_in_force.get(point.id) or (test.then if point.status == "fixed" else "")
            found.append(Situation(test, "answered" if then else "open", then, point))
    return found


@lru_cache(maxsize=4096)
def _is_in(text: str, quote: str) -> bool:
    return quote in text or bool(locate(text, quote))


def by_story(round_: Round) -> list[tuple[Story, list[Situation]]]:
    found = situations(round_)
    return [(story, [one for one in found if one.test.story == story.id]) for story in round_.drive.stories]
