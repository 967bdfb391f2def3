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
            f"{ruled.point} · {OUTCOME_WORDS[ruled.outcome]} · {ruled.support} · "
            f"{round_.observation(ruled.point).title}: {ruled.reason}"
            for ruled in minutes.points
            if ruled.outcome != "duplicate"
        ],
        **{
            f"Conflict {dispute.number}, {'settled' if dispute.settled else 'open'}: {dispute.topic}": account_of(
                dispute, names
            )
            for dispute in minutes.disputes
        },
        "No seat on this panel": list(terms.left_out),
    }
    return "\n\n".join(
        f"## {escaped(heading)}\n\n" + "\n".join(f"- {escaped(line)}" for line in lines)
        for heading, lines in sections.items()
        if lines
    )
