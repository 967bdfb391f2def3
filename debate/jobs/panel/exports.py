"""What a panel concluded: the questions that were answered, and where it disagreed."""

from debate.core.round import Round
from debate.exports.result import Cell, Result, Section
from debate.jobs.panel.disputes import account_of
from debate.jobs.panel.meeting import terms_of
from debate.jobs.panel.verdict import CHOICE, asked_in, minutes_of
from debate.text.words import counted


def result_of(round_: Round) -> Result:
    sections = [*_questions(round_), *_disputes(round_)]
    if left_out := terms_of(round_).left_out:
        title = Cell(f"The panel had no seat for {', '.join(left_out)}.")
        sections.append(Section("No seat on this panel", bullets=left_out, look="note", title=title))
    return sections


def _questions(round_: Round) -> Result:
    """Hers and the chair's, each with its answer, once it has one."""
    pairs = {"Question for the panel": [terms_of(round_).question, minutes_of(round_).answer]}
    if (asked := asked_in(round_)) and (answer := round_.answers.get(CHOICE)):
        card = round_.observation(asked.point)
        if card.status != "accepted" or card.resolution != answer:
            answer += " (Its card now says otherwise.)"
        pairs["Question from the panel"] = [asked.question, answer]
    return [Section(heading, bullets=pair, look="answer") for heading, pair in pairs.items() if all(pair)]


def _disputes(round_: Round) -> Result:
    disputes = minutes_of(round_).disputes
    changed = len({said.agent_id for dispute in disputes for said in dispute.changed_minds})
    minds = f"; {counted(changed, 'reviewer')} changed their mind" if changed else ""
    fold = f"Where they disagreed ({sum(dispute.settled for dispute in disputes)} of {len(disputes)} settled{minds})"
    sections = []
    for dispute in disputes:
        lines, sides = account_of(dispute, round_.agents), len(dispute.positions)
        heading = f"Disagreement {dispute.number}, {'settled' if dispute.settled else 'open'}: {dispute.topic}"
        title = Cell(dispute.topic, badge="Settled" if dispute.settled else "Still disputed")
        sections.append(
            Section(heading, bullets=lines[:sides], replies=lines[sides:], look="dispute", title=title, fold=fold)
        )
    return sections
