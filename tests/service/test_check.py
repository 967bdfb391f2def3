import pytest

from debate.errors import OverLimit
from debate.service.check import check_up
from tests.support.check import CACHED, COUNT, LOOK, script
from tests.support.databases import dump, on_both_databases, spent
from tests.support.model import Say

NAMES = {"Key", "Model", "Streaming", "Structured output", "Images", "Caching", "Fast model", "Database"}


@pytest.fixture(autouse=True)
def healthy(model):
    script(model)


def failures(viewer):
    results = check_up(viewer)
    assert [table for table, rows in dump(viewer).items() if rows] == ["months"]
    return {result.name: result.detail for result in results if not result.worked}


@on_both_databases
def test_a_healthy_set_up_passes_is_charged_and_leaves_no_round(viewer, model):
    assert failures(viewer) == {}
    assert spent(viewer) > 0 and model.requests[0].body == model.requests[1].body
    assert {check.name for check in check_up(viewer)} == NAMES
    looked = model.asked(LOOK)[0]
    assert "image" in [block["type"] for block in looked.blocks] and "4817" not in looked.text


def test_a_schema_that_the_server_rejects_is_named(viewer, model):
    model.answer(lambda seen: seen.schema and seen.schema["title"] == "PageRework", Say(status=400))
    (detail,) = failures(viewer).values()
    assert "rejected the request" in detail and detail.endswith("failed: PageRework.")


@pytest.mark.parametrize(
    ("when", "reply", "failed"),
    [
        ("Count from one", Say(COUNT, piece=24), "Caching"),
        ("Count from one", Say(COUNT, piece=100, usage=CACHED), "Streaming"),
        ('"title": "Draft"', "one, two", "Structured output"),
        (LOOK, "I see no image.", "Images"),
        (LOOK, Say(status=400, error=("invalid_request_error", "image input is not supported")), "Images"),
        (lambda seen: "haiku" in seen.body["model"], Say(status=404), "Fast model"),
    ],
)
def test_one_missing_ability_fails_alone(viewer, model, when, reply, failed):
    model.answer(when, reply)
    assert list(failures(viewer)) == [failed]


@pytest.mark.parametrize(("status", "blamed", "words"), [(401, "Key", "did not accept"), (404, "Model", "not know")])
def test_a_refused_call_is_blamed_on_its_cause_and_nothing_else_is_claimed(viewer, model, status, blamed, words):
    model.answer("Count from one", Say(status=status))
    failed = failures(viewer)
    assert set(failed) == NAMES - {"Database"} and words in failed.pop(blamed)
    assert all(detail.startswith("Not ") for detail in failed.values()) and len(model.requests) == 1


def test_it_calls_nothing_without_a_key_or_past_a_cap(visit, offline, model):
    assert list(failures(offline)) == ["Key"]
    with pytest.raises(OverLimit):
        check_up(visit(month_cap_usd=0.001))
    assert model.requests == [] and not dump(offline)["rounds"]
