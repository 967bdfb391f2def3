"""What a round inherits from those before it, and what it must not."""

import re
from collections.abc import Callable, Iterable, Sequence

from debate.core.events import Setup
from debate.core.observations import Check, Finding, Observation
from debate.core.round import Round
from debate.core.spec import BLANK
from debate.text.diff import changed_lines
from debate.text.quotes import find_quote

Rules = Callable[[str, str], Sequence[Finding]]
"""What the checklist finds in a spec, for a role."""
_WORDING = {"title", "text", "fix", "question"}


def checked_all(round_: Round) -> bool:
    due = (each for each in round_.observations if each.unresolved and not each.turn)
    return round_.status == "complete" and all(each.check for each in due)


def after(earlier: Sequence[Round], setup: Setup, background: str | None, checklist: Rules) -> Setup:
    """`setup` as the round that follows the last of `earlier`. Text that she kept to the checklist reaches no model."""
    if not earlier:
        return setup
    parent, to_model = earlier[-1], not setup.by_checklist
    changes, carried = changed_lines(earlier[0].spec, setup.spec), carry(parent, setup.spec)
    if to_model and earlier[0].by_checklist:
        changes = _without_removals(changes)
    if to_model and parent.by_checklist:
        carried = _borne_out(carried, setup.spec, checklist)
    elif background is None:
        setup = setup.but(background=parent.background)
    return setup.but(chain=parent.chain, parent=parent.id, number=parent.number + 1, changes=changes, carried=carried)


def _without_removals(changes: str) -> str:
    lines = changes.splitlines()
    added = [line for line in lines if line.startswith("Added: ")]
    return changes if added == lines else "\n".join([*added, "Some lines were removed. They are not shown."])


def _borne_out(carried: Sequence[Observation], spec: str, checklist: Rules) -> tuple[Observation, ...]:
    """The checklist's points whose passages all stand, worded afresh: a message may cite any part of its draft."""
    kept = [each for each in carried if not (each.rule and (each.former_quotes or each.closed))]
    roles = {each.role for each in kept if each.rule}
    today = [found for role in roles for found in checklist(spec, role)]
    return tuple(_reworded(each, today) if each.rule else each for each in kept)


def _reworded(point: Observation, today: Sequence[Finding]) -> Observation:
    same = [each for each in today if each.rule == point.rule and each.quotes[:1] == point.quotes[:1]]
    bare = Finding(tag=point.tag, title=f"Flagged by the checklist: {point.rule.replace('-', ' ')}")
    finding = max(same, key=lambda each: each.title == point.title, default=bare)
    return point.but(**finding.model_dump(include=_WORDING))


_LABELLED_BLANK = re.compile(r"\[TBD[^\]\n]*\]")


def carry(parent: Round, spec: str) -> tuple[Observation, ...]:
    """The parent's observations, as a round on `spec` first sees them."""
    carried = []
    same_text = not changed_lines(parent.spec, spec)
    for each in parent.observations:
        # A passage that went may come back, unless a check has since shown where the point now lies.
        former = () if each.check and each.check.quotes else each.former_quotes
        found = {quote: find_quote(spec, quote) for quote in (*each.quotes, *former)}
        edits = [edit.after.strip() for edit in parent.applied_edits if each.id in edit.observations]
        decided_anew = each.status == "accepted" and each.decisions[-1].round_number == parent.number
        written = edits if decided_anew else (*each.written, *edits)
        carried.append(
            each.but(
                turn="",
                check=None,
                ruling="",
                place=0,
                standing="fixed" if each.status == "fixed" else "still open" if each.unresolved else "settled",
                unchanged=same_text and bool(each.turn or each.check or each.unchanged),
                quotes=tuple(dict.fromkeys(filter(None, found.values()))),
                former_quotes=tuple(quote for quote, today in found.items() if not today),
                written=tuple(text for text in written if text and find_quote(spec, text)),
            )
        )
    return tuple(carried)


def verified(round_: Round, checks: Iterable[Check], asked: Iterable[str], by_rule: bool) -> tuple[Check, ...]:
    """The checks that were asked for. A claim of "fixed" stands only where the spec bears it out."""
    due = {name: each for name in asked if (each := round_.observation(name)).unresolved}
    result = {}
    for check in checks:
        if observation := due.get(check.observation):
            doubt = _doubt(round_, observation, check, by_rule) if check.fixed else ""
            result[check.observation] = check.but(fixed=False, reason=doubt) if doubt else check
    return tuple(result.values())


def _doubt(round_: Round, observation: Observation, check: Check, by_rule: bool) -> str:
    if observation.unchanged or not round_.changes:
        return "The spec has not changed since the last round."
    # In an edit that several decisions share, a blank may be another's.
    shared = {text for each in round_.carried if each.id != observation.id for text in each.written}
    if _LABELLED_BLANK.search(" ".join(set(observation.written) - shared)) or BLANK.search(" ".join(check.quotes)):
        return "The new wording still has a blank to fill in."
    if not (by_rule or check.quotes or observation.former_quotes):
        return "The reviewer called it fixed, but showed no passage that fixes it."
    return ""
