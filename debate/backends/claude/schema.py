"""A reply shape as the model is given it. The shape itself reads the reply, so it may be more lenient."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import BaseModel

_END = {"end_of_item": {"type": "boolean", "description": "Always true"}}


@cache
def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    """Claude may skip an optional property, and may end a list after one item if that item ends in long text."""
    schema = shape.model_json_schema()
    items = set(_items(schema))
    for name, model in {"": schema, **schema.get("$defs", {})}.items():
        if fields := model.get("properties"):
            for field in fields.values():
                if "default" in field:
                    otherwise = f"({json.dumps(field.pop('default'))} if there is none)"
                    field["description"] = f"{field.get('description', '')} {otherwise}".lstrip()
            if name in items:
                fields |= _END
            model["required"] = list(fields)
    return schema


def _items(node: object, in_list: bool = False) -> Iterator[str]:
    """The names of the definitions that are items of a list."""
    if isinstance(node, list):
        for choice in node:
            yield from _items(choice, in_list)
    elif isinstance(node, dict):
        if in_list and "$ref" in node:
            yield node["$ref"].rpartition("/")[2]
        for key, value in node.items():
            yield from _items(value, in_list or (key == "items" and node.get("type") == "array"))
