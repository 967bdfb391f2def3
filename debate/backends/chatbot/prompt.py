"""One prompt that asks for all of a round's turns, made of the same parts as their own."""

from collections.abc import Sequence
from dataclasses import replace

from debate.backends.claude.request import texts
from debate.core.briefs import Brief, prompts_of
from debate.core.events import Setup

_prompt = prompts_of(__package__)


def code_of(setup: Setup) -> str:
    """Tells one round's reply from another's."""
    return setup.id[-6:].lower()


def for_one(brief: Brief) -> str:
    return "\n\n".join(filter(None, [*texts(brief), _prompt("one_block")]))


def for_all(setup: Setup, briefs: Sequence[Brief]) -> str:
    *reviews, chair = briefs
    parts = [_prompt("panel").replace("{code}", code_of(setup)), *(_part(setup, brief) for brief in reviews)]
    everyone = reviews[0].agent.but(prompt="\n\n".join([*parts, "# For every reviewer"]), tags=())
    material = {name: text for name, text in reviews[0].material.items() if name != "the other reviewers"}
    to_check = tuple(name for brief in reviews for name in brief.to_check)
    panel = replace(reviews[0], agent=everyone, material=material, to_check=to_check)
    task = texts(replace(chair, material={}, earlier=(), related=()))[-1]
    return "\n\n".join([*filter(None, texts(panel)), f"# {chair.agent.name}", _prompt("chair"), task, _prompt("begin")])


def _part(setup: Setup, brief: Brief) -> str:
    agent, prefix = brief.agent, f"{brief.agent.id.upper()}-"
    taken = [point.id.removeprefix(prefix) for point in setup.carried]
    first = max(map(int, filter(str.isdigit, taken)), default=0) + 1
    stake = agent.prompt.replace("{prior_context}", "").strip() or agent.description
    lines = [f"# {agent.name}", stake, f"Your tags: {', '.join(agent.tags)}." * bool(agent.tags)]
    lines.append(f"Number your points from {prefix}{first}.")
    lines.append(f"Of the earlier points, you alone check: {', '.join(brief.to_check)}." * bool(brief.to_check))
    return "\n".join(filter(None, lines))
