from dataclasses import replace

import pytest

from debate.errors import NotFound
from debate.exports.hand_off import for_a_coding_agent
from debate.service import decide, read, share, update
from tests.support.finishing import FEE_RULE, run_step
from tests.support.rounds import play

REASON, LATER = "Nobody reads those reports.", "only on Sundays"


@pytest.fixture
def handed_off(viewer, reviewed):
    decide.decide(viewer, reviewed.id, "PM-2", "dismiss", REASON)
    return run_step(viewer, reviewed)


@pytest.fixture
def bob(viewer):
    return replace(viewer, owner="bob")


def test_a_new_link_gives_the_documents_and_nothing_of_the_debate(viewer, bob, handed_off):
    token = share.publish(viewer, handed_off.id)
    opened = share.hand_off(bob, token)
    document = for_a_coding_agent(opened.round)
    assert not opened.with_debate and FEE_RULE in document
    assert REASON not in document and handed_off.observation("PM-2").title not in document
    for use in (share.shared_log, share.branch):
        with pytest.raises(NotFound):
            use(bob, token)
    with pytest.raises(NotFound):
        read.open_round(replace(bob, share=token), handed_off.id)


def test_she_can_tick_the_debate_on_and_off(viewer, bob, handed_off):
    token = share.publish(viewer, handed_off.id)
    share.show_debate(viewer, handed_off.id, True)
    assert share.hand_off(bob, token).with_debate and REASON in repr(share.shared_log(bob, token))
    assert read.open_round(bob, share.branch(bob, token)).clean_copy == handed_off.clean_copy
    share.show_debate(viewer, handed_off.id, False)
    with pytest.raises(NotFound):
        share.shared_log(bob, token)


def test_a_later_draft_is_private_until_she_updates_the_link(viewer, bob, handed_off):
    token, text = share.publish(viewer, handed_off.id), handed_off.current_text
    update.type_in(viewer, handed_off.id, text, text.replace("at any hour", LATER))
    later = play(viewer, text.replace("at any hour", LATER), after=handed_off.id)
    share.show_debate(viewer, later.id, True)
    assert share.hand_off(bob, token).round.current_text == text
    assert "Sundays" not in repr(share.shared_log(bob, token))
    assert read.open_round(bob, share.branch(bob, token)).current_text == text
    assert share.publish(viewer, later.id) == token
    assert LATER in share.hand_off(bob, token).round.current_text
