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
_FILLER = {"the", "as", "review", "reviewer", "turn", "part", "continued", "panel", "of", "reply", "from", "by"}
_FILLER |= {
    "feedback",
    "findings",
    "points",
    "observations",
    "comments",
    "perspective",
    "verdict",
    "summary",
    "ranking",
}
_CITATION = re.compile(
    r"\\?\[cite\\?_(?:start|end)\\?\]| ?\\?\[cite: ?[\d, -]+\\?\]| ?【[^【】\n]*†[^【】\n]*】"
    r"| ?:contentReference\[[^\]\n]*\]\{[^}\n]*\}| ?\ue200[^\ue201\n]*\ue201"
)
_RULED = re.compile(r"[ \t]*(={2,} ?[^=\n\"]{1,100}? ?={2,})[ \t]*")
_ID = r"[A-Z][A-Z_]{0,20}-\d{1,4}"
_POINT = rf"[*_]*(?:{_ID}[\s*:.]{{0,3}})?\[(?:[A-Z][A-Z_]+\][*_ ]*(?i:blocker|major|minor)\b"
_POINT += r"|(?:FIXED|STILL_OPEN|AMENDS|DISAGREES|NOTHING_FOUND)\])"
_FIELD = r"[*_]*(?:Why|Quote|Fix|Recommended|Option|Effect|Changes|Ask|Size|Repeats)[*_]*:"
_NEXT_LINE = re.compile(rf"(?:(?<=\S) +|(?<=[.?!\"”a-z]))(?P<line>(?P<point>{_POINT})|{_FIELD})")
_CURLY_DELIMITER = re.compile(r"(?:(?<=[{\[,:])|^)(\s*)[“”]|[“”](?=\s*(?:[:}\]]|,\s*(?:[“”{\[]|$)|$))", re.M)
_START = re.compile(r"(?im)^\W*start (\w{6})\W*$")


def without_citations(text: str) -> str:
    """Some chatbots mark where in an attachment they found something."""
    return _CITATION.sub("", text)


def cleaned(text: str) -> str:
    """Without code fences, citations and escapes, and with the line breaks that copying rendered text loses."""
    text = "\n".join(without_citations(text).replace("\xa0", " ").splitlines())
    text = re.sub(r"(?<!\\)\\([_\[\]=#$-])", r"\1", re.sub(r"(?m)^[ \t]*(?:`{3,}|~{3,})\w*[ \t]*$", "", text))
    lines = (
        _RULED.sub(r"\n\1\n", line).strip("\n") if _RULED.match(line) or _kind(line) == "tag" else line
        for line in text.split("\n")
    )
    return "\n".join(part for line in "\n".join(lines).split("\n") for part in _parted(line)).strip()


def _parted(line: str) -> Iterator[str]:
    """Yield the lines that ran together into this one. What a quote holds is never taken for a label."""
    start = 0
    opening = re.match(rf"\W*?{_POINT}", line)
    if not (
        opening or _kind(line) == "tag" or (_kind(line) == "text" and re.search(_POINT, line) and '":' not in line)
    ):
        yield line
        return
    at = opening.end() if opening else 0
    while found := _NEXT_LINE.search(line, at):
        before, at = line[start : found.start()], found.end()
        if (
            grammar.read_line(before, ()).name != "quote"
            or not re.search('["“]', before)
            or re.search(r'\w.*["”][.*_]*$', before)
        ):
            yield from (before, "") if found["point"] else (before,)
            start = found.start("line")
    yield line[start:]


def straightened(text: str) -> str:
    """JSON whose quotation marks were made curly."""
    return _CURLY_DELIMITER.sub(r'\1"', text) if re.search(r"\{\s*[“”]", text) else text


def _kind(line: str) -> str:
    return grammar.read_line(line, ()).kind


def _heading(line: str, agents: Sequence[Agent]) -> str:
    """Whose part this line opens."""

    def essence(text: str) -> list[str]:
        return [
            word
            for word in (word.removesuffix("'s") for word in words(text))
            if word not in _FILLER and not word.isdigit()
        ]

    if len(line) > 120 or line.lstrip()[:1] in ('"', "“") or _kind(line) != "text":
        return ""
    names = {CHAIR: CHAIR, END: END} | {agent.id: agent.name for agent in agents}
    said = [essence(line), essence(re.split(r"[(\[]|\s[—–|-]\s", line)[0])] if words(line) else []
    is_marked = bool(re.match(r"\s*(?:={2}|#|\*\*.*\*\*\W*$)", line))
    for name, title in names.items():
        own, short = [*filter(None, [essence(title)]), words(title)], words(name)
        if any(
            one in own or (is_marked and one and [w for w in one if w not in short] in ([], *own))
            for one in said[: 1 + (is_marked or "(" in line)]
        ):
            return name
    return ""


def _speaker(line: str, agents: Sequence[Agent]) -> str:
    """Whose point this line opens, going by the id in front of it."""
    read, name = grammar.read_line(line, ()), grammar.OBSERVATION_ID.search(line.partition("[")[0])
    prefix = name[0].upper().rpartition("-")[0] if name and read.kind == "tag" and read.severity else ""
    return next((agent.id for agent in agents if agent.id.upper() == prefix), "")


def titled(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each point's id, where it has one, and the words of its title."""
    for line in text.split("\n"):
        if (read := grammar.read_line(line, ())).kind == "tag" and read.severity:
            name = grammar.OBSERVATION_ID.search(line.partition("[")[0])
            yield name[0].upper() if name else "", tuple(words(read.value))


def sections(pastes: Sequence[str], agents: Sequence[Agent]) -> dict[str, str]:
    """By agent, in the order written. A part that was cut off is replaced when it is written again.

    Whatever belongs to no part leads the first reviewer's, where it is read as points or shown as a remark.
    """
    parts: dict[str, list[str]] = {}
    outside: list[str] = []
    current = ""
    for line in reduce(lambda text, more: _joined(text, more, agents), map(cleaned, pastes), "").split("\n"):
        heading = _heading(line, agents)
        if name := heading or (speaker if (speaker := _speaker(line, agents)) != current else ""):
            parts.pop(END, None)
            earlier = parts.pop(name, [])
            parts[name], current = [] if name in (current, CHAIR) else [*earlier, ""], name
        if not (heading or _START.match(line)):
            (outside if current in ("", END) else parts[current]).append(line)
    if "".join(outside).strip():
        first, has_points = agents[0].id, any(_kind(line) == "tag" for line in outside)
        if first in parts or has_points:
            parts = parts if first in parts else {first: [], **parts}
            parts[first] = [*outside, "", *parts[first]]
    return {name: straightened("\n".join(lines).strip()) for name, lines in parts.items()}


def _joined(text: str, more: str, agents: Sequence[Agent]) -> str:
    """A chatbot that goes on may greet her first, and may pick up in mid-sentence or begin its last point again."""
    if not text:
        return more
    first, _, rest = more.partition("\n\n")
    kinds = {"heading" if _heading(line, agents) else _kind(line) for line in first.split("\n")}
    if rest and first[:1].isupper() and kinds == {"text"}:
        text, more = f"{first}\n\n{text}", rest.strip()  # At the top, it is shown as a remark.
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
