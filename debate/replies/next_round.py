"""What a round inherits from those before it, and what it must not."""

from collections.abc import Sequence

from debate.backends.checklist import run_checklist
from debate.core.events import Setup
from debate.core.observations import Finding, Observation
from debate.core.round import Round
from debate.replies.repeats import carry
from debate.text.diff import changed_lines

_WORDING = {"title", "text", "fix", "question"}


def checked_all(round_: Round) -> bool:
    due = (each for each in round_.observations if each.unresolved and not each.turn)
    return round_.status == "complete" and all(each.check for each in due)


def after(earlier: Sequence[Round], setup: Setup, background: str | None) -> Setup:
    """`setup` as the round that follows the last of `earlier`. Text that she kept to the checklist reaches no model."""
    if not earlier:
        return setup
    parent, to_model = earlier[-1], setup.backend != "checklist"
    changes, carried = changed_lines(earlier[0].spec, setup.spec), carry(parent, setup.spec)
    if to_model and earlier[0].backend == "checklist":
        changes = _without_removals(changes)
    if to_model and parent.backend == "checklist":
        carried = _borne_out(carried, setup.spec)
    elif background is None:
        setup = setup.but(background=parent.background)
    return setup.but(chain=parent.chain, parent=parent.id, number=parent.number + 1, changes=changes, carried=carried)


def _without_removals(changes: str) -> str:
    lines = changes.splitlines()
    added = [line for line in lines if line.startswith("Added: ")]
    return changes if added == lines else "\n".join([*added, "Some lines were removed. They are not shown."])


def _borne_out(carried: Sequence[Observation], spec: str) -> tuple[Observation, ...]:
    """The checklist's points whose passages all stand, worded afresh: a message may cite any part of its draft."""
    kept = [each for each in carried if not (each.rule and (each.former_quotes or each.closed))]
    roles = {each.role for each in kept if each.rule}
    today = [found for role in roles for found in run_checklist(spec, role).findings]
    return tuple(_reworded(each, today) if each.rule else each for each in kept)


def _reworded(point: Observation, today: Sequence[Finding]) -> Observation:
    same = [each for each in today if each.rule == point.rule and each.quotes[:1] == point.quotes[:1]]
    bare = Finding(tag=point.tag, title=f"Flagged by the checklist: {point.rule.replace('-', ' ')}")
    finding = max(same, key=lambda each: each.title == point.title, default=bare)
    return point.but(**finding.model_dump(include=_WORDING))
