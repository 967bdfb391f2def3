"""The checklist as a back end."""

import logging
from functools import partial

from debate.backends import Hear
from debate.backends.checklist.apart import apart
from debate.core.agents import Agent
from debate.core.briefs import Brief, Reading, Reply
from debate.core.observations import Finding
from debate.core.sources import SOURCES
from debate.core.turns import Estimate
from debate.replies import grammar

log = logging.getLogger(__name__)


class Checklist:
    """The rules are imported late: they take a while to compile, and the first screen needs none."""

    def __init__(self, rules_off: tuple[str, ...]) -> None:
        self._off = frozenset(rules_off)
        if self._off:
            from debate.backends.checklist.rules import RULES

            if unknown := self._off - {rule.id for rule in RULES}:
                log.warning("DEBATE_RULES_OFF names no such rule, which is skipped: %s", ", ".join(sorted(unknown)))

    def has_rules_for(self, agent: Agent) -> bool:
        from debate.backends.checklist.review import has_rules

        return has_rules(agent.role)

    def findings(self, spec: str, role: str) -> tuple[Finding, ...]:
        from debate.backends.checklist.review import run_checklist

        return run_checklist(spec, role).findings

    def estimate(self, brief: Brief, unseen_tokens: int = 0) -> Estimate:
        return Estimate()

    async def answer(self, brief: Brief, hear: Hear) -> Reply:
        from debate.backends.checklist.review import run_checklist

        if brief.kind != "observations" or not self.has_rules_for(brief.agent):
            return Reply(
                model=SOURCES["checklist"].label,
                problem="it needs an AI model, because the checklist has no rules for it.",
            )
        heard = [point for turn in brief.heard for point in turn.observations]
        earlier = [point.but(quotes=point.quotes + point.former_quotes) for point in brief.earlier]
        work = partial(run_checklist, brief.spec, brief.agent.role, heard, earlier, self._off)
        result = await apart(work, len(brief.spec))
        parts = [result.note] if result.note else []
        for check in result.checks:
            parts.append(
                f"[{grammar.FIXED if check.fixed else grammar.STILL_OPEN}] {check.observation}: {check.reason}"
            )
        parts += map(grammar.as_reply, result.findings)
        if not result.findings and not result.note:
            parts.append(f"[{grammar.NOTHING_FOUND}] None of this reviewer's rules found anything new.")
        hear.said(text := "\n\n".join(parts))
        reading = Reading(result.findings, result.checks, result.note, found_nothing=not result.findings)
        return Reply(text=text, model=SOURCES["checklist"].label, reading=reading)
