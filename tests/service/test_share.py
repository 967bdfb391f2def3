from dataclasses import replace

import pytest

from debate.core.fold import fold
from debate.errors import NotFound, Refused
from debate.jobs.request import Request
from debate.service import decide, delete, read, run, share, update
from tests.support import samples
from tests.support.databases import on_both_databases
from tests.support.model import Say
from tests.support.rounds import play


def test_a_link_opens_its_own_round_until_it_is_revoked_or_the_round_is_deleted(viewer):
    first, second = play(viewer), play(viewer)
    guest = replace(viewer, owner="ben")
    assert share.count_links(viewer, first.id) == 0
    tokens = [share.create_link(viewer, round_.id) for round_ in (first, first, second)]
    assert len(set(tokens)) == 3 and fold(share.shared_log(guest, tokens[0])) == first
    with pytest.raises(NotFound):
        read.open_round(replace(guest, share=tokens[0]), second.id)
    share.revoke_links(viewer, first.id)
    assert fold(share.shared_log(guest, tokens[2])) == second
    delete.delete_round(viewer, second.id)
    for token in (*tokens, "", first.id, "\x00\ud800"):
        for holder in (guest, viewer):
            with pytest.raises(NotFound, match="does not work"):
                share.shared_log(holder, token)


def test_a_link_lets_its_holder_change_nothing_and_hides_what_is_unsent(viewer):
    round_ = play(viewer, files={"original": b"Her file"})
    decide.mark(viewer, round_.id, "next draft", {"base": "", "text": "Secret plans"})
    before = read.entries_since(viewer, round_.id, 0)
    guest = replace(viewer, owner="ben", share=share.create_link(viewer, round_.id))
    for act, *arguments in [
        (decide.decide, "PM-1", "dismiss"),
        (decide.reply, "PM-1", "No"),
        (decide.mark, "weights", 1),
        (run.steer, "Be kind"),
        (run.stop,),
        (run.resume,),
        (update.update_spec,),
        (delete.delete_round,),
        (read.files,),
        (share.create_link,),
        (share.revoke_links,),
    ]:
        with pytest.raises(NotFound):
            act(guest, round_.id, *arguments)
    assert read.entries_since(viewer, round_.id, 0) == before
    assert "Secret plans" in repr(before) and "Secret plans" not in repr(share.shared_log(guest, guest.share))


@on_both_databases
def test_a_branch_is_hers_to_go_on_from_and_leaves_the_original_alone(viewer, model):
    round_ = play(viewer, files={"original": b"Her file"})
    decide.decide(viewer, round_.id, "PM-2", "dismiss", "Later")
    decide.mark(viewer, round_.id, "next draft", {"base": "", "text": "Secret plans"})
    round_ = read.open_round(viewer, round_.id)
    token, guest = share.create_link(viewer, round_.id), replace(viewer, owner="ben")
    copy = read.open_round(guest, share.branch(guest, token))
    assert share.branch(guest, token) == copy.id and [summary.id for summary in read.history(guest)] == [copy.id]
    assert (copy.observations, copy.marks, copy.cost_usd) == (round_.observations, {}, 0)
    assert read.files(guest, copy.id) == {} and len(model.requests) == 4
    decide.decide(guest, copy.id, "PM-1", "accept")
    later = play(guest, after=copy.id)
    assert (later.number, later.observation("PM-2").status) == (2, "dismissed")
    assert read.open_round(viewer, round_.id) == round_ and len(read.history(viewer)) == 1


def test_a_running_round_cannot_be_branched(viewer, model):
    model.answer(samples.PM, Say(samples.PM_REPLY, hold_at=0))
    token = share.create_link(viewer, run.start(viewer, Request(samples.SPEC)))
    with pytest.raises(Refused, match="still speaking"):
        share.branch(replace(viewer, owner="ben"), token)


def test_a_link_does_not_give_away_what_she_cut_from_an_earlier_draft(viewer):
    second = play(viewer, after=play(viewer, samples.SPEC + "\nWe will close the Elm branch.\n").id)
    assert "Elm branch" in second.changes
    assert "Elm branch" not in repr(share.shared_log(viewer, share.create_link(viewer, second.id)))
