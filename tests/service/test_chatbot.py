"""A review through her own chatbot, on a host with no key."""

import json
import re

import pytest

from debate.core import progress
from debate.core.sources import SOURCES
from debate.core.standing import standing
from debate.errors import Refused
from debate.service import chatbot, decide, read, update
from tests.support import samples
from tests.support.chatbot import REPLY
from tests.support.rounds import play
from tests.support.samples import SPEC

FIVE_DAYS = {"observations": ["PM-1"], "action": "replace", "passage": "has 3 days", "text": "has 5 days"}
HABITS = {
    "none": lambda text: text,
    "a greeting and an offer": lambda text: f"Sure! Here it is:\n\n{text}\n\nWant me to draft the changes?",
    "a code fence": lambda text: f"```text\n{text}\n```",
    "headings and no end": lambda text: re.sub(
        r"=== (.*) ===", r"---\n\n## 2. The \1", text.removesuffix("=== End ===")
    ),
    "bold and bullets": lambda text: re.sub(
        r"(?m)^(\S+ \[.*)", r"**\1**", re.sub(r"(?m)^([\w ]+:)", r"- **\1**", text)
    ),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text),
    "escapes": lambda text: re.sub(r"([\[\]_=])", r"\\\1", text),
    "lines run together": lambda text: re.sub(
        r"\n(?=Why:|Quote:|Fix:|Option:|Recommended:|Ask:|Builds on:)", " ", text
    ),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "ids of its own": lambda text: text.replace("ENGINEER-1", "ENG-7").replace("QA-2", "QA-3"),
}


@pytest.fixture
def waiting(offline):
    return play(offline, stand_in="chatbot", background="Twelve branches.")


def pasted(viewer, round_, *pastes):
    for paste in pastes:
        chatbot.take_review(viewer, round_.id, paste)
        round_ = read.finished(viewer, round_.id)
    return round_


def board(round_):
    said = {"id", "severity", "title", "text", "quotes", "fix", "options", "question", "group"}
    return [point.model_dump(include=said) for point in progress.ranked(progress.current(round_))]


@pytest.fixture
def whole(offline):
    return pasted(offline, play(offline, stand_in="chatbot"), REPLY)


def test_one_prompt_holds_the_spec_once_and_every_part(offline, waiting):
    prompt = chatbot.review_prompt(offline, waiting)
    assert waiting.status == "waiting" and (prompt.count(SPEC), prompt.count("Twelve branches.")) == (1, 1)
    places = [prompt.index(who) for who in (samples.PM, samples.QA, samples.ENGINEER, samples.CHAIR)]
    assert places == sorted(places) and '"small_fixes"' in prompt


@pytest.mark.parametrize("habit", HABITS)
def test_a_reply_reads_the_same_whatever_the_chatbot_adds(offline, waiting, whole, habit):
    round_ = pasted(offline, waiting, HABITS[habit](REPLY))
    assert (round_.status, round_.verdict.decision, board(round_)) == ("complete", samples.VERDICT, board(whole))
    assert [point["id"] for point in board(round_)] == ["PM-1", "PM-2", "ENGINEER-1", "QA-2", "QA-1"]
    assert {point.source for point in round_.observations} == {SOURCES["chatbot"].label}
    assert all(point.quotes for point in round_.observations)


@pytest.mark.parametrize(
    ("cut", "goes_on"),
    [
        (" until a door", "until a door"),
        ('\nQuote: "Wrong', 'Quote: "Wrong'),
        (" until a door", "QA-2 ["),
        (" until a door", "=== QA Engineer"),
        ("=== Engineer", "=== Engineer"),
        ('"small_fixes"', '"small_fixes"'),
        ('"small_fixes"', "=== Chair"),
    ],
)
def test_a_reply_that_was_cut_off_keeps_its_whole_points_and_takes_the_rest(offline, waiting, whole, cut, goes_on):
    half = pasted(offline, waiting, REPLY[: REPLY.index(cut)])
    assert half.resumable and progress.problems(half) and half.observation("QA-1").question
    assert all(point.way_forward for point in half.observations)
    decide.decide(offline, half.id, "PM-1", "accept")
    rest = pasted(offline, half, f"Certainly, here is the rest.\n\n{REPLY[REPLY.index(goes_on) :]}")
    assert (rest.resumable, board(rest), rest.observation("PM-1").status) == (False, board(whole), "accepted")


def test_a_paste_that_is_no_review_of_this_spec_is_named(offline, waiting):
    for paste, reason in [
        (" ", "Paste your chatbot"),
        (chatbot.review_prompt(offline, waiting), "the prompt itself"),
        (re.sub(r'Quote: ".*"', 'Quote: "Parcels go to the porter"', REPLY), "about another spec"),
        (f"=== Start 0a0a0a ===\n{REPLY}", "another round"),
        ("Great spec! A few thoughts:\n\n1. Define the window.", "not a review in the form"),
    ]:
        with pytest.raises(Refused, match=reason):
            chatbot.take_review(offline, waiting.id, paste)
    assert read.open_round(offline, waiting.id) == waiting


def test_the_update_and_the_next_round_are_one_paste_each(offline, whole):
    for name in ("PM-1", "PM-2"):
        decide.decide(offline, whole.id, name, "accept")
    update.update_spec(offline, whole.id)
    prompt = chatbot.edit_prompt(offline, whole.id)
    assert "The author decided: Readers have 5 days" in prompt
    decide.decide(offline, whole.id, "PM-2", "answer", "Count the visits.")
    reply = json.dumps({"edits": [FIVE_DAYS, {**FIVE_DAYS, "observations": ["PM-2"], "passage": "at any hour"}]})
    for paste, reason in [(prompt, "the prompt itself"), (reply[:-30], "not a whole list")]:
        with pytest.raises(Refused, match=reason):
            chatbot.take_edits(offline, whole.id, paste)
    chatbot.take_edits(offline, whole.id, f"Here you go:\n```json\n{HABITS['curly quotes'](reply)}\n```")
    updated = read.open_round(offline, whole.id)
    assert updated.current_text == SPEC.replace("has 3", "has 5")
    assert [point.id for point in updated.unwritten] == ["PM-2"]

    second = play(offline, updated.current_text, stand_in="chatbot", after=whole.id)
    assert (
        "Number your points from QA-3.\nOf the earlier points, you alone check: QA-1, QA-2."
        in chatbot.review_prompt(offline, second)
    )
    ranking = samples.ranking(
        decide_now=[{"id": name, "severity": "major"} for name in ("QA-1", "QA-2", "QA-3", "PM-2")]
    )
    second = pasted(
        offline,
        second,
        '**Product Manager**\n[FIXED] PM-1: One length.\nQuote: "has 5 days"\n'
        "**QA Engineer**\nQA-3 [CONCERN] major: Five days fills the lockers\n"
        f"**Engineer**\n[STILL_OPEN] ENGINEER-1: No provider.\n**Chair**\n{json.dumps(ranking)}",
    )
    assert standing(second).counts == "1 fixed, 1 new · 4 major, 1 minor"
