"""A round for people who were not there: the report and the decision log."""

import re
from collections.abc import Callable

from debate.core import progress
from debate.core.events import Verdict
from debate.core.observations import WHOSE, Observation
from debate.core.round import Round
from debate.text.words import as_shown

_DECISION_WORDS = {
    "accept": "Accepted",
    "dismiss": "Dismissed",
    "answer": "Answered",
    "ask": "Asked",
    "open": "Reopened",
}
_HEADINGS = {
    "open": "Open points",
    "waiting": "Waiting on others",
    "accepted": "Accepted",
    "fixed": "Fixed",
    "dismissed": "Dismissed",
    "closed": "Set aside",
}


def escaped(text: str) -> str:
    """One line that any Markdown viewer shows as it is, fetching nothing."""
    return re.sub(r"([\\`*\[\]<>|~$]|(?<!\w)_|_(?!\w)|^#)", r"\\\1", " ".join(text.split()))


def source_of(round_: Round) -> str:
    models = dict.fromkeys(turn.model for turn in round_.turns if turn.model)
    return ", ".join(models) if models and round_.source.calls_a_model else round_.source.label


def verdict_parts(verdict: Verdict) -> dict[str, tuple[str, ...]]:
    """With empty parts left out."""
    parts = {
        "Decision": (verdict.decision,),
        "Trade-offs": verdict.trade_offs,
        "Open decision for you": (verdict.open_decision,),
        "Next action": (verdict.next_action,),
    }
    return {name: lines for name, lines in parts.items() if any(lines)}


def cautions(round_: Round) -> list[str]:
    """All that a reader must know before trusting the list."""
    limits = [turn.remarks for turn in round_.turns if turn.remarks and not round_.source.judges]
    return [*progress.problems(round_), *dict.fromkeys(limits)]


def _details(round_: Round, point: Observation) -> list[str]:
    lines = [point.text] if point.text != point.title else []
    lines += [f"“{as_shown(quote)}”" for quote in point.quotes]
    lines += [f"{cited.document}: “{as_shown(cited.quote)}”" for cited in point.cited]
    if point.quotes_not_found:
        lines.append("The reviewer also quoted words that are not in the spec; they are left out.")
    if point.check:
        lines.append(f"{point.check_label}: {point.check.reason}")
    if point.status in ("open", "waiting"):
        lines += [f"{said.agent_name} {said.verb}: {said.text}" for said in point.additions]
        lines += point.way_forward.splitlines()
        lines += [f"“{clash.rule}” conflicts with {clash.other}. {clash.reason}" for clash in point.clashes]
    lines += [point.closed_reason] if point.closed else []
    if decision := point.decision:
        said = round_.outcome(point) if decision.kind in ("accept", "answer") else decision.text
        lines.append(": ".join(filter(None, [f"{_DECISION_WORDS[decision.kind]} {decision.who}".strip(), said])))
    return [*lines, f"Raised by {', '.join(progress.raised_by(round_, point))}"]


def _sections(round_: Round) -> dict[str, list[tuple[str, list[str]]]]:
    """Headings, each with items that have a first line and details."""
    sections: dict[str, list[tuple[str, list[str]]]] = {}
    if round_.question:
        sections["Question for you"] = [(round_.question.text, list(round_.question.choices))]
    if verdict := round_.verdict:
        sections |= {name: [(line, []) for line in lines] for name, lines in verdict_parts(verdict).items()}
    listed: dict[str, list[Observation]] = {heading: [] for heading in (*WHOSE.values(), *_HEADINGS.values())}
    for point in progress.ranked(
        [*(point for point in round_.observations if not point.closed), *progress.set_aside(round_)]
    ):
        listed[WHOSE[point.whose] if point.group and point.status == "open" else _HEADINGS[point.status]].append(point)
    for heading, points in listed.items():
        sections[heading] = [
            (f"{point.id} · {point.severity} · {point.tag} · {point.title}", _details(round_, point))
            for point in points
        ]
    return {heading: items for heading, items in sections.items() if items}


def _byline(round_: Round) -> str:
    return f"Round {round_.number} ({round_.id}), {round_.created:%Y-%m-%d}, {source_of(round_)}, {round_.status}"


def as_markdown(round_: Round, headline: str, described: str) -> str:
    parts = [f"# {escaped(round_.title)}", f"**{escaped(headline)}**", escaped(_byline(round_))]
    parts += [f"> {escaped(caution)}" for caution in (*cautions(round_), *progress.remarks(round_))]
    for heading, items in _sections(round_).items():
        parts += [f"## {heading}", "\n".join(_item(first, details, escaped) for first, details in items)]
    return "\n\n".join(filter(None, [*parts, described])) + "\n"


def as_text(round_: Round, headline: str, described: str) -> str:
    parts = ["\n".join([round_.title, _byline(round_), headline]), *cautions(round_), *progress.remarks(round_)]
    for heading, items in _sections(round_).items():
        parts += [heading.upper(), *(_item(first, details, str) for first, details in items)]
    return "\n\n".join(filter(None, [*parts, described])) + "\n"


def _item(first: str, details: list[str], show: Callable[[str], str]) -> str:
    return "\n".join([f"- {show(first)}", *(f"  - {show(line)}" for line in details)])
