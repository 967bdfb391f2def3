from hypothesis import given
from hypothesis import strategies as st

from debate.text.diff import changed_lines, word_diff


def test_changed_lines_are_named_and_spacing_is_no_change():
    assert changed_lines("- a\n- b\n- c", "- a\n\n- x\n- c\n") == "Removed: - b\nAdded: - x"
    assert changed_lines("a b\nc", "a\r\nb  c\n") == ""


def test_a_diff_finds_small_changes_in_long_repetitive_text():
    before = "go on " * 5000
    after = f"Do {before[:9000]}not {before[9000:]}now"
    changes = [change for change in word_diff(before, after) if change[0] != "same"]
    assert sum(len(text) for _, text in changes) < 40


@given(st.text("ab 1漢\n.", max_size=30), st.text("ab 1漢\n.", max_size=30))
def test_a_diff_holds_both_texts(before, after):
    changes = word_diff(before, after)
    assert "".join(text for kind, text in changes if kind != "added") == before
    assert "".join(text for kind, text in changes if kind != "removed") == after


def test_a_diff_goes_word_by_word_in_any_script():
    assert word_diff("Wait 3 days.", "Wait 35 days.")[1:3] == [("removed", " 3"), ("added", " 35")]
    assert word_diff("三天内退货", "五天内退货") == [("removed", "三"), ("added", "五"), ("same", "天内退货")]
