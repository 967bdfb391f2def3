"""The OpenAPI description, made from the routes and from the models that they read and write."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from debate.api.shapes import Error, Format, Json

if TYPE_CHECKING:
    from debate.api import Endpoint

_REFERENCE = "#/components/schemas/{model}"


def description(endpoints: Sequence["Endpoint"]) -> Json:
    named = [model for one in endpoints for model in (one.takes, one.gives) if model and not isinstance(model, str)]
    _, schemas = models_json_schema(
        [(model, "validation") for model in dict.fromkeys([Error, *named])], ref_template=_REFERENCE
    )
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        paths.setdefault(endpoint.path, {})[endpoint.method.lower()] = _operation(endpoint)
    tokens = {
        "bearer": {"type": "http", "scheme": "bearer"},
        "key": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Spec Debate", "version": "1"},
        "paths": paths,
        "security": [{name: []} for name in tokens],
        "components": {"schemas": schemas["$defs"], "securitySchemes": tokens},
    }


def _json(model: type[BaseModel]) -> Json:
    return {"application/json": {"schema": {"$ref": _REFERENCE.format(model=model.__name__)}}}


def _operation(endpoint: "Endpoint") -> Json:
    parameters: list[dict[str, Any]] = []
    if "{id}" in endpoint.path:
        parameters.append({"name": "id", "in": "path", "required": True, "schema": {"type": "string"}})
    content = _json(endpoint.gives) if isinstance(endpoint.gives, type) else {endpoint.gives: {}}
    if endpoint.exports:
        parameters.append({"name": "format", "in": "query", "schema": {"enum": get_args(Format)}})
        content |= {"text/csv": {}, "text/markdown": {}}
    done = {"200": {"description": "Done", "content": content}} if endpoint.gives else {"204": {"description": "Done"}}
    return {
        "operationId": endpoint.handler.__name__,
        "summary": endpoint.handler.__doc__,
        "parameters": parameters,
        **({"requestBody": {"content": _json(endpoint.takes)}} if endpoint.takes else {}),
        "responses": done | {"default": {"description": "A refusal", "content": _json(Error)}},
    }
