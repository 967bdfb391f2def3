"""Documents that a spec must agree with."""

from dataclasses import replace

import pytest
from sqlalchemy import update

from debate.core.related import MOST_WORDS, Citation
from debate.core.situations import situations
from debate.errors import NotFound
from debate.exports.csv import observation_rows
from debate.exports.hand_off import decisions_page
from debate.exports.json import round_json
from debate.jobs import results
from debate.jobs.request import Request
from debate.service import chatbot, decide, delete, read, related, run, share
from debate.store import schema, specs
from tests.support import finishing, samples
from tests.support.asking import CLASH, INVENTED, NAME, POLICY, RULE, UNQUOTED, WINDOW
from tests.support.databases import dump, on_both_databases, on_disk
from tests.support.model import Say
from tests.support.rounds import play
from tests.support.samples import CHAIR, PM, SPEC
from tests.support.waiting import until

CITED = (Citation(document=NAME, quote=RULE),)


@pytest.fixture
def policy(viewer, model):
    model.answer(PM, CLASH)
    return (related.keep(viewer, NAME, POLICY),)


def test_reviewers_chair_and_tester_get_documents_before_the_spec_and_cached(viewer, model, policy):
    finishing.script(model)
    finishing.run_step(viewer, play(viewer, related=policy), "test drive")
    assert model.asked(CHAIR) and model.asked(finishing.TESTS)
    for seen in model.requests:
        assert POLICY in seen.blocks[0]["text"] and UNQUOTED not in seen.task
        assert ("cache_control" in seen.blocks[0]) == ("cache_control" in seen.blocks[1])
    assert all("cache_control" in seen.blocks[0] for seen in (*model.asked(PM), *model.asked(finishing.TESTS)))


def test_her_own_chatbot_gets_each_document_once(viewer, policy):
    assert chatbot.review_prompt(viewer, play(viewer, related=policy, stand_in="chatbot")).count(POLICY) == 1


@pytest.mark.parametrize("name", [NAME, "Background"])
def test_a_quote_is_kept_under_its_documents_name_and_an_invented_one_is_not(viewer, policy, name):
    round_ = play(viewer, related=policy) if name == NAME else play(viewer, background=POLICY)
    point = next(one for one in round_json(round_)["observations"] if one["id"] == "PM-1")
    assert (point["cited"], point["quotes_not_found"]) == ([{"document": name, "quote": RULE}], 1)
    assert f"{WINDOW}\n\n{name}: {RULE}" in [cell for row in observation_rows([round_]) for cell in row]


def test_a_document_that_does_not_fit_is_left_out_whole_and_named(viewer, model, policy):
    long = related.keep(viewer, "Handbook", "ox " * MOST_WORDS)
    round_ = play(viewer, related=(*policy, long))
    assert "30,000 words in all: Handbook." in results.as_text(round_)
    assert all(POLICY in seen.text and "ox ox" not in seen.text for seen in model.requests)


def test_a_deleted_document_reaches_no_later_turn_and_leaves_no_copy(viewer, model, policy, database_url):
    held = model.answer(PM, Say(CLASH, hold_at=20))
    round_id = run.start(viewer, Request(SPEC, related=policy))
    until(lambda: model.requests)
    related.forget(viewer, *policy)
    held.release.set()
    assert read.finished(viewer, round_id).status == "complete"
    assert not play(viewer, after=round_id).related
    assert not any(UNQUOTED in seen.text for seen in model.requests[1:])
    assert UNQUOTED.encode() not in on_disk(database_url)


def test_a_stopped_turn_keeps_its_quote_from_a_document(viewer, model, policy):
    model.answer(PM, Say(f"{CLASH}\nMore", hold_at=len(CLASH) + 1))
    round_id = run.start(viewer, Request(SPEC, related=policy))
    until(lambda: any(turn.text.endswith(f"{NAME}\n\n") for turn in read.open_round(viewer, round_id).turns))
    run.stop(viewer, round_id)
    assert read.finished(viewer, round_id).observation("PM-1").cited == CITED


@pytest.mark.parametrize("job", ["review", "panel"])
def test_the_chair_sets_aside_what_a_document_settles(viewer, model, policy, job):
    def chair(seen):
        said = samples.chair(seen) | {"disagreements": [], "settled": [], "answer": "", "ask_author": None}
        return said | {"set_aside": [{"id": "QA-1", "kind": "answered", "quote": RULE, "reason": ""}]}

    model.answer(CHAIR, chair)
    assert f"answered in {NAME}" in play(viewer, related=policy, job=job).observation("QA-1").closed_reason


def test_a_document_answers_a_test_and_is_quoted_on_a_testers_point(viewer, model, policy):
    finishing.script(model)
    tests = [
        finishing.tried("a book", "it is reserved", "it is held", RULE),
        finishing.tried("a book", "four days pass", "It stays.", RULE, WINDOW, result="conflict"),
        finishing.tried("a locker", "it is Monday", "It is green.", RULE, INVENTED),
    ]
    model.answer(f"{finishing.TESTS} S1", {"tests": tests})
    round_ = finishing.run_step(viewer, play(viewer, related=policy), "test drive")
    answered, clash, guess = (one for one in situations(round_) if one.test.story == "S1")
    assert (answered.state, answered.test.cited, answered.point) == ("answered", CITED, None)
    assert (clash.state, clash.point.cited, clash.point.quotes_not_found) == ("open", CITED, 0)
    assert (guess.state, guess.point.quotes_not_found) == ("open", 1)


def test_the_page_of_decisions_lists_what_changes_elsewhere(viewer, policy):
    round_ = play(viewer, related=policy)
    decide.decide(viewer, round_.id, "PM-1", "accept")
    assert "What changes elsewhere" not in decisions_page(read.open_round(viewer, round_.id))
    decide.decide(viewer, round_.id, "PM-1", "accept", "Lockers hold a book for 3 days only.")
    page = decisions_page(read.open_round(viewer, round_.id))
    assert f"## What changes elsewhere\n\n- {NAME}\n  - “{RULE}” The spec now says: Lockers hold" in page


def test_a_link_shows_only_quoted_passages_and_a_branch_keeps_no_references(viewer, model, policy):
    token, bob = share.publish(viewer, play(viewer, related=policy).id, True), replace(viewer, owner="bob")
    shown = repr([share.shared_log(bob, token), share.hand_off(bob, token)])
    assert RULE in shown and UNQUOTED not in shown
    related.keep(bob, NAME, "Bob has a policy of the same name.")
    copy = read.open_round(bob, share.branch(bob, token))
    assert (copy.related, copy.observation("PM-1").cited) == ((), CITED)
    model.requests.clear()
    assert play(bob, after=copy.id).status == "complete"
    assert not any(UNQUOTED in seen.text or "Bob has" in seen.text for seen in model.requests)


def test_a_stranger_cannot_attach_her_document(viewer, policy):
    assert not play(replace(viewer, owner="bob"), related=policy).related


@on_both_databases
def test_documents_go_with_everything_and_one_made_from_a_spec_goes_with_that_spec(viewer, policy):
    round_ = play(viewer)
    made = related.keep_spec(viewer, round_.id)
    delete.delete_spec(viewer, round_.id)
    with pytest.raises(NotFound):
        related.text_of(viewer, made)
    related.keep(replace(viewer, owner="bob"), NAME, "His own.")
    delete.delete_everything(viewer)
    assert [row.owner for row in dump(viewer)["documents"]] == ["bob"]


@on_both_databases
def test_only_a_document_that_is_not_in_use_expires(viewer, visit, policy):
    related.keep(viewer, "Old", "Nobody reads this.")
    with viewer.app.database.writing() as connection:
        connection.execute(update(schema.documents).values(touched=0))
    play(viewer, related=policy)
    assert [one.name for one in related.kept(visit(retention_days=30))] == [NAME]


@on_both_databases
def test_joining_histories_keeps_every_document_and_each_spec_its_own(viewer, model, policy):
    round_, other = play(viewer, related=policy), replace(viewer, owner="bob")
    related.keep(other, NAME, "Another policy.")
    with viewer.app.database.writing() as connection:
        specs.hand_over(connection, viewer.owner, other.owner)
    assert {related.text_of(other, one.id) for one in related.kept(other)} == {POLICY, "Another policy."}
    model.requests.clear()
    play(other, after=round_.id)
    assert POLICY in model.requests[0].text and "Another policy." not in model.requests[0].text


def test_a_document_replaces_one_of_its_name_and_is_never_taken_for_the_background(viewer, model):
    first, second = (related.keep(viewer, "Background", text) for text in ("An old text.", POLICY))
    play(viewer, related=(first,), background="Twelve branches.")
    assert first == second and POLICY in model.requests[0].text
