"""The clean copy as engineers get it: its text, with what is assumed, the key tests and the open questions."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from debate.core import progress
from debate.core.edits import Edit, apply_edits
from debate.core.observations import SEVERITIES, Observation
from debate.core.round import Round
from debate.core.situations import Situation, by_story
from debate.exports.report import escaped
from debate.replies.returning import written_at
from debate.text.markdown import in_code
from debate.text.tables import pipe_table

ASSUMED = " [Assumed]"
TAG = re.compile(r"[ \t]*\{([A-Z][A-Z0-9_-]*-\d+(?:[,\s]+[A-Z][A-Z0-9_-]*-\d+)*)\}")
"""Names the decisions that a line of the stored copy carries out."""
_LEGEND = "A rule marked [Assumed] was taken for the author, who has yet to confirm it."
_OUTDATED = "**This copy is out of date: the spec or a decision has changed since it was written.**"
_UNCHECKED = "**This copy has not been checked against the spec yet.**"
_OPEN_QUESTIONS = re.compile(r"(?im)^#{1,3} open questions\s*$")
_MOST_KEY_TESTS = 6
_ARTICLES = ("a ", "an ", "the ")


def assumptions(round_: Round) -> list[Observation]:
    """The gravest first."""
    assumed = [point for point in round_.observations if point.assumed]
    return sorted(assumed, key=lambda point: (SEVERITIES.index(point.severity), point.rank))


def tagged_in(text: str) -> list[str]:
    return [name for names in TAG.findall(text) for name in re.split(r"[,\s]+", names)]


def without_tags(round_: Round, text: str, mark: str = ASSUMED) -> str:
    assumed, known = {point.id for point in assumptions(round_)}, {point.id for point in round_.observations}

    def shown(tag: re.Match[str]) -> str:
        names = set(tagged_in(tag[0]))
        return tag[0] if names.isdisjoint(known) else "" if names.isdisjoint(assumed) else mark

    return TAG.sub(shown, text)


def own_document(round_: Round) -> str:
    """Return her current text, with a mark after each rule that is assumed."""
    return apply_edits(round_.current_text, [Edit(id="", start=at, end=at, after=ASSUMED) for at in assumed_at(round_)])


def assumed_at(round_: Round) -> list[int]:
    text, places = round_.current_text, set()
    for point in assumptions(round_):
        ends = [
            (end - start, start + len(text[start:end].rstrip(" |\r\n"))) for start, end in written_at(round_, point)
        ]
        places |= {end for _, end in sorted(pair for pair in ends if pair[0] and not in_code(text, pair[1]))[-1:]}
    return sorted(places)


def for_engineers(round_: Round, with_tests: bool = True) -> str:
    """Return the document that is handed off: the clean copy, or without one her own text."""
    if not (copy := round_.clean_copy):
        return own_document(round_)
    body, tagged = without_tags(round_, copy.text).strip(), set(tagged_in(copy.text))
    in_force = round_.decisions_in_force
    untagged = [in_force[point.id] for point in assumptions(round_) if point.id in in_force and point.id not in tagged]
    notes = [] if round_.copy_is_current else [_OUTDATED if copy.checked else _UNCHECKED]
    notes += [f"{round_.source.label}."] if round_.source.is_recording else []
    notes += [_LEGEND] if assumptions(round_) else []
    title, rest = re.split(r"(?m)(?<=\n)|\Z", body, maxsplit=1) if body.startswith("# ") else ("", body)
    heading = _OPEN_QUESTIONS.search(rest)
    rules, questions = (rest[: heading.start()], rest[heading.end() :]) if heading else (rest, "")
    questions = "\n".join([questions.strip(), *(f"- {line}" for line in open_questions(round_))]).strip()
    sections = {
        "Acceptance tests": _as_table(key_tests(round_)) if with_tests else "",
        "Also assumed": "\n".join(f"- {escaped(rule)}{ASSUMED}" for rule in dict.fromkeys(untagged)),
        "Open questions": questions,
    }
    parts = [title, *notes, rules, *(f"## {name}\n\n{text}" for name, text in sections.items() if text)]
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def key_tests(round_: Round) -> list[Situation]:
    """Return a few, from as many stories as possible. The tickets have them all."""
    stories = [[one for one in tests if one.test.key and one.state == "answered"] for _, tests in by_story(round_)]
    chosen = [one for layer in zip_longest(*stories) for one in layer if one][:_MOST_KEY_TESTS]
    return [one for tests in stories for one in tests if one in chosen]


def _as_table(tests: list[Situation]) -> str:
    cells = ([one.test.given, one.test.when, one.then] for one in tests)
    rows = [
        [escaped(cell[:1].upper() + cell[1:] if cell.startswith(_ARTICLES) else cell) for cell in row] for row in cells
    ]
    marked = ([*row[:2], row[2] + (ASSUMED if one.assumed else "")] for row, one in zip(rows, tests, strict=True))
    return pipe_table([["Given", "When", "Then"], *marked], str) if tests else ""


def as_line(situation: Situation) -> str:
    return f"**{situation.test.id}** {escaped(situation.sentence)}{ASSUMED if situation.assumed else ''}"


def open_questions(round_: Round) -> Iterator[str]:
    """Each with the problem that it is about, since its reader has not seen the card."""
    for point in progress.ranked(round_.observations):
        if point.status in ("open", "waiting"):
            who = point.decision.who if point.decision else point.who_knows or ("the author" if point.question else "")
            title = point.title if point.title[-1:] in ".?!…" else f"{point.title}."
            parts = [title if point.title != point.question else "", point.question, f"(For {who}.)" if who else ""]
            parts.append(f"Proposed, and not decided: {point.proposal}" if point.proposal else "")
            yield escaped(" ".join(filter(None, parts)))
