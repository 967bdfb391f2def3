from debate import get_agent
from debate.ui.round.map import columns_of, map_html, sources, state_of
from tests.support import samples
from tests.support.jobs.panel import contest, panel
from tests.support.model import Say
from tests.support.rounds import play


def test_parallel_turns_share_a_column_and_merge_into_the_turn_that_read_them(viewer, model):
    contest(model)
    round_ = panel(viewer)
    openings, (chair,), rebuttals, (again,) = columns_of(round_)
    assert [sources(round_, opening) for opening in openings] == [[], [], []]
    assert sources(round_, chair) == openings
    assert [sources(round_, rebuttal) for rebuttal in rebuttals] == [[chair]] * 3
    assert sources(round_, again) == [chair, *rebuttals]


def test_a_failed_turn_is_told_in_words_and_a_name_stays_text(visit, model):
    model.answer(samples.QA, Say(samples.QA_REPLY, stop_reason="refusal"))
    round_ = play(visit(chair=False), agents=(get_agent("pm").but(name='"><img src=x> A'), get_agent("qa")))
    drawn = map_html(round_, columns_of(round_))
    assert "QA Engineer: failed. Read &#34;&gt;&lt;img src=x&gt; A." in drawn and "<img" not in drawn


def test_a_turn_that_waits_to_try_again_is_not_shown_as_thinking(viewer):
    round_ = play(viewer)
    turn = round_.turns[0].but(status="speaking", text="")
    assert [state_of(round_.but(delays={turn.key: why}), turn) for why in ("Busy", "")] == ["waiting", "thinking"]
