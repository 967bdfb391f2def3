import json
import re
import threading
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from debate import api
from debate.api import stream
from debate.core.spec import LONGEST_SPEC
from tests.support import samples
from tests.support.api import PATH, RELATED, events_in, read_until
from tests.support.databases import on_both_databases
from tests.support.model import Say
from tests.support.rounds import hold
from tests.support.server import ROOT

BODY = {"context": samples.SPEC}


def debate(client):
    response = client.post(PATH, json=BODY)
    assert response.headers["content-type"].startswith("text/event-stream")
    return list(events_in(response.iter_lines()))


def text_of(events, agent):
    return "".join(event["text"] for event in events if event["type"] == "text-delta" and event["agentId"] == agent)


@on_both_databases
def test_a_round_streams_in_order_and_can_be_followed_again_from_any_event(open_api):
    client = open_api()
    events = debate(client)
    kinds = " ".join(event["type"] for event in events)
    assert re.fullmatch(r"(agent-start (text-delta )+agent-done ){3}verdict debate-done", kinds)
    first = {"agentId": "pm", "agentName": "Product Manager", "agentRole": "pm", "color": "#3b82f6"}
    assert first.items() <= events[0].items()
    assert text_of(events, "qa") == samples.QA_REPLY
    url = f"{PATH}/{events[0]['roundId']}"
    fetched = client.get(url).json()
    assert (fetched["status"], fetched["spec"]) == ("complete", samples.SPEC)
    assert (events[-2]["verdict"], events[-2]["observations"]) == (fetched["verdict"], fetched["observations"])
    raised = [point["id"] for event in events[:-2] for point in event.get("observations", [])]
    assert raised == [point["id"] for point in fetched["observations"]]
    for at, event in enumerate(events, 1):
        again = client.get(f"{url}/events", headers={"Last-Event-ID": str(event["id"])})
        assert list(events_in(again.iter_lines())) == events[at:]
    assert again.status_code == 204


def test_a_client_that_drops_loses_nothing_even_on_another_replica(open_api, model):
    client, other, qa = open_api(), open_api(rounds_per_process=49), hold(model)
    with client.stream("POST", PATH, json=BODY) as response:
        seen = read_until(events_in(response.iter_lines()), "text-delta", "qa")
    url = f"{PATH}/{response.headers['x-round-id']}/events"
    with other.stream("GET", url, headers={"Last-Event-ID": str(seen[-1]["id"])}) as response:
        qa.release.set()
        seen += events_in(response.iter_lines())
    assert (text_of(seen, "qa"), seen[-1]["type"]) == (samples.QA_REPLY, "debate-done")


@pytest.mark.parametrize(
    ("method", "path", "status"), [("POST", "/stop", "stopped"), ("DELETE", "", "unknown")], ids=["stop", "delete"]
)
def test_a_round_ended_from_outside_ends_in_an_error_and_hangs_up(open_api, model, method, path, status):
    client, _ = open_api(), hold(model)
    with client.stream("POST", PATH, json=BODY) as response:
        events = events_in(response.iter_lines())
        read_until(events, "text-delta", "qa")
        assert client.request(method, f"{PATH}/{response.headers['x-round-id']}{path}").is_success
        rest = list(events)
    assert (rest[-1]["type"], rest[-1]["status"]) == ("error", status)
    assert "debate-done" not in [event["type"] for event in rest]
    assert model.asked(samples.QA)[0].hung_up.wait(10)


def test_one_failed_reviewer_is_never_success(open_api, model):
    model.answer(samples.QA, Say(samples.QA_REPLY, ending="cut"))
    events = debate(open_api())
    assert [event["status"] for event in events if "status" in event] == ["done", "failed", "done", "partial"]
    assert events[-1]["type"] == "error" and "QA Engineer" in events[-1]["error"]


def test_without_a_model_the_checklist_answers_under_its_own_name(open_api):
    events = debate(open_api(api_key="", base_url=""))
    assert (events[0]["backend"], events[-1]["type"]) == ("checklist", "debate-done")


def test_bad_requests_get_their_status_and_start_nothing(open_api, model):
    client = open_api()
    for body in ({}, [], None, {"context": ""}, {"context": " \n\u200b"}, {"context": None}, {"context": ["a"]}):
        response = client.post(PATH, content=json.dumps(body))
        assert (response.status_code, response.json()) == (400, {"error": "Context is required"})
    for content in (b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000):
        assert client.post(PATH, content=content).status_code == 400
    assert client.post(PATH, json={"context": "a" * (LONGEST_SPEC + 1)}).status_code == 413
    assert client.post(PATH, content=iter([b" " * api.LARGEST_BODY, b" {}"])).status_code == 413
    for last in ("x", "-1", "9" * 30):
        assert client.get(f"{PATH}/abc/events", headers={"Last-Event-ID": last}).status_code == 400
    for path in (f"{PATH}/%00", f"{PATH}/é", f"{PATH}/abc/events", "/api/other"):
        assert client.get(path).status_code == 404
    assert (client.put(PATH).status_code, client.put(PATH).headers["allow"]) == (405, "GET, HEAD, POST")
    assert model.requests == []


@pytest.mark.parametrize(
    ("fields", "status", "words"),
    [
        ({"backgrond": "Lockers"}, 400, "Unknown field: backgrond"),
        ({"\ud800": 1}, 400, "Unknown field"),
        ({"related": [{"name": "a", "text": "b", "url": "c"}]}, 400, "Unknown field: related.0.url"),
        ({"agents": "pm"}, 400, "agents"),
        ({"agents": []}, 400, "agents"),
        ({"agents": ["nobody"]}, 400, "Choose from: pm"),
        ({"related": [{"name": "a", "text": " "}]}, 400, "has no text"),
        ({"related": [{"name": "a", "text": "b"}, {"name": "A", "text": "c"}]}, 400, "a name of its own"),
        ({"related": [{"name": "a", "text": "word " * 30_001}]}, 413, "30,000 words"),
        ({"background": "a" * 20_001}, 413, "20,000"),
        ({"after": "abc", "related": [{"name": "a", "text": "b"}]}, 404, "not in your history"),
    ],
)
def test_a_field_that_cannot_be_used_is_refused_and_nothing_is_kept(open_api, fields, status, words):
    client = open_api()
    response = client.post(PATH, content=json.dumps(BODY | fields))
    assert response.status_code == status and words in response.json()["error"]
    assert client.get(PATH).json() == client.get(RELATED).json() == []


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_40_megabytes_before_it_listens_gets_its_413(open_api, chunked):
    body = [b'{"context": "', *[b"a" * 2**20] * 40, b'"}']
    url, headers = f"{open_api().base_url}{PATH}", {"X-API-Key": "one"}
    with pytest.raises(HTTPError) as refused:  # urllib sends `Connection: close`, which invites the reset.
        urlopen(Request(url, iter(body) if chunked else b"".join(body), headers))
    with refused.value as response:
        assert response.status == 413 and "too large" in json.load(response)["error"]


def test_only_a_listed_token_gets_in(open_api):
    client, closed = open_api(), open_api(api_tokens="")
    del client.headers["X-API-Key"]
    wrong = [{}, {"X-API-Key": "on"}, {"X-API-Key": "one,two"}, {"X-API-Key": b"\xe9"}, {"Authorization": "Basic one"}]
    for method, path, *_ in api.ENDPOINTS:
        assert [client.request(method, path, headers=headers).status_code for headers in wrong] == [401] * len(wrong)
    assert [closed.post(PATH, json=BODY, headers={"X-API-Key": token}).status_code for token in ("", "one")] == [
        401
    ] * 2
    for right in ({"Authorization": "bearer two"}, {"Authorization": "Bearer proxy", "X-API-Key": "one"}):
        assert client.post(PATH, json={}, headers=right).status_code == 400


def test_a_limit_is_429_and_a_fault_of_the_hosts_is_503(open_api, model):
    for settings, status, words in (({"month_cap_usd": 0.01}, 429, "month"), ({"model": "new"}, 503, "DEBATE_PRICES")):
        response = open_api(**settings).post(PATH, json=BODY)
        assert response.status_code == status and words in response.json()["error"]
    client, _ = open_api(rounds_per_visitor=1), hold(model)
    with client.stream("POST", PATH, json=BODY):
        assert client.post(PATH, json=BODY).status_code == 429


def test_waiting_clients_hold_no_threads_and_hear_that_the_line_is_alive(open_api, model, monkeypatch):
    monkeypatch.setattr(stream, "KEEP_ALIVE_SECONDS", 0.1)
    client, qa = open_api(), hold(model)
    with ExitStack() as streams:
        url = f"{PATH}/{streams.enter_context(client.stream('POST', PATH, json=BODY)).headers['x-round-id']}"
        threads = threading.active_count()
        followers = [streams.enter_context(client.stream("GET", f"{url}/events")).iter_lines() for _ in range(45)]
        assert all(": waiting" in lines for lines in followers)
        assert threading.active_count() - threads < 20
        assert client.get(url).json()["status"] == "running"
        qa.release.set()
        assert {list(events_in(lines))[-1]["type"] for lines in followers} == {"debate-done"}


def test_a_stream_outlasts_an_outage_of_the_database(open_api, cable, model):
    client, qa = open_api(database_url=cable.url), hold(model)
    with client.stream("POST", PATH, json=BODY) as response:
        events = events_in(response.iter_lines())
        seen = read_until(events, "text-delta", "qa")
        cable.unplug()
        qa.release.set()
        refused = client.post(PATH, json=BODY)
        assert refused.status_code == 503 and "What was saved is safe" in refused.json()["error"]
        cable.plugged = True
        seen += events
    assert (seen[-1]["type"], text_of(seen, "qa"), len(model.requests)) == ("debate-done", samples.QA_REPLY, 4)


def test_the_manual_lists_the_routes_and_the_fields_that_the_code_has(open_api, model):
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert re.findall(r"(?m)^\| `([A-Z]+) (/\S+)`", manual) == [endpoint[:2] for endpoint in api.ENDPOINTS]
    taken = {name for endpoint in api.ENDPOINTS if endpoint.takes for name in endpoint.takes.model_fields}
    assert [name for name in taken if f"`{name}`" not in manual] == []
    assert f"{LONGEST_SPEC:,} characters" in manual
    client = open_api()
    example = client.post(PATH, content=re.search(r"-d '(.+)'", manual)[1])
    model.answer(samples.PM, Say(status=401))
    events = [*events_in(example.iter_lines()), *debate(client)]
    rows = re.findall(r"(?m)^\| `([a-z-]+)` \|([^|]*)\|([^|]*)\|", manual.partition("## Events")[2])
    listed = {kind: set(re.findall(r"`(\w+)`", fields + added)) for kind, fields, added in rows}
    assert listed == {event["type"]: set(event) - {"id", "type"} for event in events}
    assert "(reference.md#a-round-as-json)" in manual
    fields = client.get(f"{PATH}/{events[0]['roundId']}").json()
    assert [name for name in fields if f"`{name}`" not in (ROOT / "docs" / "reference.md").read_text("utf-8")] == []
