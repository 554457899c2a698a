"""Any user's schema as ones that every provider accepts, and their answers as the user's schema has them.

What the providers share is closed objects with all keys required, arrays, enums and plain types. Anthropic also allows
only 16 unions, so a wider schema has none: its values are asked for as text, which is empty for null.
"""

import json
from collections.abc import Iterator
from typing import Any

from tieout.ingest.documents.csv_rows import typed
from tieout.ingest.documents.schema import Schema, Shape

Json = dict[str, Any]

MOST_UNIONS = 16
MOST_FIELDS = 100
"""In one call."""
_MOST_LEVELS = 7
"""OpenAI allows ten. What lies deeper, as in a recursive schema, is asked for as JSON in a text."""
_MOST_ENUM_VALUES = 50
_SCALARS = ("string", "number", "integer", "boolean")


def outline(schema: Schema, shape: Shape, seen: tuple[int, ...] = ()) -> Json:
    """The shape with its references written out. An object may lie within itself once."""
    said = (
        {"description": text}
        if (text := ". ".join(filter(None, [shape.title, shape.description, shape.format])))
        else {}
    )
    own = hash(tuple(id(node) for nodes in (*shape.properties.values(), shape.items) for node in nodes))
    if (shape.properties or shape.items) and len(seen) < _MOST_LEVELS and seen.count(own) < 2:
        if not shape.properties:
            return {"type": "array", "items": outline(schema, schema.shape(shape.items), (*seen, own))} | said
        return (
            closed({key: outline(schema, schema.shape(nodes), (*seen, own)) for key, nodes in shape.properties.items()})
            | said
        )
    types = set(shape.types)
    if shape.properties or shape.items or types - set(_SCALARS):
        return {"type": "string", "description": f"{text} As JSON.".strip()}
    if (
        shape.choices
        and all(isinstance(choice, str) for choice in shape.choices)
        and len(shape.choices) <= _MOST_ENUM_VALUES
    ):
        return {"type": "string", "enum": list(dict.fromkeys(shape.choices))} | said
    if shape.choices:
        said = {"description": f"{text} One of {json.dumps(shape.choices, ensure_ascii=False)}".strip()}
    return {"type": "number" if "number" in types else min(types, default="string")} | said


def closed(properties: Json) -> Json:
    """An object that has these keys and no others."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def parts(whole: Json) -> Iterator[Json]:
    """Schemas for one call each, which together have all of an object's fields. An array is never divided."""
    taken: Json = {}
    for key, inner in whole["properties"].items():
        for piece in parts(inner) if "properties" in inner and _size(inner) > MOST_FIELDS else [inner]:
            if taken and (key in taken or _size(closed(taken)) + _size(piece) > MOST_FIELDS):
                yield closed(taken)
                taken = {}
            taken[key] = piece
    yield closed(taken)


def with_nulls(node: Json, has_unions: bool | None = None) -> Json:
    """Any value may be missing from the pages, whatever the user's schema requires."""
    has_unions = _size(node) <= MOST_UNIONS if has_unions is None else has_unions
    if "properties" in node:
        return node | {"properties": {key: with_nulls(inner, has_unions) for key, inner in node["properties"].items()}}
    if "items" in node:
        return node | {"items": with_nulls(node["items"], has_unions)}
    said = node.get("description", "")
    if has_unions:
        kept = {key: value for key, value in node.items() if key != "description"}
        return {"anyOf": [kept, {"type": "null"}]} | ({"description": said} if said else {})
    kind = "" if node["type"] == "string" else f"A JSON {node['type']}, as text. "
    return {"type": "string", "description": f"{said} {kind}Empty if there is none.".strip()} | (
        {"enum": [*dict.fromkeys([*node["enum"], ""])]} if "enum" in node else {}
    )


def restored(value: Any, schema: Schema, shape: Shape) -> Any:
    """With the user's types. A key that the schema lacks is dropped, and so is a null that it does not allow."""
    if isinstance(value, dict) and shape.properties:
        shapes = {key: schema.shape(nodes) for key, nodes in shape.properties.items() if key in value}
        found = {key: restored(value[key], schema, inner) for key, inner in shapes.items()}
        found = {key: inner for key, inner in found.items() if inner is not None or shapes[key].allows_null}
        return found if any(inner not in (None, [], {}) for inner in found.values()) else None
    if isinstance(value, list):
        items = (restored(item, schema, schema.shape(shape.items)) for item in value)
        return [item for item in items if item is not None]
    return typed(value.strip(), shape) if isinstance(value, str) else value


def merged(earlier: Any, later: Any) -> Any:
    """The answers for other fields or for later pages. Rows add up, and of two values the first stands."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return {key: merged(earlier.get(key), later.get(key)) for key in earlier | later}
    if isinstance(earlier, list) and isinstance(later, list):
        return [*earlier, *(item for item in later if isinstance(item, dict | list) or item not in earlier)]
    return later if earlier is None else earlier


def _size(node: Json) -> int:
    if "properties" in node:
        return sum(map(_size, node["properties"].values()))
    return _size(node["items"]) if "items" in node else 1
