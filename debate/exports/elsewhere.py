"""What her decisions change in her other documents. We never edit those."""

from typing import NamedTuple

from debate.core.round import Round


class Knock(NamedTuple):
    passage: str
    now: str


def changes_elsewhere(round_: Round) -> dict[str, list[Knock]]:
    """By document. A rule that brings the spec into line with one changes nothing there."""
    found: dict[str, list[Knock]] = {}
    for point in round_.observations:
        taken = next((rule for rule in point.rules if rule.text == round_.decisions_in_force.get(point.id)), None)
        if point.status == "dismissed":
            now = "You left the spec as it is, so check that this still holds."
        elif point.id in round_.decisions_in_force and (not taken or taken.changes):
            now = f"{'The spec now says' if taken else 'Check it against your own wording'}: {round_.outcome(point)}"
        else:
            continue
        named = [cited for cited in point.cited if taken and cited.document.casefold() in taken.changes.casefold()]
        for cited in named or point.cited:
            found.setdefault(cited.document, []).append(Knock(cited.quote, now))
        if taken and not point.cited:
            found.setdefault(taken.changes, []).append(Knock("", now))
    return found
