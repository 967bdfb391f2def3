"""What a round inherits from those before it, and what it must not."""

from collections.abc import Callable, Iterable, Sequence

from debate.core.events import Setup
from debate.core.observations import Check, Finding, Observation
from debate.core.round import Round
from debate.core.spec import BLANK, LABELLED_BLANK
from debate.replies.returning import losses, reopened
from debate.text.diff import changed_lines
from debate.text.quotes import find_quote, locate
from debate.text.sentences import whole

Rules = Callable[[str, str], Sequence[Finding]]
"""What the checklist finds in a spec, for a role."""
_WORDING = {"title", "text", "fix", "question"}


def checked_all(round_: Round) -> bool:
    due = (point for point in round_.observations if point.unresolved and not (point.turn or point.advice))
    return round_.status == "complete" and all(point.check for point in due)


def after(
    earlier: Sequence[Round], setup: Setup, background: str | None, checklist: Rules, drafts: Sequence[str] = ()
) -> Setup:
    """`setup` as the round that follows the last of `earlier`. Text that she kept to the checklist reaches no model."""
    if not earlier:
        return setup
    parent, to_model = earlier[-1], setup.source.judges
    changes, carried = changed_lines(earlier[0].spec, setup.spec), carry(parent, setup.spec)
    carried = tuple(reopened(carried, losses(parent, setup.spec, drafts), parent.number + 1))
    if to_model and not earlier[0].source.judges:
        changes = _without_removals(changes)
    setup = setup.but(drive=parent.drive, clean_copy=parent.clean_copy, conversation=parent.conversation)
    if to_model and not parent.source.judges:
        carried = _borne_out(carried, setup.spec, checklist)
    elif background is None:
        setup = setup.but(background=parent.background)
    return setup.but(
        spec_id=parent.spec_id, parent=parent.id, number=parent.number + 1, changes=changes, carried=carried
    )


def _without_removals(changes: str) -> str:
    lines = changes.splitlines()
    added = [line for line in lines if line.startswith("Added: ")]
    return changes if added == lines else "\n".join([*added, "Some lines were removed. They are not shown."])


def _borne_out(carried: Sequence[Observation], spec: str, checklist: Rules) -> tuple[Observation, ...]:
    """The checklist's points whose passages all stand, worded afresh: a message may cite any part of its draft."""
    kept = [point for point in carried if not (point.rule and (point.former_quotes or point.closed))]
    roles = {point.role for point in kept if point.rule}
    today = [found for role in roles for found in checklist(spec, role)]
    return tuple(_reworded(point, today) if point.rule else point for point in kept)


def _reworded(point: Observation, today: Sequence[Finding]) -> Observation:
    same = [finding for finding in today if finding.rule == point.rule and finding.quotes[:1] == point.quotes[:1]]
    bare = Finding(tag=point.tag, title=f"Flagged by the checklist: {point.rule.replace('-', ' ')}")
    finding = max(same, key=lambda candidate: candidate.title == point.title, default=bare)
    return point.but(**finding.model_dump(include=_WORDING))


def carry(parent: Round, spec: str) -> tuple[Observation, ...]:
    """The parent's observations, as a round on `spec` first sees them."""
    carried = []
    same_text = not changed_lines(parent.spec, spec)
    for point in parent.observations:
        # A passage that went may come back, unless a check has since shown where the point now lies.
        former = () if point.check and point.check.quotes else point.former_quotes
        found = {quote: find_quote(spec, quote) for quote in (*point.quotes, *former)}
        edits = [
            edit.already or edit.after.strip()
            for edit in parent.edits_by_point.get(point.id, ())
            if edit.applies or edit.covered
        ]
        decided_anew = point.status == "accepted" and point.decisions[-1].round_number == parent.number
        written = edits if decided_anew else (*point.written, *edits)
        fixed = point.status == "fixed" or (point.advice and point.status == "accepted" and bool(edits))
        carried.append(
            point.but(
                turn="",
                check=None,
                place=0,
                group=point.group if point.advice else None,
                by_default=point.whose == "default" and (point.advice or point.status != "open"),
                standing="fixed" if fixed else "still open" if point.unresolved else "settled",
                unchanged=same_text and bool(point.turn or point.check or point.unchanged),
                quotes=tuple(dict.fromkeys(filter(None, found.values()))),
                former_quotes=tuple(quote for quote, today in found.items() if not today),
                edited=parent.edited(point),
                written=tuple(text for text in written if text and find_quote(spec, text)),
            )
        )
    return tuple(carried)


def verified(round_: Round, checks: Iterable[Check], asked: Iterable[str], by_rule: bool) -> tuple[Check, ...]:
    """The checks that were asked for. A claim of "fixed" stands only where the spec bears it out."""
    due = {name: candidate for name in asked if (candidate := round_.observation(name)).unresolved}
    result = {}
    for check in checks:
        if point := due.get(check.observation):
            doubt = _doubt(round_, point, check, by_rule) if check.fixed else ""
            result[check.observation] = check.but(fixed=False, reason=doubt) if doubt else check
    return tuple(result.values())


def _blank_beside(spec: str, quotes: Iterable[str], shared: set[str]) -> bool:
    """Whether a quote stops short of a blank in its sentence, other than one in the `shared` wording."""
    sentences = [whole(spec, span) or span for quote in quotes if (span := locate(spec, quote))]
    return any(
        not any((span := locate(spec, text)) and span[0] <= blank.start() < span[1] for text in shared)
        for start, end in sentences
        for blank in BLANK.finditer(spec, start, end)
    )


def _doubt(round_: Round, point: Observation, check: Check, by_rule: bool) -> str:
    if point.unchanged or not round_.changes:
        return "The spec has not changed since the last round."
    # In an edit that several decisions share, a blank may be another's.
    shared = {text for other in round_.carried if other.id != point.id for text in other.written}
    if (
        LABELLED_BLANK.search(" ".join(set(point.written) - shared))
        or BLANK.search(" ".join(check.quotes))
        or _blank_beside(round_.spec, check.quotes, shared)
    ):
        return "The new wording still has a blank to fill in."
    if not (by_rule or check.quotes or point.former_quotes):
        return "The reviewer called it fixed, but showed no passage that fixes it."
    return ""
