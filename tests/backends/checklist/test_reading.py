import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from debate.backends.checklist.review import run_checklist
from debate.backends.checklist.rules import RULES
from debate.core.observations import SEVERITIES
from tests.support.checklist import ROLES, SPECS, fired, review


def test_a_careful_spec_full_of_near_misses_gets_nothing():
    assert review(SPECS["gift-cards"]) == []


def test_a_reviewer_raises_one_point_for_each_rule_worst_first():
    spec = "\n\n".join(f"# Part\n{rule.fires_on}" for rule in RULES * 2)
    findings = run_checklist(spec, "pm").findings
    ranks = [SEVERITIES.index(finding.severity) for finding in findings]
    assert sorted(finding.rule for finding in findings) == sorted(rule.id for rule in RULES if rule.role == "pm")
    assert ranks == sorted(ranks)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["crlf", "non-breaking spaces", "smart quotes", "decomposed accents"],
)
def test_typography_changes_no_observation(retype):
    examples = [example for rule in RULES for example in (rule.fires_on, rule.quiet_on)]
    for spec in [*SPECS.values(), *examples, "The café's entrée fee is TBD."]:
        retyped = review(retype(spec))
        assert retyped == [finding.but(quotes=tuple(map(retype, finding.quotes))) for finding in review(spec)]


@pytest.mark.parametrize(
    ("spec", "quote"),
    [
        ("- [ ] Search must be **fast**", "Search must be **fast**"),
        ("1. It has filters, e.g. Date. Search must\n   be fast. It is new.", "Search must\n   be fast."),
        ("| R1 | It has a box at the top of every page. Search must be fast. |", "Search must be fast."),
        ("Search must be fast\nThe box is at the top", "Search must be fast"),
        ("Searching\n\n    • Search must be fast\n    • It has a box", "Search must be fast"),
        ("It has a box.\nSearch must be fast.\n-----", "Search must be fast."),
        ("<!-- A note\n\nin two parts -->\nSearch must be fast.", "Search must be fast."),
        ("```html\n<!--\n```\nSearch must be fast.", "Search must be fast."),
    ],
)
def test_the_quote_is_the_whole_sentence_without_its_marker(spec, quote):
    assert [finding.quotes for finding in review(f"The page is for finding things.\n- One\n\n{spec}")] == [(quote,)]


@pytest.mark.parametrize(
    "spec",
    [
        "## Non-goals\n### Search\nSearch must be fast.",
        "Background\nThe old search is fast.",
        "> Search must be fast.",
        'The banner reads "Search is fast".',
        "<!--\nSearch must be fast.\n-->",
        "Search must be fast.\n\n## Limits\nA fast search answers within 200 ms.",
        "## Payload\n```json\n{}\n```\n## Errors\nThere are none.",
    ],
)
def test_context_excuses_what_would_otherwise_fire(spec):
    assert fired(spec) == []


def test_a_short_item_of_a_numbered_list_is_no_heading():
    assert fired("It has two parts:\n1. Background\n2. Search must be fast") == ["speed-without-number"]


def test_a_heading_that_only_contains_a_telltale_word_holds_requirements():
    assert fired("## Report a problem\nThe form must be fast.") == ["speed-without-number"]


def test_repeats_are_one_observation_that_names_them():
    [finding] = review("Drafts are purged periodically.\n\nWe reply promptly.\n\nCarts empty after a while.")
    assert len(finding.quotes) == 2
    assert "“promptly” and “after a while”" in finding.text


@pytest.mark.parametrize(
    "spec",
    [
        "Die Gebühr für eine verspätete Rückgabe ist TBD. Wer ein Gerät ausleiht, bekommt eine Nachricht um 18:00 Uhr.",
        "逾期费用为 TBD。用户可以在线预约设备。",
    ],
)
def test_another_language_gets_the_neutral_rules_and_a_warning(spec):
    assert fired(spec) == ["placeholder"]
    assert all("English" in run_checklist(spec, role).note for role in ROLES)


def test_english_gets_no_warning():
    assert [name for name, spec in SPECS.items() if run_checklist(spec, "pm").note] == []


PIECES = [*(rule.fires_on for rule in RULES), *"\n|#>-*`{}():%$0", "\n\n", "\r", " ", "\t", "1. ", "{thing}", "9" * 400]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=14).map("".join))
def test_any_text_is_reviewed_with_exact_quotes(spec):
    for finding in review(spec):
        assert finding.quotes
        assert all(quote.strip() and quote in spec for quote in finding.quotes)
