"""One point as the board's script gets it: its words, and what each of its buttons decides."""

import re
from typing import Any

from debate.core import progress
from debate.core.edits import DEFER, REMOVE
from debate.core.observations import AUTHOR, DecisionKind, Observation, Option
from debate.core.round import Round
from debate.core.spec import LABELLED_BLANK
from debate.editing.by_hand import sentence_of
from debate.text.words import as_shown

Json = dict[str, Any]
_STANCES = {"holds": "holds the point", "changes": "changed the point", "withdraws": "withdrew the point"}


def card(round_: Round, point: Observation) -> Json:
    point, decision = _as_asked(point), point.decision
    decided = point.status in ("accepted", "fixed") and decision and decision.kind in ("accept", "answer")
    standing = point.standing.capitalize() if round_.number > 1 and point.standing != "settled" else ""
    return {
        "id": point.id,
        "title": point.title,
        "severity": point.severity,
        "status": point.status,
        "state": _state(point),
        "outcome": _outcome(round_, point) if decided else "",
        "wording": point.resolution if point.status == "accepted" else "",
        "rival": decision.rival if decision else "",
        "due": point.status == "open" or bool(point.answered_by or (decision and decision.rival)),
        "why": _why(point),
        "quotes": [as_shown(quote) for quote in point.quotes],
        "cited": [{**cited.model_dump(), "shown": as_shown(cited.quote)} for cited in point.cited],
        "pictures": pictures_named(round_, point),
        "who": [{"name": name, "color": color} for name, color in progress.raised_by(round_, point).items()],
        "rules": [_rule(round_, point, rule) for rule in sorted(point.rules, key=lambda rule: not rule.recommended)],
        "lines": _lines(round_, point),
        "exchanges": _exchanges(round_, point),
        "answers": [{"name": answer.name, "text": answer.text} for answer in point.new_suggestions],
        "decision": decision and _choice(decision.kind, decision.text, decision.who, decision.rewords),
        "choices": _choices(round_, point),
        "boxes": _boxes(round_, point),
        "mine": point.id.startswith("MINE-"),
        "canReply": point.agent_id != AUTHOR and not point.advice and round_.source.judges,
        "facts": " · ".join(filter(None, [standing, point.size and f"Size {point.size}", point.tag, point.id])),
    }


def pictures_named(round_: Round, point: Observation) -> list[int]:
    named = re.findall(r"Picture (\d{1,2})\b", " ".join([point.title, point.text, *point.quotes]))
    return [number for number in dict.fromkeys(map(int, named)) if 0 < number <= round_.pictures]


def _as_asked(point: Observation) -> Observation:
    """A point that has reopened for a blank asks for that blank, and not for the choice that she has made."""
    reopened = point.status == "open" and point.decisions and point.decisions[-1].by_panel
    if not (reopened and (blank := LABELLED_BLANK.search(" ".join(point.written)))):
        return point
    wanted = blank[0].strip("[]").removeprefix("TBD").lstrip(": ") or point.title
    return point.but(title=f"Fill in the blank: {wanted}", text="", fix="", options=(), question=wanted)


def _outcome(round_: Round, point: Observation) -> str:
    """A rule on scope, such as "Take this requirement out", does not say which."""
    outcome = round_.outcome(point)
    if point.advice and point.quotes and outcome.startswith((DEFER, REMOVE)):
        return f"{'Deferred' if outcome.startswith(DEFER) else 'Cut'}: {as_shown(point.quotes[0])}"
    return outcome


def _why(point: Observation) -> str:
    """Without the first sentence, where the title is made of it."""
    return point.text.removeprefix(point.title).strip() if point.text.startswith(point.title) else point.text


def _state(point: Observation) -> str:
    decision = point.decision
    if decision and decision.rival:
        return "Two versions"
    if point.assumed:
        return "Assumed"
    if point.answered_by:
        return f"{point.answered_by} answered"
    if decision and decision.unsent and point.status == "waiting":
        return f"To ask {decision.who}"
    if point.between and point.status == "open":
        return "Conflict"
    if point.advice and point.quotes and point.status == "dismissed":
        return "Kept"
    if point.status != "open":
        return ""
    if point.agent_id == AUTHOR and not point.id.startswith("MINE-"):
        return point.agent_name
    return point.who_knows if point.whose == "others" else ""


def _choice(kind: DecisionKind, text: str = "", who: str = "", rewords: bool = False) -> Json:
    return {"kind": kind, "text": text, "who": who, "rewords": rewords}


def _can_be_accepted(point: Observation) -> bool:
    """Advice must recommend one of its options. A pure question has no Accept, unless the checklist raised it."""
    if point.advice and point.options:
        return bool(point.proposal)
    return bool(point.rule) or not point.is_pure_question


def _choices(round_: Round, point: Observation) -> dict[str, Json]:
    """Going back to a kind of decision brings back what she had typed for it."""
    choices = {"dismiss": _choice("dismiss"), "ask": _choice("ask", who=point.who_knows or progress.SOMEONE)}
    if _can_be_accepted(point):
        choices["accept"] = _choice("accept", point.proposal if round_.source.judges else "")
    offered = {"", *(rule.text for rule in point.rules)}
    for made in point.decisions:
        if made.kind != "open" and (made.kind != "accept" or ("accept" in choices and made.text not in offered)):
            choices[made.kind] = _choice(made.kind, made.text, made.who, made.rewords)
    return choices


def _boxes(round_: Round, point: Observation) -> dict[str, Json]:
    """With no model to write her decision in, she rewords the sentence herself."""
    sentence = "" if round_.source.writes_edits else sentence_of(round_.spec, point)
    reword = {"label": "Reword the sentence, and it goes into your spec", "text": sentence, "rewords": True}
    answer = {"label": "Your answer", "text": "", "rewords": False}
    if not round_.source.judges:
        return dict.fromkeys(("accept", "answer"), reword if sentence else answer)
    accept = {"label": "Change the wording if you like", "text": point.proposal, "rewords": False}
    return {"accept": accept, "answer": reword if sentence and not point.question else answer}


def _rule(round_: Round, point: Observation, rule: Option) -> dict[str, str]:
    colors = {said.agent_name: said.color for said in point.additions}
    notes = [
        "Recommended" if rule.recommended and not point.fix else "",
        rule.by and f"From {rule.by}",
        rule.consequence,
    ]
    against = [
        other.title
        for clash in point.clashes
        if clash.rule == rule.text and (other := round_.observation(clash.other)).status == "accepted"
        if other.resolution == clash.other_rule
    ]
    return {
        "text": rule.text,
        "note": " · ".join(filter(None, notes)),
        "color": colors.get(rule.by, ""),
        "against": f"Conflicts with what you accepted on “{against[0]}”" if against else "",
    }


def _line(label: str, text: str, color: str = "") -> dict[str, str]:
    return {"label": label, "text": text, "color": color}


def _lines(round_: Round, point: Observation) -> list[dict[str, str]]:
    lines = [_line(f"{said.agent_name} {said.verb}:", said.text, said.color) for said in point.additions if said.text]
    if point.question and not (point.agent_id == AUTHOR and point.question == point.title):
        lines.append(_line(f"Question for {point.who_knows}:" if point.who_knows else "Question:", point.question))
    if point.quotes_not_found:
        lines.append(_line("", "The reviewer also quoted words that are not in your spec, so they are left out."))
    if point.status == "waiting" and point.decision and (names := point.decision.also_sent_to):
        lines.append(_line("Also on the link that you copied for:", ", ".join(names)))
    if point.closed:
        lines.append(_line("Withdrawn:" if point.closed == "withdrawn" else "Set aside:", point.closed_reason))
    if point.check:
        lines.append(_line(f"{point.check_label}:", point.check.reason))
    elif point.standing == "still open" and round_.status != "running":
        lines.append(_line("", "From an earlier round. No reviewer has confirmed a fix."))
    reopened = point.decisions and point.decisions[-1].by_panel
    if reopened and (tried := point.but(decisions=point.decisions[:-1]).resolution):
        lines.append(_line("You decided earlier:", point.edited or tried))
    if point.status == "accepted" and round_.edited(point) is not None:
        lines.append(_line("In the spec:", round_.outcome(point)))
    return lines + [_line("Your wording, no longer in the spec:", text) for text in round_.left_behind(point) if text]


def _exchanges(round_: Round, point: Observation) -> list[dict[str, str]]:
    lines = []
    for exchange in point.exchanges:
        lines.append(_line("You:", exchange.message))
        turn = round_.turn(exchange.turn)
        if exchange.stance:
            lines.append(_line(f"{point.agent_name} {_STANCES[exchange.stance]}:", exchange.answer))
        elif turn and turn.status in ("failed", "stopped"):
            lines.append(_line(f"{point.agent_name} could not answer:", turn.problem or "it was stopped."))
        elif exchange.turn.rpartition("/")[2].startswith(f"{round_.number}-"):
            lines.append(_line(point.agent_name, "is thinking…"))
    return lines
