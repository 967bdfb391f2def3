"""The recorded demo, on a host that has a key."""

import random

import pytest

from debate.backends import demo
from debate.core import progress
from debate.core.sources import SOURCES
from debate.core.standing import standing
from debate.editing.by_hand import sentence_of
from debate.errors import Refused
from debate.exports import report
from debate.exports.csv import observation_rows
from debate.exports.tickets import tickets_csv
from debate.jobs import results
from debate.service import decide, examples, hand_off, read, run, update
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
    texts = [results.as_markdown(first), report.decision_log(first)]
    texts += [tickets_csv("Linear", first.observations[:1], "").decode()]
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
