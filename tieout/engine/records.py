"""Dataclasses and settings as DuckDB types, and back."""

import dataclasses
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path, PurePath
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec
from pydantic import BaseModel

T = TypeVar("T")

_SCALARS: dict[Any, str] = {
    bool: "boolean",
    int: "bigint",
    float: "double",
    str: "varchar",
    Path: "varchar",
    date: "date",
    datetime: "timestamp",
    Decimal: "decimal(28, 6)",
}


@cache
def _hints(record: type[Any]) -> dict[str, Any]:
    if dataclasses.is_dataclass(record):
        hints = get_type_hints(record)
        return {field.name: hints[field.name] for field in dataclasses.fields(record)}
    return {name: field.annotation for name, field in record.model_fields.items()}


def _required(hint: Any) -> Any:
    """The hint without `Annotated` and `| None`."""
    if get_origin(hint) is Annotated:
        return _required(get_args(hint)[0])
    if get_origin(hint) in (Union, UnionType):
        options = [option for option in get_args(hint) if option is not NoneType]
        return _required(options[0]) if len(options) == 1 else Any
    return hint


def _is_record(hint: Any) -> bool:
    return isinstance(hint, type) and (dataclasses.is_dataclass(hint) or issubclass(hint, BaseModel))


def sql_type(hint: Any) -> str:
    """The DuckDB type of a Python annotation. What has no fixed shape is `json`."""
    hint = _required(hint)
    if get_origin(hint) in (list, tuple):
        return f"{sql_type(get_args(hint)[0])}[]"
    if get_origin(hint) is Literal:
        return sql_type(type(get_args(hint)[0]))
    if _is_record(hint):
        return struct_type(columns(hint))
    return _SCALARS.get(hint, "json")


def struct_type(types: dict[str, str]) -> str:
    """The DuckDB type of a struct with these members."""
    return "struct({})".format(", ".join(f'"{name}" {kind}' for name, kind in types.items()))


def columns(record: type) -> dict[str, str]:
    """Column names and DuckDB types, one for each field."""
    return {name: sql_type(hint) for name, hint in _hints(record).items()}


def from_row(record: type[T], row: dict[str, Any]) -> T:
    """A dataclass from a row or a struct. Columns that it has no field for are ignored."""
    kind: type = record
    return record(**{name: _convert(hint, row[name]) for name, hint in _hints(kind).items() if name in row})


def _convert(hint: Any, value: Any) -> Any:
    hint = _required(hint)
    if value is None:
        return None
    if get_origin(hint) in (list, tuple):
        return get_origin(hint)(_convert(get_args(hint)[0], item) for item in value)
    return from_row(hint, value) if _is_record(hint) else value


def _as_json(value: Any) -> Any:
    if isinstance(value, PurePath):
        return value.as_posix()
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json")
    raise TypeError(f"{type(value).__name__} cannot be stored")


_ENCODER = msgspec.json.Encoder(enc_hook=_as_json, decimal_format=lambda number: format(number, "f"))


def json_line(value: Any) -> bytes:
    """One line of JSON, which DuckDB reads back as the value's `sql_type`."""
    return _ENCODER.encode(value) + b"\n"
