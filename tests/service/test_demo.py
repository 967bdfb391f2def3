"""The recorded demo, on a host that has a key."""

import random
import time

import pytest

from debate.backends import demo
from debate.backends.demo_finish import NOT_REWRITTEN
from debate.core import progress
from debate.core.situations import situations
from debate.core.sources import SOURCES
from debate.core.standing import standing
from debate.editing.by_hand import sentence_of
from debate.errors import Refused
from debate.exports.clean_copy import for_engineers
from debate.exports.csv import observation_rows
from debate.exports.hand_off import decisions_page
from debate.exports.tickets import tickets_csv
from debate.jobs import results
from debate.service import decide, examples, finish, hand_off, read, run, update
from debate.ui.round.operations import next_request
from tests.support import files


@pytest.fixture
def first(viewer, model, monkeypatch):
    monkeypatch.setattr(demo, "CHARACTERS_A_SECOND", 10**9)
    yield read.finished(viewer, run.start(viewer, examples.demo_request()))
    assert model.requests == []


def go_on(viewer, round_):
    update.update_spec(viewer, round_.id)
    updated = read.open_round(viewer, round_.id)
    return updated, read.finished(viewer, run.start(viewer, next_request(updated, "demo")))


def test_it_plays_as_it_was_recorded_and_every_export_says_so(viewer, first):
    recording, _ = examples.demo()
    assert [point.but(source="") for point in first.observations] == [
        point.but(source="") for point in recording.observations
    ]
    assert (first.status, first.verdict, first.cost_usd) == ("complete", recording.verdict, 0)
    headings, *rows = observation_rows([first])
    assert {row[headings.index("source")] for row in rows} == {SOURCES["demo"].label}
    texts = [results.as_markdown(first), decisions_page(first)]
    texts += [text for _, _, text in files.comments(hand_off.word_file(viewer, first.id).data)]
    assert len(texts) > 20 and all(SOURCES["demo"].label in text for text in texts)
    with pytest.raises(Refused, match="needs a live AI model"):
        decide.reply(viewer, first.id, "PM-1", "Why?")
    assert read.earlier_draft(viewer, first.spec) is None


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_choices_is_written_and_only_those_are_fixed(viewer, first, seed):
    chance, round_, fixed, recorded = random.Random(seed), first, set(), examples.demo()[1]
    for _ in range(2):
        chosen = {}
        for point in (point for point in round_.observations if point.status == "open" and point.rules):
            if (roll := chance.random()) < 0.5:
                chosen[point.id] = chance.choice(point.rules).text
                decide.decide(viewer, round_.id, point.id, "accept", chosen[point.id])
            elif roll < 0.65:
                decide.decide(viewer, round_.id, point.id, chance.choice(["dismiss", "ask"]))
        for conflict in read.open_round(viewer, round_.id).conflicts:
            decide.decide(viewer, round_.id, conflict.between[-1], "open")
            chosen.pop(conflict.between[-1], None)
        updated, round_ = go_on(viewer, round_)
        assert [edit.problem for edit in updated.edits if edit.problem] == []
        assert {name for edit in updated.applied_edits for name in edit.observations} == set(chosen)
        assert all(edit["text"] in round_.spec for choice in chosen.items() for edit in recorded[choice])
        fixed |= set(chosen)
        assert {point.id for point in round_.observations if point.status == "fixed"} == fixed
        assert standing(round_).counts.startswith(f"{len(chosen)} fixed, 0 new") and not round_.unranked
        assert round_.title.startswith("Recorded demo") and first.verdict.decision != round_.verdict.decision


def test_what_she_wrote_or_switched_off_is_never_called_fixed(viewer, first):
    own, reworded, off, kept = [point.id for point in progress.ranked(progress.current(first)) if point.rules][:4]
    decide.decide(viewer, first.id, own, "answer", "Ask the duty manager.")
    for name in (reworded, off, kept):
        decide.decide(viewer, first.id, name, "accept")
    update.update_spec(viewer, first.id)
    edits = {edit.observations[0]: edit.id for edit in read.open_round(viewer, first.id).edits}
    update.change_edit(viewer, first.id, edits[reworded], wording="Bananas.")
    update.change_edit(viewer, first.id, edits[off], rejected=True)
    _, second = go_on(viewer, first)
    assert "Ask the duty manager." in second.spec
    assert [point.id for point in second.observations if point.status == "fixed"] == [kept]


def test_she_rewords_the_whole_sentence_of_which_a_reviewer_quoted_a_part(viewer, first):
    sentences = {point.id: sentence_of(first.spec, point) for point in first.observations if point.quotes}
    point = next(point for point in first.observations if point.quotes and sentences[point.id] != point.quotes[0])
    decide.decide(viewer, first.id, point.id, "answer", "Nobody minds.", rewords=True)
    update.update_spec(viewer, first.id)
    assert read.open_round(viewer, first.id).current_text == first.spec.replace(sentences[point.id], "Nobody minds.")


def after(viewer, round_, name):
    finish.start(viewer, round_.id, name)
    deadline = time.monotonic() + 60
    while (now := read.open_round(viewer, round_.id)).requests[name].status == "running":
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert now.copy_is_current and all(turn.done for turn in now.asides)
    return now


def handed_off(round_):
    tests = [one.sentence for one in situations(round_)]
    return "\n".join([for_engineers(round_), *tests, tickets_csv("Linear", round_).decode()])


def test_finish_alone_ends_with_every_test_answered_and_no_doubts(viewer, first):
    assert sum(point.whose == "hers" and point.status == "open" for point in first.observations) == 9
    done = after(viewer, first, "finish")
    assert done.clean_copy.doubts == () and NOT_REWRITTEN not in done.clean_copy.text
    assert [one.state for one in situations(done)] == ["answered"] * 24
    assert [one.point.whose for one in situations(done) if one.point].count("hers") == 2
    assert all(story.size for story in done.drive.stories) and not any(edit.problem for edit in done.edits)
    assert all(f"{{{name}}}" in done.clean_copy.text for name in done.decisions_in_force)
    assert all(SOURCES["demo"].label in text for text in (for_engineers(done), tickets_csv("Linear", done).decode()))


# Words that may be handed off only if one of these rules of the point is in force.
TELLING = {
    "1 hour after": ("PM-1", 1),
    "2 hours after": ("PM-1", 2),
    "ahead of other members": ("PM-2", 1, 3),
    "Premium member is first": ("PM-2", 1, 3),
    "Premium member is last": ("PM-2", 2),
    "at most 10 minutes": ("PM-3", 2),
    "are released": ("PM-4", 1),
    "nothing more": ("PM-6", 1),
    "$5": ("PM-6", 2),
    "without a refund": ("PM-9", 1),
    "one place in ten": ("PM-10", 1),
    "no claim link": ("QA-1", 2),
    "offer status": ("QA-2", 1),
    "another card": ("QA-4", 1),
    "holds no offer": ("QA-6", 1),
    "needs no sign-in": ("ENGINEER-2", 1),
}


@pytest.mark.parametrize("seed", range(4))
def test_no_rejected_rule_is_handed_off_before_or_after_she_changes_her_mind(viewer, first, seed):
    chance, round_ = random.Random(seed), first
    for _ in range(2):
        for point in (point for point in round_.observations if point.rules and not (point.closed or point.between)):
            if (roll := chance.random()) < 0.4:
                decide.decide(viewer, first.id, point.id, "accept", chance.choice(point.rules).text)
            elif roll < 0.5:
                decide.decide(viewer, first.id, point.id, "dismiss")
        for conflict in read.open_round(viewer, first.id).conflicts:
            decide.decide(viewer, first.id, conflict.id, "accept", chance.choice(conflict.rules).text)
        round_ = after(viewer, first, "finish")
        text, in_force = handed_off(round_), set(round_.decisions_in_force.values())
        assert NOT_REWRITTEN not in text and "outdated" not in {one.state for one in situations(round_)}
        for said, (name, *numbers) in TELLING.items():
            assert (said in text) == any(first.observation(name).rules[at - 1].text in in_force for at in numbers), said
        offered = [rule.text for point in round_.observations for rule in point.rules]
        rejected = [rule for rule in offered if not any(rule in taken for taken in in_force)]
        assert [rule for rule in rejected if f"] {rule}" in text or f"** {rule.rstrip('.')}.\n" in text] == []


def test_a_changed_assumption_reaches_the_copy_the_tests_and_the_tickets(viewer, first):
    before = after(viewer, first, "finish")
    decide.decide(viewer, first.id, "PM-1", "accept", "An offer expires 45 minutes after the text is sent")
    now = after(viewer, first, "hand-off")
    assert "1 hour" not in handed_off(now) and "expires 45 minutes" in tickets_csv("Linear", now).decode()
    old, new = (set(round_.clean_copy.text.split("\n")) for round_ in (before, now))
    assert [("45 minutes" in line) for line in new - old] == [True] and now.clean_copy.doubts == ()


@pytest.mark.parametrize("in_an_earlier_round", [False, True])
def test_what_she_typed_is_handed_off_as_she_typed_it(viewer, first, in_an_earlier_round):
    round_ = after(viewer, first, "finish")
    update.type_in(viewer, first.id, round_.current_text, round_.current_text.replace("card $8", "card $12"))
    if in_an_earlier_round:
        _, round_ = go_on(viewer, round_)
    text = handed_off(after(viewer, round_, "hand-off"))
    assert NOT_REWRITTEN in text and "card $12" in text and "charged $8" not in text
