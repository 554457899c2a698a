"""A user's JSON Schema: whether an extraction keeps to it, and what it says of each field."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from tieout.engine.errors import InputError
from tieout.ingest.documents.pointers import join, split
from tieout.ingest.documents.records import Violation
from tieout.ingest.text import parse_json

MOST_DEPTH = 32
"""Of objects and arrays in an extraction, and so of the schema that is looked at."""
_MOST_VIOLATIONS = 1000
_TEXTS = ("title", "description", "format")


@dataclass
class Shape:
    """All that the schema says of one place, through its `$ref`, `allOf`, `anyOf` and `oneOf`."""

    title: str = ""
    description: str = ""
    format: str = ""
    types: list[str] = field(default_factory=list)
    properties: dict[str, list[Any]] = field(default_factory=dict)
    items: list[Any] = field(default_factory=list)
    others: list[Any] = field(default_factory=list)
    """For the keys that `properties` lacks."""
    labels: list[str] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)
    """Those of its `enum` and `const`."""
    has_null: bool = False
    is_inferred: bool = False

    @property
    def allows_null(self) -> bool:
        """As does one that names no type."""
        return self.has_null or not (self.types or self.choices)


class Schema:
    """Raises `InputError`, with the place, for one that is broken. Nothing is ever fetched."""

    def __init__(self, text: str) -> None:
        import jsonschema_rs

        self.root = _from_openapi(_unwrapped(parse_json(text)))
        if not isinstance(self.root, dict | bool):
            raise InputError("a schema must be a JSON object")
        is_old = isinstance(self.root, dict) and "$schema" not in self.root and "prefixItems" not in text
        make: Any = jsonschema_rs.Draft7Validator if is_old and '"$defs"' not in text else jsonschema_rs.validator_for
        try:
            self._validator = make(self.root, retriever=_refuse, validate_formats=True)
        except (jsonschema_rs.ValidationError, jsonschema_rs.ReferencingError, ValueError) as error:
            place = join("", *getattr(error, "instance_path", ()))
            cause = str(getattr(error, "message", error)).rpartition("InputError: ")[2]
            raise InputError(f"it is not a valid schema{f' at {place}' if place else ''}: {cause[:300]}") from None

    def shape(self, nodes: list[Any]) -> Shape:
        """The outermost title and description count."""
        shape, seen, waiting = Shape(), set[int](), list(nodes)
        while waiting:
            node = waiting.pop(0)
            if not isinstance(node, dict) or id(node) in seen:
                continue
            seen.add(id(node))
            _add(shape, node)
            waiting += [self._target(node["$ref"])] if isinstance(node.get("$ref"), str) else []
            waiting += [part for name in ("allOf", "anyOf", "oneOf") for part in node.get(name, ())]
        return shape

    def shape_at(self, pointer: str) -> Shape:
        """Of the value that a pointer names."""
        shape = self.shape([self.root])
        for key in split(pointer) if pointer else ():
            shape = self.shape(shape.items or shape.properties.get(key, shape.others))
        return shape

    def violations(self, data: Any) -> list[Violation]:
        """A missing or a forbidden key is named by its own pointer."""
        found = []
        for error, _ in zip(self._validator.iter_errors(data), range(_MOST_VIOLATIONS), strict=False):
            for inner in _closest(error):
                pointer, kind = join("", *inner.instance_path), inner.kind
                keys = [kind.property] if hasattr(kind, "property") else getattr(kind, "unexpected", None)
                found += [
                    Violation(at, inner.message[:300]) for at in [join(pointer, key) for key in keys or ()] or [pointer]
                ]
        return found

    def _target(self, reference: str) -> Any:
        node = self.root
        for part in unquote(reference.partition("#")[2]).split("/")[1:]:
            key = part.replace("~1", "/").replace("~0", "~")
            node = node[int(key)] if isinstance(node, list) else node.get(key) if isinstance(node, dict) else None
        return node


@lru_cache(maxsize=16)
def parse_schema(text: str | None) -> Schema:
    """With no text, one that allows anything."""
    return Schema("{}" if text is None else text)


def _refuse(address: str) -> Any:
    raise InputError(f"it refers to {address}, and only a $ref within the file is followed")


def _unwrapped(root: Any) -> Any:
    """The providers' SDKs put a schema in a wrapper."""
    for key in ("json_schema", "function", "schema", "input_schema", "parameters"):
        if isinstance(root, dict) and isinstance(root.get(key), dict) and "properties" not in root:
            root = root[key]
    return root


def _from_openapi(node: Any) -> Any:
    """Gemini's schemas have their types in capitals, and `nullable`."""
    if isinstance(node, list):
        return list(map(_from_openapi, node))
    if not isinstance(node, dict):
        return node
    copy = {
        key: value if key in ("enum", "const") and not isinstance(value, dict) else _from_openapi(value)
        for key, value in node.items()
    }
    if isinstance(node.get("type"), str):
        copy["type"] = node["type"].lower()
        if node.get("nullable") is True:
            copy |= {"type": [copy["type"], "null"]} | ({"enum": [*node["enum"], None]} if "enum" in node else {})
    return copy


def _closest(error: Any) -> list[Any]:
    """For an object or null, what is wrong lies within the object."""
    branches = [branch for branch in getattr(error.kind, "context", None) or () if branch]
    inner = [
        b
        for b in branches
        if all(len(each.instance_path) > len(error.instance_path) or hasattr(each.kind, "property") for each in b)
    ]
    return [found for each in min(inner, key=len) for found in _closest(each)] if inner else [error]


def _add(shape: Shape, node: dict[str, Any]) -> None:
    for name in _TEXTS:
        if not getattr(shape, name) and isinstance(node.get(name), str):
            setattr(shape, name, node[name])
    shape.types += [name for name in _listed(node.get("type")) if name != "null"]
    for key, child in node.get("properties", {}).items():
        shape.properties.setdefault(key, []).append(child)
    shape.items += _listed(node.get("items")) + _listed(node.get("prefixItems"))
    shape.others += _listed(node.get("additionalProperties"))
    shape.labels += [label for label in _listed(node.get("x-labels")) if isinstance(label, str)]
    choices = [*node.get("enum", ()), *([node["const"]] if "const" in node else [])]
    shape.choices += [choice for choice in choices if choice is not None]
    shape.has_null |= None in choices or "null" in _listed(node.get("type"))
    shape.is_inferred |= node.get("x-inferred") is True


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
