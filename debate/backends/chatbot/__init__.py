"""Her own chatbot as a back end. She carries the prompt there, and its reply back."""

import re

from debate.backends import Hear
from debate.backends.chatbot.paste import END, sections, titled
from debate.core.briefs import Brief, Reply
from debate.core.events import Setup
from debate.core.round import Round
from debate.core.sources import SOURCES
from debate.core.turns import Estimate
from debate.replies.grammar import OBSERVATION_ID, as_reply


class Chatbot:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._sections = sections(list(setup.answers.values()) if isinstance(setup, Round) else [], setup.agents)

    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        return Estimate()

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        if brief.pasted:
            hear.said(brief.pasted)
            return Reply(text=brief.pasted, model=SOURCES["chatbot"].label)
        names = list(self._sections)
        if brief.agent.id not in names:
            cut = END not in names
            problem = "the pasted reply stops before its turn." if cut else "the pasted reply leaves it out."
            return Reply(model=SOURCES["chatbot"].label, problem=problem, lasting=cut)
        hear.said(text := self._in_our_ids(self._sections[brief.agent.id], brief))
        if brief.agent.id == names[-1] and not brief.shape:
            return Reply(
                text=text,
                model=SOURCES["chatbot"].label,
                problem="the pasted reply stops during its turn.",
                lasting=True,
            )
        return Reply(text=text, model=SOURCES["chatbot"].label)

    def _in_our_ids(self, text: str, brief: Brief) -> str:
        """A chatbot numbers its own points and may miscount, so each is known by its title."""
        heard = [f"{point.id} {as_reply(point)}" for turn in brief.heard for point in turn.observations]
        ours = {title: name for name, title in titled("\n".join([*brief.material.values(), *heard])) if name}
        meant = {
            name: ours.get(title, "NONE-0")
            for agent in self._setup.agents
            for name, title in titled(self._sections.get(agent.id, ""))
            if name
        }
        return "\n".join(
            line
            if "quote" in line[:12].lower()
            else OBSERVATION_ID.sub(lambda name: meant.get(name[0].upper(), name[0]), line)
            for line in map(_without_own_id, text.split("\n"))
        )


def _without_own_id(line: str) -> str:
    """In front of a check or an amendment, an id may name the point that it is about."""
    return re.sub(r"^\W*\S+-\d+\W*?(?=[*_]*\[(?!FIXED|STILL.OPEN|AMENDS|DISAGREES))", "", line)
