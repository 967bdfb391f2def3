from dataclasses import replace

import pytest

from debate.core.fold import fold
from debate.errors import NotFound, Refused
from debate.jobs.request import Request
from debate.service import colleague, decide, delete, memory, read, run, share, update
from debate.service.access import SHARE
from debate.store import tokens
from tests.support import samples
from tests.support.databases import on_both_databases
from tests.support.model import Say
from tests.support.rounds import play


def test_a_link_follows_its_spec_until_it_is_revoked_or_the_spec_is_deleted(viewer):
    first, other, guest = play(viewer), play(viewer), replace(viewer, owner="ben")
    token, others = (share.create_link(viewer, round_.id) for round_ in (first, other))
    assert token != others and fold(share.shared_log(guest, token)) == first
    with pytest.raises(NotFound):
        read.open_round(replace(guest, share=token), other.id)
    second, to_ben = play(viewer, after=first.id), share.create_link(viewer, first.id, "Ben")
    assert (share.create_link(viewer, second.id), share.shared(guest, token)) == (token, (second.id, True, 0))
    links = {link.token: link for link in share.live_links(viewer, second.id)}
    assert set(links) == {token, to_ben}
    share.revoke_link(viewer, second.id, links[token].id)
    assert [link.token for link in share.live_links(viewer, first.id)] == [to_ben]
    assert share.create_link(viewer, second.id) != token and fold(share.shared_log(guest, others)) == other
    delete.delete_round(viewer, other.id)
    for dead in (token, others, "", first.id, "\x00\ud800"):
        for holder in (guest, viewer):
            with pytest.raises(NotFound, match="does not work"):
                share.shared_log(holder, dead)


def link_of_format_1(viewer, round_):
    with viewer.app.database.writing() as connection:
        tokens.add(connection, SHARE, "an old link", tokens.Grant(viewer.owner, round_.id))
    return replace(viewer, owner="ben", share="an old link")


def test_a_link_that_was_made_to_one_round_never_shows_more(viewer):
    first = play(viewer)
    guest = link_of_format_1(viewer, first)
    update.type_in(viewer, first.id, samples.SPEC, samples.SPEC + "Secret plans")
    decide.rename(viewer, first.id, "Secret name")
    second = play(viewer, samples.SPEC + "Secret plans", after=first.id)
    assert share.shared(guest, guest.share) == (first.id, False, 0)
    assert "Secret" not in repr(share.shared_log(guest, guest.share))
    with pytest.raises(NotFound):
        read.open_round(guest, second.id)
    (link,) = share.live_links(viewer, second.id)
    share.revoke_link(viewer, second.id, link.id)
    with pytest.raises(NotFound):
        read.open_round(guest, first.id)


def test_a_link_does_not_give_away_what_she_cut_from_an_earlier_draft(viewer):
    second = play(viewer, after=play(viewer, samples.SPEC + "\nWe will close the Elm branch.\n").id)
    guest = link_of_format_1(viewer, second)
    assert "Elm branch" in second.changes and "Elm branch" not in repr(share.shared_log(guest, guest.share))


def test_a_link_hides_her_notes_and_the_answers_that_she_has_not_used(viewer):
    memory.set_notes(viewer, "Secret notes")
    round_ = play(viewer)
    decide.mark(viewer, round_.id, "next background", "Secret plans")
    decide.decide(viewer, round_.id, "QA-1", "ask", who="Cy")
    colleague.answer(viewer, share.create_link(viewer, round_.id, "Cy"), "QA-1", "Secret answer", "Cy")
    token = share.create_link(viewer, round_.id)
    assert repr(read.entries_since(viewer, round_.id, 0)).count("Secret") == 2
    assert "Secret" not in repr(share.shared_log(viewer, token))
    play(viewer, after=round_.id)
    assert "Secret" not in repr(share.shared_log(viewer, token))


@on_both_databases
def test_a_branch_is_hers_to_go_on_from_and_leaves_the_original_alone(viewer, model):
    round_ = play(viewer, files={"original": b"Her file"})
    decide.decide(viewer, round_.id, "PM-2", "dismiss", "Later")
    decide.mark(viewer, round_.id, "next background", "Secret plans")
    round_ = read.open_round(viewer, round_.id)
    token, guest = share.create_link(viewer, round_.id), replace(viewer, owner="ben")
    assert share.copy_of(guest, token) is None
    copy = read.open_round(guest, share.branch(guest, token))
    assert share.copy_of(guest, token) == copy.id
    assert share.branch(guest, token) == copy.id and [summary.id for summary in read.history(guest)] == [copy.id]
    assert (copy.observations, copy.marks, copy.cost_usd) == (round_.observations, {}, 0)
    assert read.files(guest, copy.id) == {} and len(model.requests) == 4
    decide.decide(guest, copy.id, "PM-1", "accept")
    later = play(guest, after=copy.id)
    assert (later.number, later.observation("PM-2").status) == (2, "dismissed")
    assert read.open_round(viewer, round_.id) == round_ and len(read.history(viewer)) == 1
    play(viewer, after=round_.id)
    assert share.copy_of(guest, token) == later.id != share.branch(guest, token)


def test_a_running_round_cannot_be_branched(viewer, model):
    model.answer(samples.PM, Say(samples.PM_REPLY, hold_at=0))
    token = share.create_link(viewer, run.start(viewer, Request(samples.SPEC)))
    with pytest.raises(Refused, match="still speaking"):
        share.branch(replace(viewer, owner="ben"), token)
