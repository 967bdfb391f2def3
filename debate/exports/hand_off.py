"""Two more papers for the team: one file for a coding agent, and one page of decisions."""

from debate.core import progress
from debate.core.derived import Story
from debate.core.observations import Observation
from debate.core.round import Round
from debate.core.situations import by_story
from debate.core.spec import LABELLED_BLANK
from debate.exports.clean_copy import ASSUMED, as_line, assumptions, for_engineers, open_questions
from debate.exports.elsewhere import Knock, changes_elsewhere
from debate.exports.report import escaped
from debate.text.words import as_shown, counted


def size_of(story: Story) -> str:
    size = f"Size {story.size}: {story.why_size.rstrip('.')}." if story.size else ""
    return " ".join(filter(None, [size, f"Depends on: {', '.join(story.depends_on)}." if story.depends_on else ""]))


def source_note(round_: Round) -> str:
    return "" if round_.source.calls_a_model else f"Source: {round_.source.label}."


def for_a_coding_agent(round_: Round) -> str:
    parts = [for_engineers(round_, with_tests=False).strip(), source_note(round_)]
    parts += ["# Stories and their tests"] if round_.drive.stories else []
    for story, tests in by_story(round_):
        parts += [f"## {story.id} {escaped(story.title)}", escaped(story.text), escaped(size_of(story))]
        parts.append("\n".join(f"- {as_line(one)}" for one in tests))
    unknown = [
        *(f"Open: {question}" for question in open_questions(round_)),
        *(f"Blank: {escaped(blank)}" for blank in dict.fromkeys(LABELLED_BLANK.findall(round_.current_text))),
        *(f"Assumed, so keep it easy to change: {escaped(round_.outcome(point))}" for point in assumptions(round_)),
    ]
    parts += [
        "# Do not guess",
        "Where this file gives no outcome for something that a user would notice, stop and ask.",
    ]
    return "\n\n".join(filter(None, [*parts, "\n".join(f"- {line}" for line in unknown)])) + "\n"


def decisions_page(round_: Round, with_dismissals: bool = True) -> str:
    """What was chosen, and what was turned down. Defaults are only counted, since the spec itself has them."""
    decided = [point for point in round_.observations if point.id in round_.decisions_in_force]
    chosen = [
        point
        for point in decided
        if (point.whose == "hers" or point.assumed or point.resolution != point.proposal)
        and point.id not in round_.settled_by
    ]
    dismissed = [point for point in round_.observations if point.status == "dismissed" and with_dismissals]
    defaults = len(decided) - len(chosen)
    sections = {
        "Decided": [_choice(round_, point) for point in progress.ranked(chosen)],
        "Left as it was": [_dismissal(point) for point in dismissed],
        "What changes elsewhere": [_elsewhere(name, knocks) for name, knocks in changes_elsewhere(round_).items()],
        "Still open": list(open_questions(round_)),
    }
    parts = [f"# Decisions on {escaped(round_.title)}", source_note(round_)]
    parts += [f"## {name}\n\n" + "\n".join(f"- {line}" for line in lines) for name, lines in sections.items() if lines]
    parts += (
        [f"{counted(defaults, 'smaller rule was', 'smaller rules were')} taken as recommended."] if defaults else []
    )
    return "\n\n".join(filter(None, parts if decided or dismissed else [*parts, "No decisions yet."])) + "\n"


def _choice(round_: Round, point: Observation) -> str:
    taken = next((rule for rule in point.options if rule.text == point.resolution), None)
    who = f" Answered by {point.decision.who}." if point.decision and point.decision.who else ""
    lines = [escaped(round_.outcome(point) + who) + (ASSUMED if point.assumed else "")]
    lines += [f"  - Why: {escaped(taken.consequence)}"] if taken and taken.consequence else []
    for other in [rule for rule in point.options if rule is not taken][:1]:
        lines.append(
            f"  - Not chosen: {escaped(other.text)}" + (f" ({escaped(other.consequence)})" if other.consequence else "")
        )
    return "\n".join(lines)


def _elsewhere(document: str, knocks: list[Knock]) -> str:
    lines = (f"“{as_shown(knock.passage)}” {knock.now}" if knock.passage else knock.now for knock in knocks)
    return "\n".join([escaped(document), *(f"  - {escaped(line)}" for line in lines)])


def _dismissal(point: Observation) -> str:
    reason = point.decision.text if point.decision else ""
    return escaped(f"{point.title.rstrip('.')}. {reason}")
