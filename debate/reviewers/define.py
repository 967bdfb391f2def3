"""Making a reviewer: ready-made, from one sentence, from a form or from a file."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import count
from typing import Any

import tomli_w

from debate.core.agents import Agent, agents_from_toml, as_tag
from debate.errors import Refused
from debate.replies.grammar import SIGNALS
from debate.text.decoding import decoded
from debate.text.words import shortened, storable

_LONGEST = {"id": 40, "name": 80, "role": 40, "color": 40, "description": 400, "prompt": 20_000, "model": 200}
_MOST_TAGS = 12
_COLORS = ("#0d9488", "#f97316", "#6366f1", "#eab308", "#be123c", "#0369a1", "#c026d3", "#15803d", "#92400e")
# Only these words in -ing end the name: not that of "head of engineering" or "director of machine learning at a bank".
_VERB = r"(?:look|check|watch|hunt|search|ask|car|worry|focus|think|read|review|wonder|try|mak)ing"
_WHO = r"(?:whose|who|that|with)\b"
_FIRST_ADJECTIVE = rf"[\w-]+, (?!{_WHO}|{_VERB})(?=[\w-]+ [\w-]+(?:,? {_WHO}|\.?$))"
_PERSONA = re.compile(
    rf"(?:you are |you're |act as )?(?:an?|the|our) (?P<who>(?:{_FIRST_ADJECTIVE})?[\w'’&/ -]{{2,40}}?)"
    rf"(?:[,:]| {_VERB} | {_WHO}|\.?$)",
    re.I,
)
_PROMPT = """\
You are a reviewer with one stake in this spec, which its author puts like this:

{sentence}

You answer for the failure that only someone with that stake would catch. Go through the main path step by step as \
that person would, and ask at each step what you would need that is missing, what you could not agree to, and what \
would land on your desk after launch. Say who is harmed and how. Leave everything outside your stake to the others.
"""


@cache
def ready_made() -> tuple[Agent, ...]:
    return tuple(agents_from_toml(files(__package__).joinpath("ready_made.toml").read_text("utf-8")))


def from_sentence(sentence: str, others: Collection[Agent]) -> Agent:
    """A draft for her to look over, made from a template."""
    sentence = " ".join(storable(sentence).split())
    if not sentence:
        raise Refused("Say in one sentence who this reviewer is, or what it should look for.")
    if len(sentence) > _LONGEST["description"]:
        raise Refused(f"Keep the sentence to {_LONGEST['description']} characters. You can add to the prompt next.")
    persona = _PERSONA.match(sentence)
    name = persona["who"] if persona else shortened(sentence.rstrip(".。"), 32) or "Reviewer"
    draft = Agent(
        id="new",
        name=name[0].upper() + name[1:],
        role="custom",
        description=sentence,
        tags=("RISK", "GAP", "SUGGESTION", "QUESTION"),
        prompt=_PROMPT.format(sentence=sentence),
    )
    return set_apart(draft, others)


def set_apart(agent: Agent, others: Collection[Agent]) -> Agent:
    """With a name and a colour that none of the others has."""
    return agent.but(name=_free_name(agent.name, others), color=_free_color(other.color for other in others))


def _free_name(name: str, others: Collection[Agent]) -> str:
    taken = {other.name.casefold() for other in others}
    names = (f"{name[:75]} {number}" if number > 1 else name for number in count(1))
    return next(name for name in names if name.casefold() not in taken)


def among(imported: Sequence[Agent], known: Mapping[str, Agent], fixed: Collection[str]) -> list[Agent]:
    """An id in `fixed` means one reviewer everywhere. Any other was made up, so there the name tells who is meant."""
    own = {agent.name.casefold(): agent.id for agent in known.values() if agent.id not in fixed}
    unreplaced = [known[name] for name in fixed if all(agent.id != name for agent in imported)]
    agents: dict[str, Agent] = {}
    for agent in imported:
        if agent.id not in fixed:
            unused = free_id(agent.name, [*known.values(), *imported, *agents.values()])
            taken = agent.id in known or agent.id in agents
            name = _free_name(agent.name, unreplaced)
            agent = agent.but(id=own.pop(name.casefold(), unused if taken else agent.id))
        agents[agent.id] = agent
    others = [agent for agent in known.values() if agent.id not in agents]
    for agent in agents.values():
        others.append(agent.but(name=_free_name(agent.name, others)))
    return others[-len(agents) :]


def free_id(name: str, others: Collection[Agent]) -> str:
    """Short, since it begins the id of each observation, as in FINANCE-1."""
    word = re.search(r"[a-z]{2,12}", unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower())
    stem, taken = word[0] if word else "own", {agent.id.lower() for agent in others}
    return next(tag for number in count(1) if (tag := f"{stem}{number}" if number > 1 else stem) not in taken)


def _free_color(colors: Iterable[str]) -> str:
    taken = set(map(_spelt_out, colors))
    spare = (f"#{number * 0x9E3779 % 0x1000000:06x}" for number in range(1, len(taken) + 2))
    return next(color for color in (*_COLORS, *spare) if color not in taken)


def _spelt_out(color: str) -> str:
    return ("#" + "".join(digit * 2 for digit in color[1:]) if len(color) == 4 else color).lower()


def checked(fields: Mapping[str, Any]) -> Agent:
    """An agent, or a refusal in her words."""
    if unknown := sorted(fields.keys() - Agent.model_fields.keys()):
        raise Refused(f"“{shortened(unknown[0], 40)}” is not known. Use: {', '.join(Agent.model_fields)}.")
    texts = {name: _text(name, value) for name, value in fields.items() if name != "tags"}
    for name in ("id", "name", "role"):
        if not texts.get(name):
            raise Refused(f"The {name} is missing. Give this reviewer one.")
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]*", texts["id"]):
        raise Refused(f"The id “{texts['id']}” cannot be used. Use the letters A to Z, digits, - and _.")
    if "color" in texts and not re.fullmatch(r"#(?:[0-9a-fA-F]{3}){1,2}", texts["color"]):
        raise Refused(f"“{texts['color']}” is not a colour. Write it like #a855f7.")
    return Agent(**texts, tags=_tags(fields.get("tags", ())))


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise Refused(f"The {name} must be text, in quotation marks.")
    if len(value) > _LONGEST[name]:
        raise Refused(f"The {name} has {len(value):,} characters, and the limit is {_LONGEST[name]:,}. Shorten it.")
    return storable(value if name == "prompt" else " ".join(value.split()))


def _tags(written: object) -> tuple[str, ...]:
    if not isinstance(written, list | tuple) or not all(isinstance(tag, str) for tag in written):
        raise Refused('The tags must be a list, like ["RISK", "QUESTION"].')
    if len(written) > _MOST_TAGS:
        raise Refused(f"There are {len(written)} tags, and the limit is {_MOST_TAGS}. Remove some.")
    tags = tuple(map(as_tag, written))
    for text, tag in zip(written, tags, strict=True):
        if not re.fullmatch(r"[A-Z][A-Z0-9_]{1,39}", tag):
            raise Refused(f"The tag “{shortened(text, 50)}” cannot be used. Write 2 to 40 letters from A to Z.")
        if tag in SIGNALS:
            raise Refused(f"The tag {tag} already means something in a review. Choose another word.")
        if tags.count(tag) > 1:
            raise Refused(f"The tag {tag} is listed twice. Remove one.")
    return tags


def check_distinct(agent: Agent, others: Iterable[Agent], before: Agent | None = None) -> None:
    """She must be able to tell them apart. A name or colour that it had `before` may stay."""
    for other in others:
        if agent.id.lower() == other.id.lower():
            raise Refused(f"{other.name} already has the id “{other.id}”. Choose another.")
        if agent.name.casefold() == other.name.casefold() and not (before and before.name == agent.name):
            raise Refused(f"There is already a reviewer called {other.name}. Choose another name.")
        color = _spelt_out(agent.color)
        if color == _spelt_out(other.color) and not (before and _spelt_out(before.color) == color):
            raise Refused(f"{other.name} already has the colour {color}. Choose another.")


def read_panel(data: bytes, known: Mapping[str, Agent]) -> list[Agent]:
    """The form of DEBATE_AGENTS_FILE, held to the same rules as the page's own form."""
    text, _ = decoded(data)
    agents: list[Agent] = []

    def make(table: dict[str, Any]) -> Agent:
        agent = checked(table)
        if "color" not in table:
            taken = [other.color for other in (*agents, *known.values())]
            agent = agent.but(color=_free_color([*taken, *re.findall(r"#[0-9a-fA-F]+", text)]))
        check_distinct(agent, agents, known.get(agent.id))
        agents.append(agent)
        return agent

    return agents_from_toml(text, make)


def write_panel(agents: Sequence[Agent]) -> str:
    tables = ({name: value for name, value in dict(agent).items() if value} for agent in agents)
    return "\n".join(f"[[agents]]\n{tomli_w.dumps(table, multiline_strings=True)}" for table in tables)
