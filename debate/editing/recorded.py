"""The demo's edits, which an editor wrote in advance for each rule."""

from debate.backends.demo_finish import Edits, edits_of
from debate.core.observations import Observation
from debate.editing.place import Proposal
from debate.text.numbers import AMOUNT
from debate.text.words import words


def recorded_edits(point: Observation, edits: Edits) -> list[Proposal]:
    """Return those of the rule that she took. They follow her if she changed only its amounts."""
    hers = point.resolution
    for rule in sorted(point.rules, key=lambda rule: rule.text != hers):
        if words(AMOUNT.sub("", rule.text)) != words(AMOUNT.sub("", hers)):
            continue
        old, new = AMOUNT.findall(rule.text), AMOUNT.findall(hers)
        amounts = dict(zip(old, new, strict=False))
        written = [
            Proposal.model_validate({"observations": [point.id], **edit}) for edit in edits_of(edits, point, rule.text)
        ]
        stated = {amount for edit in written for amount in AMOUNT.findall(edit.text)}
        if [amounts.get(amount) for amount in old] != new or any(
            a != b and a not in stated for a, b in amounts.items()
        ):
            continue
        return [_with_amounts(edit, amounts) for edit in written]
    return []


def _with_amounts(edit: Proposal, amounts: dict[str, str]) -> Proposal:
    return edit.model_copy(update={"text": AMOUNT.sub(lambda amount: amounts.get(amount[0], amount[0]), edit.text)})
