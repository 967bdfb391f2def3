"""Where a spec stands. The page, History, the report, a link and the terminal all take it from here."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from debate.core import progress
from debate.core.conflicts import EDITOR
from debate.core.round import Round
from debate.core.situations import situations
from debate.core.spec import blanks_in
from debate.text.words import counted


class Standing(NamedTuple):
    headline: str
    """One sentence on what she has to do next."""
    counts: str
    obstacles: tuple[str, ...]
    """All that is between the spec and being ready, the most pressing first."""
    verdict: str
    """The chair's, for as long as her decisions have not outdated it."""

    @property
    def ready(self) -> bool:
        return not self.obstacles


def standing(round_: Round) -> Standing:
    obstacles = tuple(_obstacles(round_))
    headline = obstacles[0] if obstacles else "Ready to build"
    return Standing(headline, progress.tally(round_), obstacles, _verdict(round_))


def _obstacles(round_: Round) -> Iterator[str]:
    left = progress.outstanding(round_)
    if round_.status != "complete":
        so_far = f": {counted(len(left), 'point')} so far" if left else ""
        yield progress.STATUS_WORDS[round_.status] + so_far
    yield from [_DOING[turn.agent_id] for turn in round_.speaking if turn.aside and turn.agent_id in _DOING][-1:]
    if round_.conflicts:
        yield f"{counted(len(round_.conflicts), 'conflict', 'conflicts')} between your decisions to settle"
    if to_decide := _to_decide(round_):
        yield to_decide
    if rivals := sum(bool(point.decision and point.decision.rival) for point in round_.observations):
        yield f"{counted(rivals, 'decision has', 'decisions have')} two versions: choose one"
    if answered := sum(bool(point.answered_by) for point in left):
        yield f"{counted(answered, 'question has', 'questions have')} an answer for you to read"
    if round_.unwritten:
        yield f"{counted(len(round_.unwritten), 'decision is', 'decisions are')} not in the spec yet"
    due = {point.id for point in round_.to_carry_out} - {point.id for point in round_.unwritten}
    if unfinished := sum(point.id in due for point in left):
        yield f"{counted(unfinished, 'decision is', 'decisions are')} not fully in the spec"
    if waiting := progress.waited_on(round_):
        whom = next(iter(waiting)) if len(waiting) == 1 and progress.SOMEONE not in waiting else "others"
        if all(point.decision and point.decision.unsent for point in round_.observations if point.status == "waiting"):
            yield f"{counted(waiting.total(), 'question')} to send to {whom}"
        else:
            yield f"{counted(waiting.total(), 'question waits', 'questions wait')} on {whom}"
    if not round_.source.judges:  # It cannot know that nothing else is wrong.
        foreign = any(turn.remarks for turn in round_.turns)  # It remarks on nothing else.
        yield "Mostly unchecked: the checklist reads only English" if foreign else _ONLY_CHECKED
    else:
        yield from _untested(round_)


def _untested(round_: Round) -> Iterator[str]:
    if assumed := sum(point.assumed for point in round_.observations):
        yield f"{counted(assumed, 'assumption needs', 'assumptions need')} your confirmation"
    if blanks := blanks_in(round_.current_text):
        yield f"The spec has {counted(blanks, 'blank')} to fill in"
    left_out = (point for point in round_.accepted if point.severity == "blocker" and point.edited == "")
    if blockers := sum(round_.edited(point) == "" for point in left_out):
        yield f"The fix for {counted(blockers, 'blocker')} is not in the spec"
    if not round_.drive.whole:
        yield "The test drive is not finished" if round_.drive.stories else "Next, test-drive the spec"
    elif round_.drive.text != round_.current_text:
        yield "The spec has changed since its test drive"
    if unanswered := sum(situation.state == "open" for situation in situations(round_)):
        yield f"{counted(unanswered, 'situation has', 'situations have')} no answer"


_DOING = {
    EDITOR: "Writing your decisions into the spec…",
    "tester": "Test-driving the spec…",
    "writer": "Writing the clean copy…",
    "checker": "Checking the clean copy…",
}
_ONLY_CHECKED = "Checked only for blanks and vague wording"


def _to_decide(round_: Round) -> str:
    count = Counter(point.whose for point in round_.observations if point.status == "open" and not point.between)
    parts = {
        "hers": f"{counted(count['hers'], 'decision is', 'decisions are')} yours",
        "default": f"{counted(count['default'], 'default needs', 'defaults need')} a glance",
        "others": f"{counted(count['others'], 'question is', 'questions are')} for others",
    }
    return ", and ".join([text for whose, text in parts.items() if whose in count][:2])


def _verdict(round_: Round) -> str:
    if not (round_.verdict and "ready" in round_.verdict.details) or round_.applied_edits:
        return ""
    points = [point for point in progress.current(round_) if point.status != "fixed"]
    undecided = not points or any(point.status == "open" for point in points)
    outdated = round_.verdict.details["ready"] and any(p.unresolved and p.severity == "blocker" for p in points)
    return round_.verdict.decision if undecided and not outdated else ""
