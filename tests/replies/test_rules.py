"""Reading a point's rules, quotes and question."""

import pytest

from debate.replies.grammar import as_reply
from debate.replies.parse import read_reply
from tests.support.samples import SPEC


def finding(lines):
    (found,) = read_reply(f"[QUESTION] minor: A gap\n{lines}", SPEC, ["QUESTION"]).findings
    return found


@pytest.mark.parametrize(
    ("written", "rule", "effect"),
    [
        ("Show “Locked — call the desk”", "Show “Locked — call the desk”", ""),
        ("Staff — never readers — open it\nEffect: Safer", "Staff — never readers — open it", "Safer"),
        ("Lock it. — Safer", "Lock it.", "Safer"),
        ("Lock it. — Then log it.\nEffect: Safer", "Lock it. — Then log it.", "Safer"),
    ],
)
def test_a_dash_stays_in_a_rule_unless_it_leads_a_remark_on_a_finished_sentence(written, rule, effect):
    found = finding(f"Recommended: {written}\nOption: Leave it")
    assert [(option.text, option.consequence) for option in found.options] == [(rule, effect), ("Leave it", "")]
    assert read_reply(as_reply(found), SPEC, ["QUESTION"]).findings[0].options == found.options


def test_each_side_of_a_three_way_contradiction_is_quoted():
    quotes = ("at any hour", "has 3 days", "Staff empty uncollected lockers")
    assert finding("\n".join(f'Quote: "{quote}"' for quote in quotes)).quotes == quotes


@pytest.mark.parametrize(("role", "who_knows"), [("Author", ""), ("the author", ""), ("Security", "Security")])
def test_a_question_for_the_author_names_nobody_to_ask(role, who_knows):
    found = finding(f"Ask: {role} — How many?")
    assert (found.question, found.who_knows) == ("How many?", who_knows)
