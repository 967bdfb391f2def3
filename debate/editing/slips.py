"""The slips that an editor makes. Code mends those that it can, and refuses the edit for the rest."""

import re

from debate.core.edits import Edit
from debate.core.numbering import STEP
from debate.editing.splice import Unfit
from debate.text.diff import word_diff
from debate.text.quotes import Span
from debate.text.sentences import sentences
from debate.text.words import plain_typography, words

_LABEL = re.compile(r"(?m)^[\s>*+|#_`\[-]*([A-Z]{1,8}(?:-[A-Z]{1,8})?-?)(\d{1,4})(?=[*_`\]]*\s?[:.|)–—-]|[*_`\]]+\s)")
_STAND_IN = re.compile(
    r"(?im)[\[(<]\s*(?:\.\.\.|…)[^\[\]()<>\n]{0,60}[\])>]|^[\s>*+-]*(?:\.\.\.|…)\s*$"
    r"|[\[(<](?:[^\[\]()<>\n]{0,30}\b(?:rest|text|others?)\b[^\[\]()<>\n]{0,30})?"
    r"\b(?:unchanged|as before|as it is|(?:stays?|remains?) the same)\s*[.…]*[\])>]"
    r"|\bthe rest (?:of (?:the|this) \w+ )?(?:stays|remains|is) (?:as it is|the same|unchanged)"
)
_SHORTEST_SENTENCE = 3


def without_echo(spec: str, passage: Span, text: str, replaces: bool) -> str:
    """Drop the passage itself from the start of an addition, and from either end any sentence that stands beside it."""
    around = sentences(spec)
    before = [span for span in around if span[1] <= passage[0 if replaces else 1]][-1:]
    after = [span for span in around if span[0] >= passage[1]][:1]
    for span in (*([] if replaces else [passage]), *before):
        if echo := _echo(spec[slice(*span)], text, 0):
            rest = text[echo[1] :].lstrip(" ")
            text = rest.lstrip("\n") if rest.startswith("\n") else text[: echo[0]] + rest
    if after and (echo := _echo(spec[slice(*after[0])], text, -1)):
        text = re.sub(r"\s*\n[\s>*+\d.)-]*\Z| +\Z", "", text[: echo[0]])
    return text


def _echo(said: str, text: str, side: int) -> Span | None:
    """Where the first or last sentence of `text`, or all of its opening, only says this again."""
    own = sentences(text)
    if not own or len(words(said)) < _SHORTEST_SENTENCE:
        return None
    if side == 0 and plain_typography(text).startswith(plain_typography(said), own[0][0]):
        end = own[0][0] + len(said)
        return (own[0][0], end) if not text[end : end + 1].isalnum() else None
    return own[side] if words(text[slice(*own[side])]) == words(said) else None


def with_her_typography(before: str, after: str) -> str:
    """Words that are only copied keep their curly quotes and no-break spaces."""
    parts, in_before, in_after = [], 0, 0
    for kind, text in word_diff(plain_typography(before), plain_typography(after)):
        if kind != "removed":
            parts.append(before[in_before:][: len(text)] if kind == "same" else after[in_after:][: len(text)])
            in_after += len(text)
        in_before += len(text) if kind != "added" else 0
    return "".join(parts)


def with_unused_ids(edit: Edit, used: set[tuple[str, str]]) -> Edit:
    """A new requirement gets the next free number. `used` gains those that the edit takes."""
    own = set(labels_in(edit.before))

    def free(label: re.Match[str]) -> str:
        prefix, number = label.groups()
        if (prefix, number) in own:
            own.remove((prefix, number))
        elif (prefix, number) in used:
            number = str(max(int(other) for name, other in used if name == prefix) + 1).zfill(len(number))
        used.add((prefix, number))
        return label.string[label.start() : label.start(2)] + number

    return edit.but(after=_LABEL.sub(free, edit.after))


def labels_in(text: str) -> list[tuple[str, str]]:
    """The ids that lead its requirements, each as a prefix and a number."""
    return _LABEL.findall(text)


def checked(edit: Edit) -> Edit:
    if plain_typography(edit.before).strip() == plain_typography(edit.after).strip():
        raise Unfit("It changes nothing.")
    if len(_STAND_IN.findall(edit.after)) > len(_STAND_IN.findall(edit.before)):
        raise Unfit("It puts a remark such as “the rest stays as it is” in the place of the spec’s own words.")
    return edit.but(renumbers=STEP.findall(edit.before) != STEP.findall(edit.after))
