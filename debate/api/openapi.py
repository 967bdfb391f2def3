"""The OpenAPI description, made from the routes and from the models that they read and write."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, get_args

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from debate.api import handlers
from debate.api.shapes import Error, Format, Json

if TYPE_CHECKING:
    from debate.api import Endpoint

_REFERENCE = "#/components/schemas/{model}"
_TEXT = {"schema": {"type": "string"}}


def description(endpoints: Sequence["Endpoint"]) -> Json:
    named: list[type[BaseModel]] = [Error]
    named += [model for one in endpoints for model in (one.takes, one.gives) if isinstance(model, type)]
    _, schemas = models_json_schema([(model, "validation") for model in dict.fromkeys(named)], ref_template=_REFERENCE)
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


def _json(model: type[BaseModel], listed: bool = False) -> Json:
    schema = {"$ref": _REFERENCE.format(model=model.__name__)}
    return {"application/json": {"schema": {"type": "array", "items": schema} if listed else schema}}


def _operation(endpoint: "Endpoint") -> Json:
    parameters: list[Json] = [
        {"name": name, "in": "path", "required": True, **_TEXT} for name in re.findall(r"{(\w+)}", endpoint.path)
    ]
    content = _json(endpoint.gives, endpoint.lists) if isinstance(endpoint.gives, type) else {endpoint.gives: _TEXT}
    done = {"200": {"description": "Done", "content": content}} if endpoint.gives else {"204": {"description": "Done"}}
    if endpoint.handler is handlers.fetch:
        parameters.append({"name": "format", "in": "query", "schema": {"type": "string", "enum": get_args(Format)}})
        content |= {"text/csv": _TEXT, "text/markdown": _TEXT}
    if endpoint.handler is handlers.follow:
        parameters.append({"name": "Last-Event-ID", "in": "header", **_TEXT})
        done["204"] = {"description": "The round has ended, and no events are left"}
    required = endpoint.takes and any(field.is_required() for field in endpoint.takes.model_fields.values())
    return {
        "operationId": endpoint.handler.__name__,
        "summary": endpoint.handler.__doc__,
        "parameters": parameters,
        **({"requestBody": {"required": required, "content": _json(endpoint.takes)}} if endpoint.takes else {}),
        "responses": done | {"default": {"description": "A refusal", "content": _json(Error)}},
    }
