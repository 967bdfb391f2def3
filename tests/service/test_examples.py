import re

import pytest

from debate.core.events import TextAdded, TurnEnded
from debate.core.fold import fold
from debate.errors import NotFound, Refused
from debate.jobs import all_jobs
from debate.service import examples
from debate.ui.round.playback import Playback
from scripts.record_example import record
from tests.support.rounds import play


@pytest.mark.parametrize("job", all_jobs())
def test_each_job_has_a_complete_example_with_real_quotes_and_no_model_or_cost(job):
    log = examples.log_of(job)
    round_ = fold(log)
    assert (round_.format, round_.status) == (job, "complete") and all(turn.done for turn in round_.turns)
    assert round_.observations or round_.verdict
    assert all_jobs()[job].reviews or all_jobs()[job].result(round_)
    for point in round_.observations:
        assert all(quote in round_.spec for quote in point.quotes) and not point.quotes_not_found
    assert (round_.usage.total, round_.cost_usd) == (0, 0) and not re.search("claude-|sonnet|haiku", repr(log))
    assert 5 < Playback(log).seconds < 60
    streamed = {}
    for _, _, event in log:
        if isinstance(event, TextAdded):
            streamed[event.key] = streamed.get(event.key, "") + event.text
        elif isinstance(event, TurnEnded):
            assert streamed.pop(event.key) == event.text


def test_only_a_shipped_example_opens():
    with pytest.raises(NotFound):
        examples.log_of("../examples/review")


def test_the_checklist_finds_something_in_each_example_spec(offline):
    assert len(examples.specs()) >= 2
    assert all(play(offline, spec).observations for spec in examples.specs().values())


def test_recording_keeps_what_was_said_and_drops_who_was_paid(viewer, offline, tmp_path):
    round_ = play(viewer)
    text = record(viewer, round_.id, tmp_path).read_text("utf-8")
    assert all(point.title in text for point in round_.observations)
    assert not any(word in text for word in (round_.turns[0].model, "cost_usd", "usage", round_.id))
    with pytest.raises(Refused, match="a model wrote"):
        record(offline, play(offline).id, tmp_path)
