"""The handed-off document on the page, where each requirement's id leads to its passage or decision."""

import re
from functools import lru_cache

from markupsafe import Markup
from rapidfuzz import fuzz, process

from debate.core.round import Round
from debate.exports.clean_copy import ASSUMED, TAG, for_engineers, tagged_in
from debate.finishing.comparing import GIVEN_ID
from debate.text.markdown import to_html
from debate.text.sentences import sentences
from debate.text.words import as_shown, words
from debate.ui.desk import view
from debate.ui.kit.look import chip
from debate.ui.round.operations import open_point

_SHOWN_ID = re.compile(r"(?<=<li>)<strong>R(\d+)</strong>|(?<=<td>|\n<p>)<strong>R(\d+)</strong>")
_LEAST_LIKENESS = 55


def traced(round_: Round) -> Markup:
    html, copy = as_html(for_engineers(round_)), round_.clean_copy
    lines = {found[1]: line for line in copy.text.split("\n") if (found := GIVEN_ID.search(line))} if copy else {}
    points = {point.id: point for point in round_.observations}

    def origin(found: re.Match[str]) -> str:
        if not (copy and (line := lines.get(number := found[1] or found[2]))):
            return found[0]
        decided = [points[name] for name in tagged_in(line) if name in points]
        passage = "" if decided else _passage(copy.source, line)
        return view.render(
            "ui/round/origin.html", number=number, points=decided, passage=passage, round=round_, open=open_point
        )

    return Markup(_SHOWN_ID.sub(origin, html))


def with_chips(html: Markup) -> Markup:
    return html.replace(ASSUMED, " " + chip("Assumed", kind="sd-major"))


@lru_cache(maxsize=16)
def as_html(text: str) -> Markup:
    return with_chips(to_html(text))


@lru_cache(maxsize=4)
def _sentences(source: str) -> dict[str, str]:
    return {source[slice(*span)]: " ".join(words(source[slice(*span)])) for span in sentences(source)}


@lru_cache(maxsize=4096)
def _passage(source: str, line: str) -> str:
    """The sentence of the spec that is most like this line."""
    said = " ".join(words(TAG.sub("", GIVEN_ID.sub("", line))))
    best = process.extractOne(said, _sentences(source), scorer=fuzz.token_sort_ratio, score_cutoff=_LEAST_LIKENESS)
    return as_shown(best[2]) if best else ""
