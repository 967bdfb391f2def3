"""Kills the real server ten times, during test drives, clean copies and questions that were asked for over HTTP.

It starts again at once, and the client sends its unanswered requests again. All that was stored must still be there, no
finished turn be asked for again, and the month be charged what the rounds cost.
"""

import json
import random
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import httpx2

from benchmarks import rig
from benchmarks.kills_rig import KILLS, kill_and_start, on_each_database, slowly, spending_faults
from debate.service import identity, read
from tests.support import asking, finishing, samples
from tests.support.api import review
from tests.support.model import Model
from tests.support.server import Server, environment_for
from tests.support.waiting import until

STAGES = (finishing.PLAN, finishing.TESTS, finishing.WRITER, finishing.CHECKER, finishing.AGAIN)
"""Each kill comes during one of these turns, or just after it. A question is then under way, or just answered."""
RULE, SECONDS_A_TURN = "Readers have 6 days to collect a book.", 0.6
ANSWER = json.dumps(asking.FOUND)


def script(model, replies):
    """`replies` gets the text of each reply that follows the review."""
    chance = random.Random(1)

    def reply(seen):
        said = ANSWER if asking.ASKED in seen.task else finishing.reply(seen.text)
        replies.append(text := said if isinstance(said, str) else json.dumps(said))
        return slowly(text, SECONDS_A_TURN * chance.uniform(0.5, 1.5))

    model.answer("", reply)
    model.answer(samples.PM, samples.PM_REPLY)
    model.answer(samples.QA, samples.QA_REPLY)
    model.answer(lambda seen: samples.ENGINEER in seen.task and not seen.schema, samples.ENGINEER_REPLY)
    model.answer(samples.CHAIR, samples.chair)


def stored(round_):
    """All that must outlive a kill."""
    return {
        *(("point", point.id, point.title) for point in round_.observations),
        *(("decision", point.id, one.at) for point in round_.observations for one in point.decisions),
        *(("story", story.id, story.title) for story in round_.drive.stories),
        *(("test", test.id, test.given) for test in round_.drive.tests),
        *(("question", message.key, message.text) for message in round_.conversation),
        *(("answer", message.key, message.answer) for message in round_.conversation if message.answer),
        *(("turn", turn.key, turn.text) for turn in (*round_.debate, *round_.asides) if turn.done),
    }


def one_kill(server, client, her, model, replies, stage, delay):
    """Counts what happened, and what went wrong."""
    model.requests.clear()
    replies.clear()
    url, question = review(client), {"text": asking.QUESTION}
    round_id = url.rpartition("/")[2]
    client.post(f"{url}/decisions", json={"observation": "PM-1", "kind": "accept", "note": RULE}).raise_for_status()
    with ThreadPoolExecutor(2) as beside:
        beside.submit(client.post, f"{url}/finish")
        until(lambda: model.asked(stage))
        beside.submit(client.post, f"{url}/ask", json=question)
        until(lambda: model.asked(asking.ASKED))
        left = kill_and_start(server, her, round_id, delay)
    sent_before = len(replies)
    if not client.get(url).json()["conversation"][0]["answer"]:
        client.post(f"{url}/ask", json=question).raise_for_status()
    copy = client.post(f"{url}/finish").raise_for_status().json()["clean_copy"]
    round_ = read.open_round(her, round_id)
    finished = {turn.text for turn in left.asides if turn.done}
    tests = Counter(test.given for test in round_.drive.tests)
    rules = (RULE, finishing.DOOR_RULE, finishing.FEE_RULE)
    return Counter(
        {
            "requests to finish interrupted": left.requests["finish"].status == "running",
            "questions interrupted": not left.conversation[0].answer,
            "turns finished before the kill": sum(turn.done for turn in left.asides),
            "turns cut short": sum(not turn.done for turn in left.asides),
            "things stored before the kill": len(stored(left)),
            "FAULT of those lost": len(stored(left) - stored(round_)),
            "FAULT tests missing or doubled": abs(6 - len(tests)) + tests.total() - len(tests),
            "FAULT rules missing or doubled in the spec": sum(round_.current_text.count(rule) != 1 for rule in rules),
            "FAULT clean copies unfinished": not (copy["current"] and all(rule in copy["text"] for rule in rules)),
            "FAULT questions unanswered or doubled": [bool(one.answer) for one in round_.conversation] != [True],
            # Counted at the model: a reply that had been stored whole was asked for again.
            "FAULT finished turns paid for again": sum(text in finished for text in replies[sent_before:]),
        }
    )


def ten_kills(database_url, folder):
    token, chance, counts, replies = secrets.token_urlsafe(32), random.Random(0), Counter(), []
    with closing(Model()) as model:
        script(model, replies)
        environment = environment_for(database_url, model) | {"DEBATE_API_TOKENS": token}
        with (
            Server(environment, folder) as server,
            server.faultless(),
            rig.viewer_of(environment) as viewer,
            httpx2.Client(base_url=server.url, headers={"X-API-Key": token}, timeout=90, trust_env=False) as client,
        ):
            her = replace(viewer, owner=identity.token_owner(viewer.app.settings, [token]))
            for number in range(KILLS):
                stage, delay = STAGES[number % len(STAGES)], chance.uniform(0, SECONDS_A_TURN)
                counts.update(one_kill(server, client, her, model, replies, stage, delay))
            counts.update(spending_faults(her))
    return counts


on_each_database(ten_kills)
