"""What a panel concluded, for reports and the terminal."""

from debate.core.round import Round
from debate.exports.report import escaped
from debate.jobs.panel.disputes import account_of
from debate.jobs.panel.meeting import terms_of
from debate.jobs.panel.verdict import CHOICE, asked_in, minutes_of


def questions(round_: Round) -> dict[str, list[str]]:
    """Hers and the chair's, each with its answer, once it has one."""
    pairs = {"Question for the panel": [terms_of(round_).question, minutes_of(round_).answer]}
    if (asked := asked_in(round_)) and (answer := round_.answers.get(CHOICE)):
        card = round_.observation(asked.point)
        stands = card.status == "accepted" and card.resolution == answer
        pairs["Question from the panel"] = [asked.question, answer + " (Its card now says otherwise.)" * (not stands)]
    return {heading: pair for heading, pair in pairs.items() if all(pair)}


def describe(round_: Round) -> str:
    sections = questions(round_)
    for dispute in minutes_of(round_).disputes:
        heading = f"Disagreement {dispute.number}, {'settled' if dispute.settled else 'open'}: {dispute.topic}"
        sections[heading] = account_of(dispute, round_.agents)
    sections["No seat on this panel"] = list(terms_of(round_).left_out)
    return "\n\n".join(
        f"## {escaped(heading)}\n\n" + "\n".join(f"- {escaped(line)}" for line in lines)
        for heading, lines in sections.items()
        if lines
    )
