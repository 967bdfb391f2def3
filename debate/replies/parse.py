"""Reads a reviewer's reply, forgiving its form but never its quotes."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from debate.core.briefs import Reading
from debate.core.observations import Addition, Check, Finding, Option
from debate.core.related import cite
from debate.core.turns import Shape
from debate.replies import grammar
from debate.text.quotes import find_quote
from debate.text.words import WORD, as_shown, count_words, shortened, storable, without_markdown

_TITLE_LENGTH, _MOST_QUOTES = 110, 8
_AFTER_A_RULE = re.compile(r"(?<=[.!?。！？])[\"”’)]?(\s[—–]\s|\s--\s|——)")
_DASH = re.compile(r"\s[—–]\s|\s--\s|——")
_NEXT_ITEM = re.compile(r"[\s,]*(?=\{)")
_SEVERITY = "|".join(grammar.SEVERITY_WORDS)
_SEVERITY_FIRST = re.compile(rf"\W*({_SEVERITY})\b", re.I)
_SEVERITY_LAST = re.compile(rf"(?:[(\[（]|\s[—–|-]\s)(?:severity:\s?)?({_SEVERITY})[)\]）]?\.?$", re.I)


@dataclass
class _Block:
    head: grammar.Line
    fields: list[tuple[str, str]] = field(default_factory=list)

    def values(self) -> defaultdict[str, list[str]]:
        values = defaultdict(list)
        for name, value in self.fields:
            if value.strip():
                values[name].append(value.strip() if name == "quote" else _plain(value))
        return values

    def extend(self, text: str) -> None:
        """An unlabelled line goes on with the field above it, unless that one is closed."""
        name, value = self.fields[-1] if self.fields else ("", "")
        closed = name == "quote" and grammar.unquoted(value) != value.strip()
        if closed or name in ("", "repeats", "size", "severity", "title"):
            self.fields.append(("why", text))
        else:
            self.fields[-1] = (name, f"{value}\n{text}")


def read_reply(
    text: str, spec: str, tags: Collection[str], whole: bool = True, documents: Mapping[str, str] | None = None
) -> Reading:
    """Of a reply that is not `whole`, the last observation is left out: it may have been cut anywhere."""
    blocks, remarks = _blocks(text, tags)
    if not whole and not text.endswith("\n\n"):
        blocks = blocks[:-1]
    findings: list[Finding] = []
    checks, additions, found_nothing = [], [], False
    for block in blocks:
        if block.head.name == grammar.NOTHING_FOUND:
            found_nothing = True
            remarks.append(block.head.value)
        elif block.head.name not in tags and (addition := _addition(block)):
            additions.append(addition)
        elif block.head.name in (grammar.FIXED, grammar.STILL_OPEN):
            checks += _checks(block, spec)
        elif finding := _finding(block, spec, documents or {}):
            findings.append(finding)
    return Reading(tuple(findings), tuple(checks), _plain("\n".join(remarks)), found_nothing, tuple(additions))


def start_of_last_point(text: str, tags: Collection[str]) -> int:
    """Return where the point that may be unfinished begins. All before it is whole."""
    at = len(text)
    for line in reversed(text.splitlines(keepends=True)):
        at -= len(line)
        if grammar.read_line(line, tags).kind == "tag":
            break
    return at


def _blocks(text: str, tags: Collection[str]) -> tuple[list[_Block], list[str]]:
    blocks: list[_Block] = []
    remarks: list[str] = []
    loose: list[str] = []  # After a blank line: part of the observation only if one of its fields follows.
    attached = False
    for raw in text.splitlines():
        line = grammar.read_line(raw, tags)
        if line.kind == "tag":
            blocks.append(_Block(line))
            remarks += loose
            loose, attached = [], True
        elif line.kind == "field" and blocks:
            blocks[-1].fields += [*(("why", piece) for piece in loose), (line.name, line.value)]
            loose, attached = [], True
        elif not WORD.search(raw):
            attached = bool(blocks) and not blocks[-1].head.value and not blocks[-1].fields
        elif attached:
            blocks[-1].extend(raw)
        else:
            (loose if blocks else remarks).append(raw)
    return blocks, remarks + loose


def _plain(text: str) -> str:
    """A line that is bold as a whole has lost its opening mark along with its label."""
    return re.sub(r"(?<![*/\s])\*\*$", "", without_markdown(text).strip())


def _quotes(quoted: list[str], spec: str) -> tuple[tuple[str, ...], int]:
    found = [find_quote(spec, grammar.unquoted(quote)) for quote in quoted]
    return tuple(dict.fromkeys(filter(None, found)))[:_MOST_QUOTES], found.count(None)


def _repeated(values: list[str]) -> str:
    """Folding hides a point, so an id that is only mentioned in passing does not count."""
    said = re.sub(r"(?i)^\W*(?:(?:yes|same|point|as|of)\b[\s,]*)*", "", " ".join(values))
    name = grammar.OBSERVATION_ID.match(said)
    return name[0].upper() if name else ""


def _checks(block: _Block, spec: str) -> list[Check]:
    head, values = _plain(block.head.value), block.values()
    if not (name := grammar.OBSERVATION_ID.search(head)):
        return []
    reason = " ".join([head[name.end() :].lstrip(" :：—–-"), *values["why"]]).strip()
    only_a_quote = not values["quote"] and grammar.unquoted(reason) != reason
    quotes, _ = _quotes([reason] if only_a_quote else values["quote"], spec)
    if only_a_quote and block.head.name == grammar.FIXED:
        reason = f"The spec now says “{as_shown(quotes[0])}”" if quotes else ""
    return [Check(observation=name[0].upper(), fixed=block.head.name == grammar.FIXED, reason=reason, quotes=quotes)]


def _addition(block: _Block) -> Addition | None:
    head, values = _plain(block.head.value), block.values()
    if block.head.name not in (grammar.AMENDS, grammar.DISAGREES) or not (name := grammar.OBSERVATION_ID.match(head)):
        return None
    return Addition(
        observation=name[0].upper(),
        text=" ".join([head[name.end() :].lstrip(" :：—–-"), *values["why"], *values["ask"]]).strip(),
        disagrees=block.head.name == grammar.DISAGREES,
        options=(*(Option(text=fix) for fix in values["fix"]), *_options(block)),
    )


def _finding(block: _Block, spec: str, documents: Mapping[str, str]) -> Finding | None:
    values = block.values()
    title, text = _plain(block.head.value) or " ".join(values["title"]), "\n".join(values["why"])
    stated = _SEVERITY_FIRST.match(" ".join(values["severity"]))
    if not block.head.severity and (last := _SEVERITY_LAST.search(title)):
        title, stated = title[: last.start()].rstrip(), stated or last
    if not text or not title or len(title) > 2 * _TITLE_LENGTH:  # A bare `[TAG]: text` line.
        text = "\n".join(filter(None, [title, text]))
        title = shortened(re.split(r"(?<=[.?!])\s|(?<=[。？！])|\n", text)[0], _TITLE_LENGTH)
    if not WORD.search(title):
        return None
    quotes, not_found = _quotes(values["quote"], spec)
    elsewhere = (grammar.unquoted(quote) for quote in values["quote"] if not find_quote(spec, grammar.unquoted(quote)))
    cited = [citation for quote in elsewhere if (citation := cite(documents, quote))] if not_found else []
    if not values["quote"]:
        quotes, _ = _quotes(
            [piece for piece in re.findall(r'["“]([^"“”\n]+)["”]', text) if count_words(piece) > 2], spec
        )
    who, question = _halves(" ".join(values["ask"]))
    if not question or len(who) > 60:
        who, question = "", " ".join(values["ask"])
    size = re.match(r"(?:XL|S|M|L)\b", "".join(values["size"]))
    return Finding(
        tag=block.head.name,
        severity=block.head.severity or grammar.SEVERITY_WORDS.get(stated[1].lower() if stated else "", "major"),
        title=title,
        text=text,
        quotes=quotes,
        cited=tuple(dict.fromkeys(cited)),
        quotes_not_found=not_found - len(cited),
        same_as=_repeated(values["repeats"]),
        fix="\n".join(values["fix"]),
        options=_options(block),
        question=question,
        who_knows="" if who.casefold() in ("author", "the author") else who,
        size=size[0] if size else "",
    )


def _halves(text: str) -> tuple[str, str]:
    first, second = [*_DASH.split(text, maxsplit=1), ""][:2]
    return first.strip(), second.strip()


def _options(block: _Block) -> tuple[Option, ...]:
    options: list[Option] = []
    for name, value in block.fields:
        if name in ("option", "recommended") and WORD.search(value):
            recommended = name == "recommended" and not any(option.recommended for option in options)
            options.append(Option(text=_plain(value), recommended=recommended))
        elif name == "changes" and options:
            options[-1] = options[-1].but(changes=_plain(value))
        elif name == "effect" and options:
            options[-1] = options[-1].but(consequence=_plain(value))
    return tuple(option if option.consequence else _parted(option) for option in options)


def _parted(option: Option) -> Option:
    """A dash after a finished sentence leads a remark on the rule. Any other dash is part of the rule."""
    if not (dash := _AFTER_A_RULE.search(option.text)):
        return option
    return option.but(text=option.text[: dash.start(1)], consequence=option.text[dash.end() :].strip())


def read_data(text: str, shape: type[Shape]) -> Shape:
    """The JSON object in a reply, whatever surrounds it. Raises ValueError with a reason that a model can act on."""
    problem = "The reply holds no JSON object."
    for opening in list(re.finditer(r"(?m)^[^{\n]*(\{)", text))[:20]:
        try:
            data, _ = json.JSONDecoder(strict=False).raw_decode(text, opening.start(1))
            return _validated(json.loads(storable(json.dumps(data, ensure_ascii=False))), shape)
        except ValidationError as error:
            problem = "; ".join(
                f"{'.'.join(map(str, typed_dict['loc']))}: {typed_dict['msg']}" for typed_dict in error.errors()[:8]
            )
            break
        except (ValueError, RecursionError):
            if text[opening.end() :].lstrip().startswith('"'):
                problem = "The JSON is malformed or incomplete."
                break  # An object inside a broken one is not the answer.
    raise ValueError(problem)


def whole_items(text: str, name: str, shape: type[Shape]) -> list[Shape]:
    """Return the finished items of a list in JSON that is still being written, up to any that cannot be read."""
    items: list[Shape] = []
    opening = re.search(rf'"{name}"\s*:\s*\[', text)
    at = opening.end() if opening else len(text)
    with suppress(ValueError, RecursionError):
        while start := _NEXT_ITEM.match(text, at):
            item, at = json.JSONDecoder(strict=False).raw_decode(text, start.end())
            items.append(_validated(json.loads(storable(json.dumps(item, ensure_ascii=False))), shape))
    return items


def _validated(data: Any, shape: type[Shape]) -> Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        for typed_dict in error.errors():  # Structured output may change the case of a choice.
            if typed_dict["type"] == "literal_error" and isinstance(typed_dict["input"], str):
                _lower(data, typed_dict["loc"])
        return shape.model_validate(data)


def _lower(data: Any, path: tuple[int | str, ...]) -> None:
    try:
        for step in path[:-1]:
            data = data[step]
        data[path[-1]] = data[path[-1]].lower()
    except (KeyError, IndexError, TypeError):
        return  # The path names a member of a union, not a place in the data.
