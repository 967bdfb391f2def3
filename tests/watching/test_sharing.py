from dataclasses import replace

import pytest

from debate.core.errors import NotFound, Refused
from debate.core.transcript import fold
from debate.service import deciding, deleting, reading, revising, running, sharing
from tests import samples
from tests.conftest import on_both_databases, play
from tests.model import Say


def test_a_link_opens_its_own_round_until_it_is_revoked_or_the_round_is_deleted(viewer):
    first, second = play(viewer), play(viewer)
    guest = replace(viewer, owner="ben")
    assert sharing.count_links(viewer, first.id) == 0
    tokens = [sharing.create_link(viewer, each.id) for each in (first, first, second)]
    assert len(set(tokens)) == 3 and fold(sharing.shared_log(guest, tokens[0])) == first
    with pytest.raises(NotFound):
        reading.open_round(replace(guest, share=tokens[0]), second.id)
    sharing.revoke_links(viewer, first.id)
    assert fold(sharing.shared_log(guest, tokens[2])) == second
    deleting.delete_round(viewer, second.id)
    for token in (*tokens, "", first.id, "\x00\ud800"):
        for holder in (guest, viewer):
            with pytest.raises(NotFound, match="does not work"):
                sharing.shared_log(holder, token)


def test_a_link_lets_its_holder_change_nothing_and_hides_what_is_unsent(viewer):
    round_ = play(viewer, files={"original": b"Her file"})
    deciding.mark(viewer, round_.id, "next draft", {"base": "", "text": "Secret plans"})
    before = reading.entries_since(viewer, round_.id, 0)
    guest = replace(viewer, owner="ben", share=sharing.create_link(viewer, round_.id))
    for act, *arguments in [
        (deciding.decide, "PM-1", "dismiss"),
        (deciding.reply, "PM-1", "No"),
        (deciding.mark, "weights", 1),
        (running.steer, "Be kind"),
        (running.stop,),
        (running.resume,),
        (revising.update_spec,),
        (deleting.delete_round,),
        (reading.files,),
        (sharing.create_link,),
        (sharing.revoke_links,),
    ]:
        with pytest.raises(NotFound):
            act(guest, round_.id, *arguments)
    assert reading.entries_since(viewer, round_.id, 0) == before
    assert "Secret plans" in repr(before) and "Secret plans" not in repr(sharing.shared_log(guest, guest.share))


@on_both_databases
def test_a_branch_is_hers_to_go_on_from_and_leaves_the_original_alone(viewer, model):
    round_ = play(viewer, files={"original": b"Her file"})
    deciding.decide(viewer, round_.id, "PM-2", "dismiss", "Later")
    deciding.mark(viewer, round_.id, "next draft", {"base": "", "text": "Secret plans"})
    round_ = reading.open_round(viewer, round_.id)
    token, guest = sharing.create_link(viewer, round_.id), replace(viewer, owner="ben")
    copy = reading.open_round(guest, sharing.branch(guest, token))
    assert sharing.branch(guest, token) == copy.id and [each.id for each in reading.history(guest)] == [copy.id]
    assert (copy.observations, copy.marks, copy.cost_usd) == (round_.observations, {}, 0)
    assert reading.files(guest, copy.id) == {} and len(model.requests) == 3
    deciding.decide(guest, copy.id, "PM-1", "accept")
    later = play(guest, after=copy.id)
    assert (later.number, later.observation("PM-2").status) == (2, "dismissed")
    assert reading.open_round(viewer, round_.id) == round_ and len(reading.history(viewer)) == 1


def test_a_running_round_cannot_be_branched(viewer, model):
    model.answer(samples.PM, Say(samples.PM_REPLY, hold_at=0))
    token = sharing.create_link(viewer, running.start(viewer, running.Request(samples.SPEC)))
    with pytest.raises(Refused, match="still speaking"):
        sharing.branch(replace(viewer, owner="ben"), token)


def test_a_link_does_not_give_away_what_she_cut_from_an_earlier_draft(viewer):
    second = play(viewer, after=play(viewer, samples.SPEC + "\nWe will close the Elm branch.\n").id)
    assert "Elm branch" in second.changes
    assert "Elm branch" not in repr(sharing.shared_log(viewer, sharing.create_link(viewer, second.id)))
