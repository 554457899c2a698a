"""An LLM's JSON for one message, as a `Definition`. It is transcribed, never corrected: SQL judges it."""

import re
from typing import Any

from tieout.ingest.ubx.layout import Definition, Group
from tieout.ingest.ubx.loose import Loose, excerpt, flag, fold, integer, named_items, stated, text
from tieout.ingest.ubx.transcribe_fields import transcribe_fields

NAME = ("name", "message_name", "msg_name")
CLASS_ID = ("class_id", "class", "message_class", "msg_class", "cls")
MESSAGE_ID = ("message_id", "msg_id", "id")
PAYLOAD = ("payload", "payload_structure", "payload_definition")
FIELDS = ("fields", "payload_fields", "fixed_fields")
LENGTH = ("length", "payload_length", "length_bytes", "payload_size")
_GROUPS = ("repeated_groups", "repeating_groups", "repeated_group", "repeated_blocks", "repeated_block", "groups")
_OPTIONAL_GROUPS = ("optional_groups", "optional_group", "optional_blocks", "optional_block")
_KNOWN = frozenset(map(fold, (*FIELDS, *LENGTH, *_GROUPS, *_OPTIONAL_GROUPS)))

_ONE_LENGTH = re.compile(r"(?:fixed\W*)?\(?(\w+)\)?\s*(?:bytes?)?\.?(?:\s*\(?fixed\)?)?", re.IGNORECASE)
_LEADING_CONSTANT = re.compile(r"\(?([0-9]+)\)?\s*(?:bytes?\s*)?(?:\+|or\b)")
_NO_CONSTANT = re.compile(r"(?:[0-9]+\s*[*·×]\s*)?(?:[nN]|\[0\.\.n\]|\w+(?=\s*[*·×]))(?:\s*[*·×]\s*\w+)?(?: bytes)?")


def transcribe(message: dict[str, Any], name: str | None = None) -> tuple[Definition, list[str]]:
    """The message's definition, and a sentence for each thing left out. `name` is used if it gives none itself."""
    problems: list[str] = []
    keys = Loose(message)
    class_id, message_id = _ids(keys, problems)
    definition = Definition(
        name=text(keys.get(*NAME)) or name or "",
        class_id=class_id,
        message_id=message_id,
        direction=text(keys.get("message_type", "direction", "type")),
        description=text(keys.get("description", "title", "summary")),
        comment=text(keys.get("comment", "comments")),
    )
    payload = keys.get(*PAYLOAD)
    if isinstance(payload, dict):
        inner = Loose(payload)
        _report_unknown_lists(payload, problems)
    else:
        inner = Loose({"fields": payload})
    rows, inline_groups = _split(_either(inner, keys, FIELDS))
    definition.fields = transcribe_fields(rows, problems)
    for names, optional in ((_GROUPS, False), (_OPTIONAL_GROUPS, True)):
        groups = _either(inner, keys, names)
        if not (groups or inline_groups):
            continue
        if isinstance(groups, dict) and Loose(groups).get(*FIELDS) is not None:
            groups = [groups]
        for group in named_items(groups, "groups", problems) + ([] if optional else inline_groups):
            definition.groups.append(_group(Loose(group), optional, problems))
    _set_length(definition, _either(inner, keys, LENGTH))
    return definition, problems


def _either(payload: Loose, message: Loose, names: tuple[str, ...]) -> Any:
    value = payload.get(*names)
    return message.get(*names) if value is None else value


def _split(rows: Any) -> tuple[Any, list[dict[str, Any]]]:
    """Take out the groups that are listed among the fields."""
    groups = [row for row in rows if type(row) is dict and "fields" in row] if isinstance(rows, list) else []
    return ([row for row in rows if row not in groups] if groups else rows), groups


def _report_unknown_lists(payload: dict[str, Any], problems: list[str]) -> None:
    for key, value in payload.items():
        if fold(key) not in _KNOWN and isinstance(value, list) and any(isinstance(item, dict) for item in value):
            problems.append(f"The payload's list {excerpt(key)} is neither fields nor groups, and was not read.")


def _ids(keys: Loose, problems: list[str]) -> tuple[int | None, int | None]:
    class_id, message_id = keys.get(*CLASS_ID), keys.get(*MESSAGE_ID)
    if class_id is None or message_id is None:
        both = re.findall(r"0[xX][0-9a-fA-F]+", text(class_id) or text(message_id) or "")
        class_id, message_id = both if len(both) == 2 else (class_id, message_id)
    return _id(class_id, "class", problems), _id(message_id, "message", problems)


def _id(value: Any, what: str, problems: list[str]) -> int | None:
    if (result := integer(value)) is None and (written := stated(value)):
        match = re.fullmatch(r"([0-9a-f]{2})h?|[^0-9]*0x([0-9a-f]{1,2})\b[^0-9]*", written, re.IGNORECASE)
        if match:
            return int(match[1] or match[2], 16)
        problems.append(f"The {what} id is given as {excerpt(value)}, which is not a number.")
    return result


def _set_length(definition: Definition, value: Any) -> None:
    base = None
    if isinstance(value, dict) and len(value) == 1 and type(value.get("fixed")) is int:
        definition.length_text, definition.length_bytes = str(value["fixed"]), integer(value["fixed"])
    elif isinstance(value, dict):
        keys = Loose(value)
        variable = keys.get("variable")
        fixed = keys.get("fixed", "bytes", "value")
        if isinstance(variable, dict):
            keys = Loose(variable)
        elif not variable and fixed is not None and not isinstance(fixed, bool | dict):
            return _set_length(definition, fixed)
        elif fixed is True:
            return _set_length(definition, keys.get("bytes", "value", "size"))
        formula = stated(keys.get("formula", "expression")) or (stated(variable) if isinstance(variable, str) else None)
        least, most = integer(keys.get("min", "minimum")), integer(keys.get("max", "maximum"))
        bases = (integer(keys.get("base", "base_length")), _constant_part(formula), integer(fixed), least)
        base = next((base for base in bases if base is not None), None)
        span = f"{least} to {most}" if least is not None and most is not None else "variable"
        definition.length_text = formula or (span if value else None)
    elif (written := stated(value)) is not None:
        match = _ONE_LENGTH.fullmatch(written)
        definition.length_text = written
        definition.length_bytes = integer(match[1] if match else value)
        base = _constant_part(written)
    definition.base_length_bytes = base
    return None


def _constant_part(formula: str | None) -> int | None:
    """8 for `8 + 12*N` and `(8) or (104)`, 0 for `20*N`."""
    if formula is None:
        return None
    if match := _LEADING_CONSTANT.match(formula):
        return integer(match[1])
    return 0 if _NO_CONSTANT.fullmatch(formula) else None


def _group(keys: Loose, optional: bool, problems: list[str]) -> Group:
    name = text(keys.get("name", "group_name"))
    count = keys.get("constant_count", "count", "repeat_count", "repetitions")
    constant = integer(count)
    count_field = stated(keys.get("count_field", "count_ref", "repeat_field"))
    if count_field is None and constant is None and stated(count) not in ("N", "n"):
        count_field = stated(count)
    kind = text(keys.get("repetition_type", "repeat_type", "repetition", "repeat", "type")) or ""
    size = keys.get("group_size_bytes", "size_bytes", "group_size", "block_size", "size")
    if integer(size) is None and stated(size):
        problems.append(f"The size of group {name or 'without a name'} is {excerpt(size)}, which is not a number.")
    start = keys.get("base_offset", "start_offset", "byte_offset", "offset")
    base_offset = integer(start)
    if base_offset is not None and base_offset < 0:  # LLMs write -1 for "after the group before"
        base_offset = None
    rows, nested = _split(keys.get(*FIELDS))
    if nested or keys.get(*_GROUPS, *_OPTIONAL_GROUPS):
        problems.append(f"Group {name or 'without a name'} holds another group, which was not read.")
    return Group(
        repeat="optional" if optional or flag(keys.get("optional")) else _repeat(fold(kind), count_field, constant),
        size_bytes=integer(size),
        base_offset=base_offset,
        base_offset_text=stated(start) if base_offset is None else None,
        count_field=count_field,
        constant_count=constant,
        name=name,
        fields=transcribe_fields(rows, problems, in_group=True),
    )


def _repeat(kind: str, count_field: str | None, constant: int | None) -> str | None:
    """Models coin their own words for how a group repeats, so what the group gives counts as well."""
    if "optional" in kind:
        return "optional"
    if "fill" in kind or "remain" in kind:
        return "fill"
    if count_field:
        return "count_field"
    if constant is not None or "constant" in kind or "fixed" in kind:
        return "constant"
    if "length" in kind or "variable" in kind:
        return "fill"
    return "count_field" if "field" in kind else None
