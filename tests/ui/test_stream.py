import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from debate import get_agent
from debate.core.turns import Seat
from debate.ui.round.stream import Quotable, Stream
from tests.support import samples

STARTS = ["", "[REQUIREMENT] ", "**[QUESTION]** ", "1. [ODD_TAG] ", "SUGGESTION: ", "[MORE]", "[FIXED] PM-1: ", "## "]
STARTS += ["Why: ", "**Why it matters:** ", "- Fix: ", "Quote: ", "Option B: ", "Ask: ", "- ", "> ", "    ", "```"]
PIECES = ["blocker", "High", "(minor)", ": ", " - ", " ", " ", " ", "**", "*", "_", "`", "[", "]", "(", ")", "!", "#"]
PIECES += ["the reader has 3 days", "a sentence that is long enough to be shown before its line has ended ", "ロッカー"]
PIECES += ["![x](http://127.0.0.1/x.png)", "[see this](http://127.0.0.1/)", "<img src=x>", "<http://127.0.0.1>"]
PIECES += ["www.", "me@", "$5", ":red[", "->", "\\", '"', "\r", "\t", "😀", "~~", "&amp;", "snake_case"]

line = st.builds(
    lambda start, pieces: start + "".join(pieces),
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(PIECES), max_size=14),
)
reply = st.lists(line, max_size=4).map("\n".join)
keys = st.sampled_from(
    ["why", "text", "score", "quotes", "what_would_change_my_mind_here", "a key that has many words in it"]
)
data = st.dictionaries(
    keys,
    st.recursive(
        reply | st.integers(0, 20),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner),
        max_leaves=3,
    ),
)
turns = st.tuples(st.sampled_from(["observations", "prose"]), reply) | st.tuples(st.just("data"), data.map(json.dumps))


def shown(text, kind="observations", size=None):
    stream = Stream(Seat(key="review/pm", agent=get_agent("pm"), kind=kind), Quotable(samples.SPEC))
    if size is None:
        return stream.feed(text, last=True)
    return "".join(stream.feed(text[at : at + size]) for at in range(0, len(text), size)) + stream.feed("", last=True)


@settings(max_examples=100)
@given(turns, st.integers(2, 40))
def test_any_chunking_ends_as_the_same_inert_markdown(turn, size):
    kind, text = turn
    whole = shown(text, kind)
    assert shown(text, kind, 1) == shown(text, kind, size) == whole
    page = MarkdownIt().render(whole)
    assert set(re.findall(r"<(\w+)", page)) <= {"p", "h3", "strong", "em", "blockquote"}
    assert not re.search(r"`|http://|www\.", page)


@pytest.mark.parametrize("size", [None, 1, 7])
def test_a_review_shows_no_markers_or_litter(size):
    text = samples.PM_REPLY.replace("Why: Readers", "**Why:** _Readers_").replace("one deadline", "`one` **deadline**")
    text += "Fix: See [the *staff* guide](http://127.0.0.1/guide) and keep user_id.\n```\n---\n"
    page = MarkdownIt().render(shown(text, size=size))
    assert "<p>Readers are promised one deadline and staff work to another.</p>" in page
    assert "See the staff guide and keep user_id." in page
    assert not re.search(r"Why|Quote:|(?<!badge)\[REQ|[*`]|---", page)


def test_a_quote_is_shown_only_if_the_spec_bears_it_out():
    page = shown('Quote: "The reader has 3 days"\nQuote: "The reader has 9 days"\n', size=1)
    assert "3 days" in page and "9 days" not in page and "not in the spec" in page


def test_words_show_before_their_line_has_ended():
    stream = Stream(Seat(key="review/pm", agent=get_agent("pm")), Quotable(samples.SPEC))
    assert stream.feed("Why: Readers are promised one dead") == "Readers are promised one"


def test_structured_replies_show_their_sentences_but_no_keys_or_unchecked_quotes():
    said = {
        "what_would_change_my_mind_here": "A trial in one branch would settle it",
        "evidence": [{"text": "Words that the spec never held at all"}],
        "vote": "keep",
    }
    assert shown(json.dumps(said), "data", 1) == "A trial in one branch would settle it"


def test_short_values_label_the_sentence_that_they_belong_to():
    said = {
        "calls": [{"candidate": 13, "outcome": "keep", "kind": "bullet", "reason": "Nothing works without the list"}],
        "risk": {"reason": "It is easy to stop again", "score": 9},
    }
    assert shown(json.dumps(said), "data", 1).split("\n\n") == [
        "**Candidate 13 · Keep** — Nothing works without the list",
        "**Risk** — It is easy to stop again **Score 9**",
    ]


def test_a_quote_that_may_be_from_a_related_document_is_held_back_and_not_called_invented():
    stream = Stream(Seat(key="review/pm", agent=get_agent("pm")), Quotable(samples.SPEC, has_documents=True))
    assert stream.feed('Quote: "A book is held for 7 days"\n', last=True) == ""
