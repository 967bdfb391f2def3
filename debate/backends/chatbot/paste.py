"""Takes apart what she pasted, less all that chatbots and clipboards add."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from debate.core.agents import Agent
from debate.errors import Refused
from debate.replies import grammar
from debate.text.quotes import find_quote
from debate.text.words import words

CHAIR, END = "chair", "end"
_FILLER = {"the", "as", "review", "reviewer", "turn", "part", "continued", "panel", "panel's", "of", "reply"}
_FIELD_INSIDE = re.compile(r" +(?=[*_]*(?:Why|Quote|Fix|Recommended|Option|Effect|Changes|Ask|Size|Repeats)[*_]*:)")
_CURLY_DELIMITER = re.compile(r"(?:(?<=[{\[,:])|^)(\s*)[“”]|[“”](?=\s*(?:[:}\]]|,\s*(?:[“”{\[]|$)|$))", re.M)
_START = re.compile(r"(?im)^\W*start (\w{6})\W*$")


def cleaned(text: str) -> str:
    """Without code fences and escapes, and with the line breaks that copying rendered text turns into spaces."""
    text = re.sub(r"(?m)^[ \t]*(?:```|~~~)\w*[ \t]*$", "", "\n".join(text.replace("\xa0", " ").splitlines()))
    lines = re.sub(r"(?<!\\)\\([_\[\]=#$-])", r"\1", text).split("\n")
    return "\n".join(_FIELD_INSIDE.sub("\n", line) if _kind(line) == "tag" else line for line in lines).strip()


def straightened(text: str) -> str:
    """JSON whose quotation marks were made curly."""
    return _CURLY_DELIMITER.sub(r'\1"', text) if re.search(r"\{\s*[“”]", text) else text


def _kind(line: str) -> str:
    return grammar.read_line(line, ()).kind


def _heading(line: str, agents: Sequence[Agent]) -> str:
    """Whose part this line opens."""

    def essence(text: str) -> list[str]:
        return [word for word in words(text) if word not in _FILLER and not word.isdigit()]

    names = {CHAIR: CHAIR, END: END} | {agent.id: agent.name for agent in agents}
    said = essence(line) if len(line) < 120 and line.lstrip()[:1] not in ('"', "“") else []
    return next((name for name, title in names.items() if said and said in (essence(title), words(title))), "")


def titled(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each point's id, where it has one, and the words of its title."""
    for line in text.split("\n"):
        if (read := grammar.read_line(line, ())).kind == "tag" and read.severity:
            name = grammar.OBSERVATION_ID.search(line.partition("[")[0])
            yield name[0].upper() if name else "", tuple(words(read.value))


def sections(pastes: Sequence[str], agents: Sequence[Agent]) -> dict[str, str]:
    """By agent, in the order written. A part that is written again replaces the first."""
    parts: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in reduce(lambda text, more: _joined(text, more, agents), map(cleaned, pastes), "").split("\n"):
        if name := _heading(line, agents):
            for earlier in (name, END):
                parts.pop(earlier, None)
            lines = parts[name] = []
        else:
            lines.append(line)
    return {name: straightened("\n".join(lines).strip()) for name, lines in parts.items()}


def _joined(text: str, more: str, agents: Sequence[Agent]) -> str:
    """A chatbot that goes on may greet her first, and may pick up in mid-sentence or begin its last point again."""
    first, _, rest = more.partition("\n\n")
    kinds = {"heading" if _heading(line, agents) else _kind(line) for line in first.split("\n")}
    more = rest.strip() if rest and first[:1].isupper() and kinds == {"text"} else more
    opening = more.partition("\n")[0]
    if not _heading(opening, agents) and _kind(opening) != "tag":
        return text + ("\n" if _kind(opening) == "field" else " ") + more
    whole, _, last = text.rpartition("\n\n")
    begun_again = any(new[: len(old) - 1] == old[:-1] for _, old in titled(last) for _, new in titled(opening))
    return f"{whole if begun_again else text}\n\n{more}"


def check(paste: str, earlier: Sequence[str], agents: Sequence[Agent], spec: str, code: str) -> None:
    """Refuses, with the reason, what is not the reply to this round's prompt."""
    text = cleaned(paste)
    refuse_the_prompt(text)
    if (start := _START.search(text)) and start[1].lower() != code:
        raise Refused("This answers the prompt of another round. Copy this round’s prompt, and paste the reply to it.")
    lines = [grammar.read_line(line, ()) for line in text.split("\n")]
    quotes = [grammar.unquoted(line.value) for line in lines if line.name == "quote"]
    if len(quotes) > 1 and 3 * sum(bool(find_quote(spec, quote)) for quote in quotes) < len(quotes):
        raise Refused("This is about another spec: the words that it quotes are not in yours.")
    parts = sections([*earlier, paste], agents)
    if not any(_kind(line) == "tag" for agent in agents for line in parts.get(agent.id, "").split("\n")):
        raise Refused(
            f"This is not a review in the form that the prompt asks for: no points stand under a heading such as "
            f"“{agents[0].name}”. Give your chatbot the whole prompt in a new chat, and copy its whole reply."
        )


def refuse_the_prompt(text: str) -> None:
    if not text.strip():
        raise Refused("Paste your chatbot’s reply first.")
    if re.search(r"<spec-[0-9a-f]{8}>", text):
        raise Refused("This is the prompt itself. Paste it into your chatbot, then paste only its reply here.")
