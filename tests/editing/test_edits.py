from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate.core.edits import Revision, apply_edits
from debate.core.observations import Decision, Observation
from debate.editing.by_hand import own_wording
from debate.editing.place import HELD, Proposal, place

HEAD = "| Plan | Limit |\n|---|---|\n"
TABLE = HEAD + "| Free | small |\n| Pro | large |\n"


def decided(kind="accept", text="Use 9 tries.", quotes=(), name="QA-1"):
    decision = Decision(kind=kind, text=text, at=datetime.now(UTC))
    who = {"agent_id": "qa", "agent_name": "QA", "role": "qa", "color": "#f00"}
    return Observation(id=name, tag="T", title="T", quotes=quotes, decisions=(decision,), **who)


def edits_for(spec, *changes):
    proposals = [Proposal(observations=["QA-1"], action=a, passage=p, text=t) for a, p, t in changes]
    return place(spec, proposals, [decided()], [], "r")


def revised(spec, *changes):
    return apply_edits(spec, [edit for edit in edits_for(spec, *changes) if edit.applies])


def in_her_words(spec, quote, text, kind, asked_to_reword=True):
    point = decided(kind, text, (quote,))
    return apply_edits(spec, place(spec, [own_wording(spec, point, asked_to_reword)], [point], [], "r"))


@st.composite
def specs_with_changes(draw):
    gaps = draw(
        st.lists(st.sampled_from([" ", "  ", "\n", "\r\n", "\n\n- ", "\u00a0", " | ", ". ", "，"]), max_size=25)
    )
    pieces = [f"w{at}{gap}" for at, gap in enumerate([*gaps, "\n"])]
    spans = st.tuples(st.integers(0, len(pieces) - 1), st.integers(1, 4))
    passages = spans.map(lambda span: "".join(pieces[span[0] : span[0] + span[1]])) | st.just("absent")
    actions = st.sampled_from(["replace", "continue", "add_below"])
    return "".join(pieces), draw(st.lists(st.tuples(actions, passages, st.text("XY \n", max_size=6)), max_size=6))


@given(specs_with_changes(), st.randoms())
def test_text_outside_the_edits_is_unchanged_and_rejecting_all_gives_the_original(case, random):
    spec, changes = case
    revision = Revision(edits=tuple(edits_for(spec, *changes)))
    for edit in revision.edits:
        revision = revision.changed(edit.id, random.random() < 0.3, None, False)
    applied = [edit for edit in revision.edits if edit.applies]
    removed = [at for edit in applied for at in range(edit.start, edit.end)]
    assert len(removed) == len(set(removed))
    fenced = apply_edits(spec, [edit.but(after=f"<{edit.after}>") for edit in applied])
    outside = "".join(part.rpartition(">")[2] for part in fenced.split("<"))
    assert outside == "".join(character for at, character in enumerate(spec) if at not in removed)
    assert fenced.replace("<", "").replace(">", "") == apply_edits(spec, applied)
    for edit in revision.edits:
        revision = revision.changed(edit.id, True, None, False)
    assert apply_edits(spec, [edit for edit in revision.edits if edit.applies]) == spec


def test_an_edit_that_cannot_be_placed_says_why():
    edits = edits_for(
        "Red door. Red key. Blue lamp.",
        ("replace", "Green", "x"),
        ("replace", "Red", "x"),
        ("replace", "Blue lamp", "x"),
        ("replace", "key. Blue", "x"),
    )
    assert {edit.problem for edit in edits} == {
        "Its passage is not in the spec.",
        "Its passage occurs more than once in the spec.",
        HELD,
        "It changes the same passage as the edit for QA-1.",
    }
    assert not any(edit.applies for edit in edits)


def test_words_that_continue_a_sentence_get_a_space_and_punctuation_gets_none():
    assert revised("Red door", ("continue", "door", "and key")) == "Red door and key"
    assert revised("Red door", ("continue", "door", ". Blue key")) == "Red door. Blue key"


def test_a_number_from_nowhere_is_flagged():
    (edit,) = edits_for("Keep 1,000 rows.", ("continue", "rows.", "After 9 tries on 1000 rows, wait 30 seconds."))
    assert edit.unsourced == ("30",)


def test_an_edit_that_no_decision_asked_for_is_dropped_and_the_decision_is_accounted_for():
    stray = Proposal(observations=["PM-7"], action="replace", passage="Red", text="Blue")
    (edit,) = place("Red door.", [stray], [decided()], [], "r")
    assert (edit.observations, edit.applies) == (("QA-1",), False)


@pytest.mark.parametrize(
    ("spec", "passage", "text", "expected"),
    [
        ("- One\n- Two\n", "One", "- New", "- One\n- New\n- Two\n"),
        ("- One\r\n  wraps\r\n- Two", "One", "- New", "- One\r\n  wraps\r\n- New\r\n- Two"),
        ("One\nwraps.\n\nTwo.", "One", "New.", "One\nwraps.\n\nNew.\n\nTwo."),
        ("| a | b |\n| c | d |\n", "a | b", "| e | f |", "| a | b |\n| e | f |\n| c | d |\n"),
        ("One.\n", "", "New.", "One.\n\nNew.\n"),
    ],
)
def test_an_addition_below_keeps_the_structure_and_line_endings(spec, passage, text, expected):
    assert revised(spec, ("add_below", passage, text)) == expected


@pytest.mark.parametrize(
    ("kind", "spec", "text", "expected"),
    [
        ("accept", "It is fast.", "It opens in 2 s.", "It opens in 2 s."),
        ("answer", "It is fast.", "That means 2 s.", "It is fast. That means 2 s."),
        ("answer", "The limit is TBD.", "5 tries.", "The limit is 5 tries."),
        ("answer", "The limit is TBD.", "The limit is 5 tries.", "The limit is 5 tries."),
        ("accept", "Tries | TBD", "5", "Tries | 5"),
        ("answer", "上限很高。", "上限是五次。", "上限很高。上限是五次。"),
    ],
)
def test_without_a_model_her_own_words_go_in(kind, spec, text, expected):
    assert in_her_words(spec, spec, text, kind) == expected


@pytest.mark.parametrize(
    ("spec", "quote", "expected"),
    [
        ("It is fast and runs nightly. Go.", "It is fast", "It is fast and runs nightly. Ten files. Go."),
        ("It is big, e.g. in\nuse. Go.", "It is big", "It is big, e.g. in\nuse. Ten files. Go."),
        ("- It is big\n- Go.", "It is big", "- It is big. Ten files.\n- Go."),
        ("# Limits\n\nGo.", "Limits", "# Limits\n\nTen files.\n\nGo."),
        (
            HEAD + "| TBD: ask | Al B Wu |",
            "| TBD: ask | Al B Wu |",
            HEAD + "| TBD: ask. Ten files. | Al B Wu |",
        ),
        (HEAD + "| very big | Ann |", "| very big | Ann |", HEAD + "| very big. Ten files. | Ann |"),
    ],
)
def test_an_answer_goes_at_the_end_of_its_sentence_or_cell(spec, quote, expected):
    assert in_her_words(spec, quote, "Ten files.", "answer") == expected


@pytest.mark.parametrize(
    ("text", "asked_to_reword"), [("good point", True), ("The team agrees.", True), ("The card is retried.", False)]
)
def test_words_that_are_no_rewording_leave_her_sentence_in_place(text, asked_to_reword):
    spec = "The card is charged at once."
    assert in_her_words(spec, spec, text, "accept", asked_to_reword) == f"{spec} {text}"


@pytest.mark.parametrize(
    ("spec", "change", "expected"),
    [
        (TABLE, ("add_below", "| Plan | Limit |", "| Max | 9 |"), TABLE.replace("| Free", "| Max | 9 |\n| Free")),
        (TABLE, ("add_below", "Free", "It resets."), TABLE + "\nIt resets.\n"),
        (TABLE, ("continue", "| Free | small |", "for now"), TABLE.replace("small", "small for now")),
        (TABLE, ("continue", "small", "or\n\nless"), TABLE.replace("small", "small or less")),
        (TABLE, ("replace", "small", "CSV | PDF"), TABLE.replace("small", "CSV \\| PDF")),
        (TABLE, ("replace", "| Free | small |", ""), HEAD + "| Pro | large |\n"),
        ("- Out\n  - CSV\n- In\n", ("add_below", "Out", "- New"), "- Out\n  - CSV\n- New\n- In\n"),
        ("- Out\n  - CSV\n  - PDF", ("add_below", "CSV", "- New"), "- Out\n  - CSV\n  - New\n  - PDF"),
        ("```\nmake\n\nrun\n```\nGo.", ("add_below", "make", "New."), "```\nmake\n\nrun\n```\n\nNew.\n\nGo."),
        ("See the [guide](http://x/y) now.", ("replace", "See the guide", "Ask"), "Ask now."),
        ("See the [guide](http://x/y).", ("replace", "See the [guide", "Use a [map"), "Use a [map](http://x/y)."),
        ("See the [guide](http://x/y).", ("replace", "guide", "map"), "See the [map](http://x/y)."),
        ("See the [guide](http://x/y).", ("continue", "guide", "first"), "See the [guide](http://x/y) first."),
        ("It is *really* fast.", ("replace", "It is really", "It is"), "It is fast."),
        ("It is _really_ fast.", ("replace", "really fast", "quick"), "It is quick."),
    ],
)
def test_an_edit_keeps_tables_lists_code_and_links_whole(spec, change, expected):
    assert revised(spec, change) == expected


@pytest.mark.parametrize(
    ("spec", "change", "reason"),
    [
        ("See the [style guide](http://x/y).", ("replace", "See the style", "Ask"), "only part of a link"),
        (TABLE, ("replace", "Free | small", "Free is small"), "number of cells"),
        (TABLE, ("add_below", "Free", "| a | b | c |"), "more cells"),
    ],
)
def test_an_edit_that_would_break_them_says_so(spec, change, reason):
    assert reason in edits_for(spec, change)[0].problem


@pytest.mark.parametrize(
    ("spec", "text", "flagged"),
    [
        ("Keep it.", "For thirty days or 2,000 tries, one by one.", ("thirty", "2,000")),
        ("Keep it 30 days, for twenty-five users.", "Thirty days, 25 users, nine tries.", ()),
        ("Keep it: 1,250 or 2 million.", "One thousand two hundred and fifty, or 2,000,000, often.", ()),
        ("Keep it 20 or 5 days, one time.", "Or twenty-five, 1 time.", ("twenty-five",)),
    ],
)
def test_a_number_is_the_same_in_words_and_in_digits(spec, text, flagged):
    assert edits_for(spec, ("continue", "Keep it", text))[0].unsourced == flagged


@pytest.mark.parametrize(
    ("spec", "left"),
    [
        ("- Stay\n- Go away.\n- Too\n", "- Stay\n- Too\n"),
        ("# T\r\n\r\n1. [ ] Go away\r\n2. Too", "# T\r\n\r\n2. Too"),
        ("Stay.\n\nGo away.\n\nToo.\n", "Stay.\n\nToo.\n"),
        ("Stay.\n\n* **Go away**\n", "Stay.\n"),
        ("- Stay. Go away. Too.", "- Stay. Too."),
        ("- Go away. Too.", "- Too."),
    ],
)
def test_a_deletion_leaves_no_empty_bullet_or_spare_gap(spec, left):
    assert revised(spec, ("replace", "Go away.", "")) == left
