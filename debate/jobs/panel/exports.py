"""What a panel concluded, for reports and the terminal."""

from debate.core.round import Round
from debate.exports.report import escaped
from debate.jobs.panel.disputes import account_of
from debate.jobs.panel.meeting import terms_of
from debate.jobs.panel.verdict import OUTCOME_WORDS, minutes_of


def describe(round_: Round) -> str:
    minutes, terms = minutes_of(round_), terms_of(round_)
    names = {agent.id: agent.name for agent in round_.agents}
    sections = {
        "Your question": [terms.question, minutes.answer] if minutes.answer else [],
        "Why the panel has not converged": list(minutes.unsettled),
        "The moderator's list": [
            f"{each.point} · {OUTCOME_WORDS[each.outcome]} · {each.support} · "
            f"{round_.observation(each.point).title}: {each.reason}"
            for each in minutes.points
            if each.outcome != "duplicate"
        ],
        **{
            f"Conflict {each.number}, {'settled' if each.settled else 'open'}: {each.topic}": account_of(each, names)
            for each in minutes.disputes
        },
        "No seat on this panel": list(terms.left_out),
    }
    return "\n\n".join(
        f"## {escaped(heading)}\n\n" + "\n".join(f"- {escaped(line)}" for line in lines)
        for heading, lines in sections.items()
        if lines
    )
