"""A stop or a crash in the moment after a turn has ended."""

import pytest

from debate.engine.floor import Floor
from debate.service import decide, read, run
from tests.support import finishing
from tests.support.rounds import play
from tests.support.waiting import until


@pytest.mark.parametrize("ended", ["revise/", "drive/plan", "drive/S", "copy/1", "copy/check", "drive/again"])
def test_a_turn_that_has_just_ended_is_not_paid_for_again(viewer, model, monkeypatch, ended):
    finishing.script(model)
    round_, write = play(viewer), Floor.write
    decide.decide(viewer, round_.id, "PM-1", "accept")

    async def write_then_stop(floor, act):
        result = await write(floor, act)
        if any(turn.done and turn.key.startswith(ended) for turn in floor.round.asides):
            run.stop(viewer, round_.id)
        return result

    with monkeypatch.context() as patched:
        patched.setattr(Floor, "write", write_then_stop)
        model.answer(finishing.WRITER, lambda seen: after_the_edits(viewer, round_, seen))
        stopped = finishing.run_step(viewer, round_)
    assert stopped.requests["finish"].status == "stopped"
    finished = finishing.run_step(viewer, round_)
    replies = [turn.text for turn in finished.asides if turn.done]
    assert finished.copy_is_current and len(replies) == len(set(replies))
    assert [turn.agent_id for turn in finished.asides if turn.done].count("writer") == 1


def after_the_edits(viewer, round_, seen):
    """The copy's key is then that of a text which is no longer current."""
    until(lambda: not read.open_round(viewer, round_.id).unwritten)
    return finishing.reply(seen.text)
