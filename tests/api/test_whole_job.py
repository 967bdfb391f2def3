"""All that a program does after the first review, over HTTP alone."""

import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

from debate import api
from tests.support import asking, finishing, samples
from tests.support.api import PATH, RELATED, events_in, review
from tests.support.databases import on_both_databases
from tests.support.model import Say
from tests.support.waiting import until

RULE = "Readers have 6 days to collect a book."
ACCEPT = {"observation": "PM-1", "kind": "accept", "note": RULE}
QUESTION = {"text": asking.QUESTION}


@pytest.fixture
def client(open_api, model):
    """Holds each response to the OpenAPI description."""
    finishing.script(model)
    change = {"passage": "6-digit", "text": "8-digit", "action": "replace"}
    model.answer(asking.ASKED, asking.CHANGES | {"changes": [change]})
    client = open_api()
    described = client.get("/api/openapi.json").json()

    def check(response):
        parts = response.request.url.path.split("/")
        parts[4:5] = ["{id}" if parts[3] == "debate" else "{document}"] if parts[4:] else []
        responses = described["paths"]["/".join(parts)][response.request.method.lower()]["responses"]
        promised = responses[str(response.status_code) if response.is_success else "default"]
        if response.status_code != 204:
            schema = promised["content"][kind := response.headers["content-type"].partition(";")[0]]["schema"]
            response.read()
            sent = response.json() if kind == "application/json" else response.text
            Draft202012Validator(schema | {"components": described["components"]}).validate(sent)

    client.event_hooks["response"].append(check)
    return client


def post(client, url, body=None):
    response = client.post(url, json=body)
    assert response.status_code == 200, response.text
    return response.json()


def streamed(client, url, after=0):
    return list(events_in(client.get(f"{url}/events", headers={"Last-Event-ID": str(after)}).iter_lines()))


@on_both_databases
def test_a_spec_goes_from_draft_to_clean_copy(client, model):
    url = review(client)
    post(client, f"{url}/decisions", ACCEPT)
    post(client, f"{url}/decisions", {"observation": "QA-1", "kind": "dismiss", "note": "The desk resends it."})
    post(client, f"{url}/decisions", {"observation": "QA-2", "kind": "answer", "note": "Five"})
    decided = post(client, f"{url}/decisions", {"observation": "ENGINEER-1", "kind": "ask", "note": "Ben"})
    points = {point["id"]: point for point in decided["observations"]}
    assert [point["status"] for point in points.values()] == ["accepted", "open", "dismissed", "accepted", "waiting"]
    assert (points["QA-1"]["decision"]["text"], points["ENGINEER-1"]["decision"]["who"]) == (
        "The desk resends it.",
        "Ben",
    )
    assert decided["current_spec"] == samples.SPEC

    revised = post(client, f"{url}/revise")["current_spec"]
    assert RULE in revised and "| Wrong codes | Five |" in revised
    assert post(client, f"{url}/ask", QUESTION)["suggestions"] and client.get(url).json()["current_spec"] == revised
    answer = post(client, f"{url}/ask", QUESTION | {"keep": True})
    assert answer["suggestions"][0]["fate"] == "kept" and client.get(url).json()["conversation"][1] == answer

    finished = post(client, f"{url}/finish")
    copy = finished["clean_copy"]
    assert copy["current"] and all(words in copy["text"] for words in (RULE, "8-digit", finishing.DOOR_RULE))
    assert [len(story["tests"]) for story in finished["stories"]] == [3, 3]
    paid = len(model.requests)
    assert post(client, f"{url}/finish") == finished == client.get(url).json() and len(model.requests) == paid

    rows = list(csv.DictReader(client.get(f"{url}?format=csv").content.decode("utf-8-sig").splitlines(True)))
    assert len(rows) == len(finished["observations"]) and RULE in str(rows)
    assert RULE in client.get(f"{url}?format=markdown").text
    (listed,) = client.get(PATH).json()
    assert (listed["id"], listed["dismissed"]) == (finished["id"], 1)
    assert listed["cost_usd"] == pytest.approx(finished["cost_usd"], abs=1e-6)


def test_the_first_requests_fields_reach_the_prompt_and_later_rounds_keep_them(client, model):
    related = [{"name": asking.NAME, "text": asking.POLICY}]
    first = review(client, agents=["qa", "pm"], background="A branch is a library.", related=related)
    assert [samples.QA in seen.task for seen in model.requests] == [True, False, False]
    post(client, f"{first}/decisions", {"observation": "QA-1", "kind": "dismiss", "note": "The desk resends it."})
    second = review(client, samples.SPEC + "\nLockers are blue.\n", after=first.rpartition("/")[2])
    assert all("A branch is a library." in seen.task and asking.POLICY in seen.text for seen in model.requests)
    assert "The desk resends it." in model.asked(samples.ENGINEER)[0].task
    assert [(f"{PATH}/{one['id']}", one["number"]) for one in client.get(PATH).json()] == [(second, 2), (first, 1)]
    assert post(client, f"{first}/decisions", ACCEPT)["number"] == 2
    assert client.post(f"{first}/resume").status_code == 409

    (document,) = client.get(RELATED).json()
    assert document["name"] == asking.NAME and client.delete(f"{RELATED}/{document['id']}").status_code == 204
    post(client, f"{second}/ask", QUESTION)
    assert client.get(RELATED).json() == [] and asking.POLICY not in model.requests[-1].text


def test_resume_pays_only_for_what_failed_and_the_stream_then_ends_in_success(client, model):
    model.answer(samples.QA, Say(status=400))
    url = review(client)
    assert streamed(client, url)[-1]["type"] == "error"
    model.answer(samples.QA, samples.QA_REPLY)
    assert post(client, f"{url}/resume")["status"] == "complete" and len(model.asked(samples.PM)) == 1
    kinds = [event["type"] for event in streamed(client, url)]
    assert kinds[-1] == "debate-done" and "error" not in kinds


def test_what_follows_the_review_adds_nothing_to_its_stream(client):
    url = review(client)
    events = streamed(client, url)
    post(client, f"{url}/finish")
    assert [event["id"] for event in streamed(client, url)] == [event["id"] for event in events]
    assert client.get(f"{url}/events", headers={"Last-Event-ID": str(events[-1]["id"])}).status_code == 204


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("decisions", ACCEPT | {"observation": "PM-9"}, 404),
        ("decisions", ACCEPT | {"kind": "approve"}, 400),
        ("decisions", {"observation": "QA-2", "kind": "answer"}, 400),
        ("decisions", None, 400),
        ("finish", {"force": True}, 400),
        ("resume", {"answer": "Yes"}, 409),
        ("ask", {"text": " "}, 400),
        ("ask", {"text": "a" * 40_001}, 413),
    ],
)
def test_a_bad_request_about_a_round_changes_nothing(client, route, body, status):
    url = review(client)
    before = client.get(url).json()
    assert client.post(f"{url}/{route}", json=body).status_code == status
    assert client.get(f"{url}?format=pdf").status_code == 400 and client.get(url).json() == before


@pytest.mark.parametrize("cap", ["round_cap_usd", "month_cap_usd"])
def test_a_cap_is_429_on_every_route_that_pays(client, open_api, model, cap):
    url = review(client)
    post(client, f"{url}/decisions", ACCEPT)
    model.answer(samples.QA, Say(status=400))
    unfinished, capped, paid = review(client), open_api(**{cap: 0.001}), len(model.requests)
    for path, body in [
        (PATH, {"context": samples.SPEC}),
        (f"{unfinished}/resume", None),
        (f"{url}/revise", None),
        (f"{url}/ask", QUESTION),
        (f"{url}/finish", None),
    ]:
        response = capped.post(path, json=body)
        assert response.status_code == 429 and cap.upper() in response.json()["error"], path
    assert len(model.requests) == paid


@pytest.mark.parametrize(
    ("route", "body", "who"),
    [("revise", None, samples.EDITOR), ("ask", QUESTION, asking.ASKED), ("finish", None, finishing.WRITER)],
)
def test_a_model_that_fails_is_502_and_the_request_can_be_sent_again(client, model, route, body, who):
    url, failing = review(client), [True]
    post(client, f"{url}/decisions", ACCEPT)
    model.answer(lambda seen: failing and who in seen.task, Say(status=401))
    response = client.post(f"{url}/{route}", json=body)
    assert response.status_code == 502 and "did not accept" in response.json()["error"]
    failing.clear()
    post(client, f"{url}/{route}", body)


def test_stop_ends_a_request_that_is_waiting(client, model):
    url = review(client)
    model.answer(finishing.PLAN, Say("{", hold_at=1))
    with ThreadPoolExecutor(1) as beside:
        waiting = beside.submit(client.post, f"{url}/finish")
        until(lambda: model.asked(finishing.PLAN))
        post(client, f"{url}/stop")
    assert waiting.result().status_code == 502 and "stopped" in waiting.result().json()["error"]


def test_the_description_needs_no_token_and_has_every_route_with_valid_schemas(open_api):
    described = open_api(api_tokens="").get("/api/openapi.json").json()
    operations = {(method.upper(), path): one for path, at in described["paths"].items() for method, one in at.items()}
    assert set(operations) == {endpoint[:2] for endpoint in api.ENDPOINTS}
    assert len({one["operationId"] for one in operations.values()}) == len(operations)
    for schema in described["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
    assert described["components"]["schemas"]["Start"]["additionalProperties"] is False
