import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate.text.quotes import find_quote


@pytest.mark.parametrize(
    ("spec", "quote", "found"),
    [
        ("Links last\n  7 days.", "Links last 7 days", "Links last\n  7 days"),
        ("Show “Can’t send” here", 'Show "Can\'t send"', "Show “Can’t send"),
        ("- **Owners** may `delete` it.", "Owners may delete it.", "**Owners** may `delete` it."),
        (
            "See [the policy](http://example.com/a) first",
            "see the policy first",
            "See [the policy](http://example.com/a) first",
        ),
        ("Wait 5\u00a0days", "Wait 5 days", "Wait 5\u00a0days"),
        ("Le cafe\u0301 ferme", "café ferme", "cafe\u0301 ferme"),
        ("用户可以在30天内退货。", "在 30 天内退货", "在30天内退货"),
        ("| Seats | 4 |", "Seats 4", "Seats | 4"),
        ("It opens, after a while, at noon.", "It opens … at noon", "It opens, after a while, at noon"),
        ("Pay in 15 days, or in 5 days.", "5 days.", "5 days."),
    ],
)
def test_a_quote_is_stored_in_the_specs_own_characters(spec, quote, found):
    assert find_quote(spec, quote) == found


@pytest.mark.parametrize(
    ("spec", "quote"),
    [
        ("Links last 7 days", "Links last 8 days"),
        ("Links last 15 days", "5 days"),
        ("Links last 1.5 days", "5 days"),
        ("Links last 1.5 days", "last 15 days"),
        ("The limit is 100", "The limit is 10"),
        ("The limit is 1,000", "The limit is 1"),
        ("Down to -5 degrees", "to 5 degrees"),
        ("A fee of $5", "A fee of €5"),
        ("Allow < 3 tries", "Allow > 3 tries"),
        ("Guests cannot edit", "Guests can"),
        ("Guests can't edit", "Guests can edit"),
        ("Anything", "..."),
    ],
)
def test_a_changed_number_or_word_is_no_quote(spec, quote):
    assert find_quote(spec, quote) is None


@given(st.text("ab 12.*`\n“é漢-", max_size=40), st.text('ab 12.*`"é漢…', max_size=8))
def test_whatever_is_found_has_the_quotes_numbers(spec, quote):
    if found := find_quote(spec, quote):
        assert set(re.findall(r"\d+", quote)) <= set(re.findall(r"\d+", found))
