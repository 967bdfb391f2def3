from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from debate.core.diffs import word_diff
from debate.core.observations import Decision, Observation
from debate.core.placing import Proposal, own_wording, place
from debate.core.revision import Revision, apply_edits


def decided(kind="accept", text="Use 9 tries.", quotes=(), name="QA-1"):
    decision = Decision(kind=kind, text=text, at=datetime.now(UTC))
    who = {"agent_id": "qa", "agent_name": "QA", "role": "qa", "color": "#f00"}
    return Observation(id=name, tag="T", title="T", quotes=quotes, decisions=(decision,), **who)


def edits_for(spec, *changes):
    proposals = [Proposal(observations=["QA-1"], action=a, passage=p, text=t) for a, p, t in changes]
    return place(spec, proposals, [decided()], [], "r")


def revised(spec, *changes):
    return apply_edits(spec, [edit for edit in edits_for(spec, *changes) if edit.applies])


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
        revision = revision.changed(edit.id, random.random() < 0.3, None)
    applied = [edit for edit in revision.edits if edit.applies]
    removed = [at for edit in applied for at in range(edit.start, edit.end)]
    assert len(removed) == len(set(removed))
    fenced = apply_edits(spec, [edit.but(after=f"<{edit.after}>") for edit in applied])
    outside = "".join(part.rpartition(">")[2] for part in fenced.split("<"))
    assert outside == "".join(character for at, character in enumerate(spec) if at not in removed)
    assert fenced.replace("<", "").replace(">", "") == apply_edits(spec, applied)
    for edit in revision.edits:
        revision = revision.changed(edit.id, True, None)
    assert apply_edits(spec, [edit for edit in revision.edits if edit.applies]) == spec


def test_an_edit_that_cannot_be_placed_says_why():
    edits = edits_for(
        "Red door. Red key. Blue lamp.",
        ("replace", "Green", "x"),
        ("replace", "Red", "x"),
        ("replace", "Blue lamp", "x"),
        ("replace", "key. Blue", "x"),
    )
    assert [edit.problem for edit in edits] == [
        "Its passage is not in the spec.",
        "Its passage occurs more than once in the spec.",
        "",
        "It changes the same passage as the edit for QA-1.",
    ]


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
    observation = decided(kind, text, (spec,))
    assert apply_edits(spec, place(spec, [own_wording(observation)], [observation], [], "r")) == expected


@given(st.text("ab 1漢\n.", max_size=30), st.text("ab 1漢\n.", max_size=30))
def test_a_diff_holds_both_texts(before, after):
    changes = word_diff(before, after)
    assert "".join(text for kind, text in changes if kind != "added") == before
    assert "".join(text for kind, text in changes if kind != "removed") == after


def test_a_diff_goes_word_by_word_in_any_script():
    assert word_diff("Wait 3 days.", "Wait 35 days.")[1:3] == [("removed", " 3"), ("added", " 35")]
    assert word_diff("三天内退货", "五天内退货") == [("removed", "三"), ("added", "五"), ("same", "天内退货")]
