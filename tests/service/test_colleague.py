from dataclasses import replace

import pytest
from sqlalchemy import update as sql_update

from debate.errors import NotFound, OverLimit, Refused
from debate.service import colleague, decide, delete, read, share, update
from debate.service.history import history
from debate.store.schema import links
from tests.support import samples
from tests.support.databases import on_both_databases
from tests.support.rounds import play


@pytest.fixture
def asked(viewer):
    """A round in which two points wait on Ben and one on Cy."""
    round_ = play(viewer, background="Twelve branches.")
    for name, who in (("QA-1", "Ben"), ("PM-1", " ben "), ("QA-2", "Cy")):
        decide.decide(viewer, round_.id, name, "ask", who=who)
    return round_


@on_both_databases
def test_an_answer_waits_on_her_card_until_she_uses_it(viewer, asked):
    ben, token = replace(viewer, owner="ben"), share.create_link(viewer, asked.id, "Ben")
    assert share.create_link(viewer, asked.id, "BEN") == token
    colleague.answer(ben, token, "QA-1", "Staff resend it.", "Ben  Okri")
    round_ = read.open_round(viewer, asked.id)
    point = round_.observation("QA-1")
    assert [(answer.name, answer.text) for answer in point.new_suggestions] == [("Ben Okri", "Staff resend it.")]
    assert (point.status, round_.unwritten) == ("waiting", [])
    assert [point.answered_by for point in read.history(viewer)[0].points if point.answered_by] == ["Ben Okri"]
    decide.decide(viewer, asked.id, "QA-1", "answer", "Staff resend it.", "Ben Okri")
    update.update_spec(viewer, asked.id, own_words_only=True)
    assert "Staff resend it." in read.open_round(viewer, asked.id).current_text
    assert [question.id for question in colleague.questions(ben, token)[1]] == ["PM-1"]


@pytest.mark.parametrize("kind", ["dismiss", "answer", "open"])
def test_an_answer_is_still_there_when_she_changes_her_mind_back(viewer, asked, kind):
    colleague.answer(viewer, share.create_link(viewer, asked.id, "Ben"), "QA-1", "Staff resend it.", "")
    decide.decide(viewer, asked.id, "QA-1", kind, "Staff resend it." * (kind == "answer"))
    point = decide.decide(viewer, asked.id, "QA-1", "ask", who="Ben")
    assert [answer.text for answer in point.new_suggestions] == ["Staff resend it."]


def test_a_link_opens_one_persons_questions_and_nothing_else_of_the_spec(viewer, asked):
    ben, token = replace(viewer, owner="ben"), share.create_link(viewer, asked.id, "Ben")
    name, questions, *named = colleague.questions(ben, token)
    assert named == ["Locker pickup", ""]
    assert (name, [question.id for question in questions]) == ("Ben", ["PM-1", "QA-1"])
    assert not any(words in repr(questions) for words in ("Wrong codes", "Twelve", "at any hour", "Locker pickup"))
    for other in ("QA-2", "PM-2", "PM-9"):
        with pytest.raises(NotFound, match="no longer open"):
            colleague.answer(ben, token, other, "Yes.", "Ben")


def test_a_link_and_its_answers_follow_the_spec_to_its_next_round(viewer, asked):
    token = share.create_link(viewer, asked.id, "Ben")
    colleague.answer(viewer, token, "QA-1", "Staff resend it.", "")
    second = play(viewer, samples.SPEC + "More.", after=asked.id)
    colleague.answer(viewer, token, "PM-1", "Five days.", "")
    answers = [answer for point in read.open_round(viewer, second.id).observations for answer in point.new_suggestions]
    assert [(answer.name, answer.text) for answer in answers] == [("Ben", "Five days."), ("Ben", "Staff resend it.")]


def test_answers_are_limited_in_size_and_rate(viewer, asked):
    decide.decide(viewer, asked.id, "PM-2", "ask", who="Ben")
    token = share.create_link(viewer, asked.id, "Ben")
    for text, reason in (("  ", "Write your answer"), ("x" * 2001, "2,000")):
        with pytest.raises(Refused, match=reason):
            colleague.answer(viewer, token, "QA-1", text, "Ben")
    for name, reason in (("QA-1", "10 answers already"), ("PM-1", "Wait a minute")):
        for number in range(10):
            colleague.answer(viewer, token, name, f"Answer {number}", "Ben")
        with pytest.raises(OverLimit, match=reason):
            colleague.answer(viewer, token, "QA-1" if name == "QA-1" else "PM-2", "One more", "Ben")


@pytest.mark.parametrize("end", ["revoke", "delete"])
def test_a_link_that_has_ended_takes_no_answer(viewer, asked, end):
    token = share.create_link(viewer, asked.id, "Ben")
    (link,) = share.live_links(viewer, asked.id)
    share.revoke_link(viewer, asked.id, link.id) if end == "revoke" else delete.delete_spec(viewer, asked.id)
    with pytest.raises(NotFound, match="does not work"):
        colleague.answer(viewer, token, "QA-1", "Yes.", "Ben")


def ask(viewer, round_, who):
    """As the page does it."""
    return decide.decide(viewer, round_.id, "QA-1", "ask", who=who, seen="")


def shown(viewer, token):
    return [question.id for question in colleague.questions(viewer, token).waiting]


def owed(viewer):
    return {row.point.id: row.point.who for row in history(viewer).points if row.waits}


def test_a_question_that_is_passed_on_is_owed_by_the_second_person(viewer, asked):
    ben = share.create_link(viewer, asked.id, "Ben")
    colleague.answer(viewer, ben, "QA-1", "Not me. Ask Di.", "")
    assert "QA-1" not in owed(viewer)
    point = ask(viewer, asked, "Di")
    assert [answer.text for answer in point.new_suggestions] == ["Not me. Ask Di."]
    assert (owed(viewer)["QA-1"], shown(viewer, ben)) == ("Di", ["PM-1"])
    colleague.answer(viewer, share.create_link(viewer, asked.id, "Di"), "QA-1", "Staff resend it.", "")
    assert history(viewer).specs[0].states()[0] == ("answered", "Di answered")


def test_a_discarded_answer_stays_gone_and_the_question_is_owed_again(viewer, asked):
    token = share.create_link(viewer, asked.id, "Ben")
    colleague.answer(viewer, token, "QA-1", "No idea.", "")
    for _ in range(2):
        decide.discard_answer(viewer, asked.id, "QA-1", "No idea.", "Ben")
    second = play(viewer, samples.SPEC + "More.", after=asked.id)
    assert (second.observation("QA-1").new_suggestions, owed(viewer)["QA-1"]) == ([], "Ben")
    colleague.answer(viewer, token, "QA-1", "No idea.", "")
    assert "QA-1" not in owed(viewer)


def test_a_corrected_name_keeps_the_link_that_was_sent(viewer):
    round_ = play(viewer)
    ask(viewer, round_, "Prya")
    token = share.create_link(viewer, round_.id, "Prya")
    for typed in ("Pr", "Priya", "Priya Nair"):
        ask(viewer, round_, typed)
    decide.decide(viewer, round_.id, "QA-1", "dismiss")
    assert shown(viewer, token) == []
    ask(viewer, round_, "Priya Nair")
    share.create_link(viewer, round_.id, "Priya Nair")
    colleague.answer(viewer, token, "QA-1", "Staff resend it.", "Priya")
    assert (shown(viewer, token), history(viewer).specs[0].states()[0][1]) == (["QA-1"], "Priya answered")


def test_a_name_that_she_only_typed_or_took_back_keeps_no_question(viewer, asked):
    ben, cy = (share.create_link(viewer, asked.id, name) for name in ("Ben", "Cy"))
    for typed in ("Cy", "Cyril"):
        ask(viewer, asked, typed)
    assert shown(viewer, cy) == ["QA-2"]
    decide.decide(viewer, asked.id, "QA-1", "open")
    ask(viewer, asked, "Di")
    assert shown(viewer, ben) == ["PM-1"]


def test_a_link_names_the_spec_and_who_asks_unless_it_was_made_without_them(viewer, asked):
    ben, token = replace(viewer, owner="ben"), share.create_link(viewer, asked.id, "Ben")
    share.set_author_name(viewer, " Ada  Obi ")
    decide.rename(viewer, asked.id, "Night lockers")
    assert colleague.questions(ben, token)[2:] == ("Night lockers", "Ada Obi")
    with viewer.app.database.writing() as connection:
        connection.execute(sql_update(links).values(names_spec=False))
    assert colleague.questions(ben, share.create_link(viewer, asked.id, "Ben"))[2:] == ("", "")
