"""Every reply shape, as the server receives it."""

import ast
import pkgutil
from contextlib import suppress
from importlib import import_module
from inspect import getsource

from pydantic import BaseModel

import debate
from debate.backends.claude.schema import schema_of
from debate.service.check import check_up, reply_shapes
from tests.support.jobs import prune
from tests.support.model import shortest
from tests.support.rounds import play

SHORT = {"boolean", "integer"}


def shapes_in_the_source():
    """Each model that is named where a `shape` is set, or where a turn is `parsed`."""
    for found in pkgutil.walk_packages(debate.__path__, "debate."):
        if not found.name.startswith(("debate.jobs.", "debate.editing.")) or found.ispkg:
            continue
        module = import_module(found.name)
        for node in ast.walk(ast.parse(getsource(module))):
            match node:
                case (
                    ast.keyword("shape", value)
                    | ast.Assign([ast.Name("shape")], value)
                    | ast.Call(ast.Attribute(attr="parsed"), [value])
                ):
                    for choice in [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]:
                        with suppress(NameError):  # A local variable, which was set elsewhere.
                            yield eval(ast.unparse(choice), vars(module))


def nodes(node):
    if isinstance(node, dict):
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from nodes(child)


def test_the_list_of_shapes_lacks_none_that_the_source_asks_for():
    used = {shape for shape in shapes_in_the_source() if isinstance(shape, type) and issubclass(shape, BaseModel)}
    assert len(used) > 12
    assert [shape for shape in used if not any(issubclass(listed, shape) for listed in reply_shapes())] == []


def test_every_schema_requires_each_property_and_ends_each_item_with_a_short_one(viewer, model):
    model.answer("test of the connection", shortest)
    check_up(viewer)
    schemas = [seen.schema for seen in model.requests if seen.schema]
    assert len(schemas) == len(reply_shapes())
    items = 0
    for schema in schemas:
        assert sum("anyOf" in node for node in nodes(schema)) <= 16  # The API's limit.
        for node in nodes(schema):
            if node.get("type") == "object":
                assert node["required"] == list(node["properties"])
            if node.get("type") == "array":
                for name in (inner["$ref"].rpartition("/")[2] for inner in nodes(node["items"]) if "$ref" in inner):
                    *_, last = schema["$defs"][name]["properties"].values()
                    assert last["type"] in SHORT, name
                    items += 1
    assert items > len(schemas)


def test_the_closing_field_is_asked_for_in_the_prompt_too_and_is_not_stored(viewer, model):
    pairs = zip(prune.TEXTS, prune.QUOTES, strict=True)
    listed = [{"text": text, "quote": quote, "sentences": []} for text, quote in pairs]
    model.answer(prune.LISTING, {"candidates": [item | {"end_of_item": True} for item in listed]})
    assert play(viewer, job="prune").turns[0].data["candidates"] == listed
    assert "end_of_item" in model.requests[0].task


def test_a_field_that_had_a_default_says_what_to_write_when_there_is_nothing_to_say():
    class Note(BaseModel):
        default: str = ""
        items: int | None = None

    fields = schema_of(Note)["properties"]
    assert [field["description"] for field in fields.values()] == ['("" if there is none)', "(null if there is none)"]
    assert Note.model_validate({}) == Note()
