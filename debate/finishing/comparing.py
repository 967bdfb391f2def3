"""What code can tell of a clean copy by holding it against its source."""

import re
from collections.abc import Iterable, Iterator
from itertools import count
from textwrap import dedent

from debate.editing.slips import labels_in
from debate.exports.clean_copy import TAG
from debate.text.markdown import code_blocks
from debate.text.numbers import numbers_in
from debate.text.words import likeness, shortened, words

NEW_ID = re.compile(r"\*{0,2}\[R\]\*{0,2}")
GIVEN_ID = re.compile(r"\*\*R(\d+)\*\*")
_BLOCK = re.compile(r"(?m)^[ \t]*\{\{block (\d+)\}\}[ \t]*$")
_LINK = re.compile(r"https?://[^\s<>()\[\]`\"']+(?<![.,;:])|(?<=\]\()(?!https?:|#)[^\s()]+")
_PICTURE = re.compile(r"\[Picture \d+[^\]\n]*\]")
_NO_CLAIM = re.compile(
    rf"{_LINK.pattern}|{GIVEN_ID.pattern}|{TAG.pattern}"
    r"|(?i:\b(?:steps?|sections?|rules?) [\d.]+)|\bR\d+\b|(?m:^#+ [\d.]+)"
)
_WORKED_EXAMPLE = re.compile(r"(?im)^(#+) .*\bexamples?\b.*(?:\n(?!(?!\1#)#+ ).*)*|^\W*(?:worked |for )?example\b.*")
"""A section of examples, or a line that gives one. Its figures are worked out, so the spec need not have them."""
_SAME_RULE = 0.8


def blocks_of(text: str) -> list[str]:
    return [dedent(text[start:end]).replace("\r\n", "\n") for start, end in code_blocks(text)]


def listed_blocks(source: str) -> str:
    return "\n".join(
        f"{{{{block {number}}}}} {shortened(block, 110)}" for number, block in enumerate(blocks_of(source), 1)
    )


def with_blocks(text: str, source: str) -> str:
    """Put in each code block that the writer only named, so that it is exact."""
    blocks = dict(enumerate(blocks_of(source), 1))
    return _BLOCK.sub(lambda named: blocks.get(int(named[1]), ""), text)


def with_ids(text: str, source: str, earlier: str, last_id: int) -> tuple[str, int]:
    """Number each new requirement. One that an `earlier` copy had in nearly the same words keeps its number."""
    used = {int(number) for number in GIVEN_ID.findall(text)}
    known = {int(found[1]): _words(line) for line in earlier.split("\n") if (found := GIVEN_ID.search(line))}
    hers = [int(number) for prefix, number in labels_in(source) if prefix == "R"]
    fresh, lines = count(max([last_id, *used, *hers]) + 1), []
    for line in text.split("\n"):
        if NEW_ID.search(line):
            scores = {number: likeness(_words(line), said) for number, said in known.items() if number not in used}
            best = max(scores, key=lambda number: scores[number], default=0)
            used.add(number := best if scores.get(best, 0) >= _SAME_RULE else next(fresh))
            line = NEW_ID.sub("", NEW_ID.sub(f"**R{number}**", line, count=1))
        lines.append(line)
    return "\n".join(lines), max([last_id, *used])


def _words(line: str) -> list[str]:
    return words(TAG.sub("", GIVEN_ID.sub("", NEW_ID.sub("", line))))


def losses(source: str, copy: str) -> Iterator[str]:
    """Yield a sentence for each number, id, link, picture or code block of the source that the copy lacks."""
    for kind, pattern in (("link", _LINK), ("picture", _PICTURE)):
        kept = set(pattern.findall(copy))
        yield from (
            f"The {kind} {one} is missing." for one in dict.fromkeys(pattern.findall(source)) if one not in kept
        )
    for name in map("".join, labels_in(source)):
        if not re.search(rf"(?<![^\W_]){re.escape(name)}(?!\d)", copy):
            yield f"The id {name} is missing."
    said = {" ".join(line.split()) for block in blocks_of(copy) for line in block.split("\n")}
    for block in blocks_of(source):
        # A block may give way to a fuller one that has all its lines.
        if not said.issuperset(inside := [" ".join(line.split()) for line in block.split("\n")[1:-1] if line.strip()]):
            yield f"The code block that begins “{shortened(' '.join(inside), 50)}” is missing or changed."
    yield from _numbers(source, [copy], "The number {} is missing, from “{}”.")


def additions(source: str, decisions: Iterable[str], copy: str) -> Iterator[str]:
    known = "\n".join([source, *decisions])
    yield from (
        f"The link {link} is not in the spec." for link in dict.fromkeys(_LINK.findall(copy)) if link not in known
    )
    rules = _WORKED_EXAMPLE.sub("", copy)
    yield from _numbers(rules, [known], "The number {} is in neither the spec nor a decision: “{}”.")


def _numbers(text: str, others: Iterable[str], sentence: str) -> Iterator[str]:
    known = {"1", *numbers_in(_NO_CLAIM.sub(" ", "\n".join(others))).values()}  # "One" is mostly a pronoun.
    for line in _NO_CLAIM.sub(" ", text).split("\n"):
        for number, value in numbers_in(line).items():
            if value not in known:
                known.add(value)
                yield sentence.format(number, shortened(line[max(line.find(number) - 50, 0) :], 110))
