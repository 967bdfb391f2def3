import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from debate.errors import NotFound, Refused
from debate.jobs import results
from debate.jobs.options.exports import as_zip
from debate.jobs.options.scores import CRITERIA
from debate.jobs.request import new_round_id
from debate.service import choices, decide, read, run, share
from debate.service.app import Viewer
from tests.support.jobs.options import (
    ARGUE,
    BUILD,
    BUY,
    JUDGE,
    QUESTION,
    REBUT,
    listed,
    own_option,
    scoring,
    script,
)
from tests.support.model import Say
from tests.support.rounds import play

BACKGROUND = "We have two engineers. Launch is in March."


@pytest.fixture(autouse=True)
def scripted(model):
    script(model)


def choose(viewer, background=BACKGROUND, **inputs):
    return play(viewer, background, job="options", inputs={"question": QUESTION, "options": [BUILD, BUY], **inputs})


def test_advocates_open_blind_and_the_judge_reads_both_orders(viewer, model):
    round_ = choose(viewer)
    assert (round_.status, round_.title, round_.verdict.decision) == ("complete", QUESTION, f"Best option: {BUY}")
    assert round_.verdict.trade_offs == (f"Strongest objection to “{BUY}”: The catch with {BUY} is its upkeep.",)
    assert not any("I speak for" in seen.text for seen in model.asked(ARGUE))
    assert sorted(map(listed, model.asked(JUDGE))) == [[BUILD, BUY], [BUY, BUILD]]
    for seen in model.asked(JUDGE):
        first, second = listed(seen)
        assert seen.text.index(first) < seen.text.index(second)
        assert seen.text.index(f"I speak for {first}") < seen.text.index(f"I speak for {second}")
        assert re.search(r"<quotes-that-are-not-in-the-spec-\w+>\n- The budget is unlimited", seen.task)
    assert f"| {BUY} | 9 | 7 | 9 | 6 | 7.75 | 7.75 | 7.75 | Winner |" in results.as_text(round_)


@pytest.mark.parametrize("names", [[BUILD, BUY], [BUILD, "Wait", "Email", BUY]])
def test_a_judge_that_always_prefers_the_first_option_gives_a_tie(viewer, model, names):
    model.answer(JUDGE, lambda seen: scoring([(9,) * 4, *[(3,) * 4] * (len(names) - 1)], listed(seen)))
    verdict = choose(viewer, options=names).verdict
    assert verdict.decision == f"A tie between “{BUILD}” and “{BUY}”"
    assert "opposite order" in verdict.open_decision


def test_equal_totals_are_a_tie(viewer, model):
    script(model, {BUILD: (1, 2, 3, 4), BUY: (4, 3, 2, 1)})
    assert "scored the same" in choose(viewer).verdict.open_decision


@pytest.mark.parametrize("task", [ARGUE, REBUT])
def test_a_missing_advocate_gives_no_winner_and_only_it_is_retried(viewer, model, task):
    model.answer(lambda seen: task in seen.task and own_option(seen) == BUILD, Say("{", stop_reason="refusal"))
    round_ = choose(viewer)
    assert (round_.status, round_.verdict, model.asked(JUDGE)) == ("partial", None, [])
    assert b"There is no verdict" in ZipFile(BytesIO(as_zip(round_))).read("synthesis.md")
    script(model)
    run.resume(viewer, round_.id)
    assert read.finished(viewer, round_.id).verdict.decision == f"Best option: {BUY}"
    assert len(model.requests) == 7


@pytest.mark.parametrize(
    "reply",
    ["I like buying.", scoring([(5,) * 4], [BUY]), scoring([(11,) * 4, (5,) * 4], [BUY, BUILD])],
    ids=["prose", "an option left out", "a score off the scale"],
)
def test_an_unusable_scoring_gets_one_repair_and_then_no_verdict(viewer, model, reply):
    model.answer(lambda seen: listed(seen) == [BUY, BUILD], reply)
    round_ = choose(viewer)
    assert (round_.status, round_.verdict, len(model.asked(JUDGE))) == ("partial", None, 3)


@pytest.mark.parametrize(
    ("host", "hers", "stance", "waves"),
    [(0, 3, "revises", 0), (1, 0, "revises", 0), (3, 3, "holds", 1), (3, 9, "revises", 3)],
)
def test_rebuttals_keep_to_both_limits_and_end_when_nobody_moves(visit, model, host, hers, stance, waves):
    model.answer(REBUT, {"stance": stance, "position": "Still so.", "arguments": []})
    assert choose(visit(rebuttals=host), rebuttals=hers).status == "complete"
    assert len(model.asked(REBUT)) == 2 * waves


def test_her_weights_change_the_winner_without_a_call(viewer, model):
    round_id, calls = choose(viewer).id, len(model.requests)
    choices.weigh(viewer, round_id, {"quality": 5, "speed": 0})
    assert results.headline(read.open_round(viewer, round_id)) == f"Best option with your weights: {BUILD}"
    assert len(model.requests) == calls
    for weights in (dict.fromkeys(CRITERIA, 0), {"speed": -1}, {"charm": 1}):
        with pytest.raises(Refused):
            choices.weigh(viewer, round_id, weights)
    with pytest.raises(NotFound):
        choices.weigh(Viewer(viewer.app, "stranger"), round_id, {"speed": 2})


def test_the_zip_keeps_her_decision_apart_and_shows_only_real_quotes(viewer):
    round_id = choose(viewer).id
    choices.settle(viewer, round_id, BUILD, "We want to own it")
    archive = ZipFile(BytesIO(as_zip(read.open_round(viewer, round_id))))
    papers = {name.removesuffix(".md"): archive.read(name).decode() for name in archive.namelist()}
    assert set(papers) == {"question", "agent-1", "agent-2", "rebuttal-1", "rebuttal-2", "synthesis", "decision"}
    assert f"{BUILD}\n\nWe want to own it" in papers["decision"]
    assert f"Best option: {BUY}" in papers["synthesis"] and "own it" not in papers["synthesis"]
    assert "“We have two engineers”" in papers["agent-1"] and "unlimited" not in "".join(papers.values())


def test_a_card_is_debated_and_her_decision_goes_back_to_it(viewer, model):
    review = play(viewer)
    card = review.observation("PM-1")
    script(model, {card.options[1].text: (9,) * 4})
    debate = read.finished(viewer, choices.debate_card(viewer, review.id, card.id, new_round_id()))
    review = read.open_round(viewer, review.id)
    assert review.spec in debate.spec and review.observation("PM-1").status == "open"
    assert choices.debates_on(viewer, review.id) == {card.id: debate.id}
    assert debate.verdict.decision == f"Best option: {card.options[1].text}"
    choices.settle(viewer, debate.id, card.options[1].text)
    assert read.open_round(viewer, review.id).observation("PM-1").resolution == card.options[1].text


def test_withdrawing_a_choice_reopens_its_card_unless_she_has_decided_otherwise_there(viewer):
    review = play(viewer)
    debate = read.finished(viewer, choices.debate_card(viewer, review.id, "PM-1", new_round_id()))
    choices.settle(viewer, debate.id, "Four days")
    choices.settle(viewer, debate.id, "")
    assert read.open_round(viewer, review.id).observation("PM-1").status == "open"
    assert "Your decision" not in results.as_text(read.open_round(viewer, debate.id))
    choices.settle(viewer, debate.id, "Four days")
    later = play(viewer, after=review.id)
    home, card = choices.card_of(viewer, debate.id)
    assert (home.id, card.resolution) == (later.id, "Four days")
    decide.decide(viewer, later.id, "PM-1", "dismiss")
    assert choices.card_of(viewer, debate.id)[1].status == "dismissed"
    choices.settle(viewer, debate.id, "")
    assert read.open_round(viewer, later.id).observation("PM-1").status == "dismissed"


def test_settling_a_branch_leaves_the_original_card_alone(viewer):
    review = play(viewer)
    debate = read.finished(viewer, choices.debate_card(viewer, review.id, "PM-1", new_round_id()))
    choices.settle(viewer, share.branch(viewer, share.create_link(viewer, debate.id)), "Four days")
    assert read.open_round(viewer, review.id).observation("PM-1").status == "open"


def test_a_card_is_not_debated_without_a_model_with_the_job_off_or_from_the_checklist(viewer, visit, offline):
    review = play(viewer)
    card = review.observation("PM-1")
    assert choices.can_debate(viewer, review, card)
    assert not choices.can_debate(offline, review, card)
    assert not choices.can_debate(visit(jobs_off=["options"]), review, card)
    assert not choices.can_debate(viewer, review.but(backend="checklist"), card)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"question": " "}, "Write the question"),
        ({"options": [BUY, " "]}, "two to four"),
        ({"options": list("abcde")}, "two to four"),
        ({"options": [BUY, BUY.upper()]}, "the same"),
        ({"options": "ab"}, "list of texts"),
        ({"options": [BUY, "x" * 3000]}, "Shorten"),
    ],
)
def test_bad_input_is_refused_before_anything_is_spent(viewer, model, inputs, words):
    with pytest.raises(Refused, match=words):
        choose(viewer, **inputs)
    assert model.requests == read.history(viewer) == []


def test_it_needs_a_model_but_no_background(viewer, offline):
    assert choose(viewer, "").status == "complete"
    with pytest.raises(Refused, match="needs an AI model"):
        choose(offline)


def test_four_options_and_15000_words_of_background_fit_the_default_cap(viewer):
    background = "Customers regularly request reminders before their appointments, preferably by message. " * 1500
    assert choose(viewer, background, options=[BUILD, BUY, "Wait", "Email"]).status == "complete"


def test_a_reason_stays_with_the_choice_that_it_was_given_for(viewer):
    round_id = choose(viewer).id
    choices.settle(viewer, round_id, BUILD)
    choices.settle(viewer, round_id, reason="We want to own it")
    for choice in (BUY, "", "Phone them", BUILD):
        choices.settle(viewer, round_id, choice)
        assert ("own it" in results.as_text(read.open_round(viewer, round_id))) == (choice == BUILD)
