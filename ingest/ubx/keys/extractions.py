"""Files of extracted configuration keys: a list under `keys`, or lists under `groups`, in any spelling."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.text import read_json
from tieout.ingest.ubx.extractions import given_error, llm_name, named_manual
from tieout.ingest.ubx.keys.key import Key
from tieout.ingest.ubx.layout import Constant
from tieout.ingest.ubx.loose import Loose, excerpt, integer, named_items, stated, text
from tieout.ingest.ubx.transcribe_fields import transcribe_bits, transcribe_scale

_KEYS = ("keys", "config_keys", "configuration_keys", "items")
_ID = re.compile(r"0x[0-9a-f]{1,8}", re.IGNORECASE)


@dataclass(slots=True)
class KeyExtraction:
    """What an LLM delivered for one key."""

    manual_file: str | None
    """The manual as the file names it. Null where the file does not say."""
    extractor: str | None
    key: Key
    problems: list[str] = field(default_factory=list)
    """A sentence for each thing that could not be transcribed."""


def read_key_extractions(path: Path) -> list[KeyExtraction]:
    """Every key in the file, in its order. One that is under both `keys` and `groups` gives two records."""
    content = read_json(path)
    wrapper = Loose(content if isinstance(content, dict) else {"keys": content})
    entries = list(_entries(wrapper))
    if not any(isinstance(entry, dict) and _name(Loose(entry)) for entry in entries):
        if error := given_error(wrapper):
            raise InputError(f"it names no key and holds only an error: {error}")
        if entries or wrapper.get(*_KEYS) != [] or not named_manual(wrapper):
            raise InputError("it holds no configuration key (an object with a name, key_id and data_type, under keys)")
    manual, extractor = named_manual(wrapper), llm_name(wrapper)
    return [KeyExtraction(manual, extractor, *_key(entry, number)) for number, entry in enumerate(entries, 1)]


def key_id(value: Any) -> int | None:
    """An id of 32 bits, from a number or its text."""
    if isinstance(value, str) and _ID.fullmatch(value.strip()):
        return int(value, 16)
    found = integer(value)
    return found if found is not None and found >= 0 else None


def _entries(wrapper: Loose) -> Iterator[Any]:
    groups = named_items(wrapper.get("groups"), "groups", [])
    for keys in (holder.get(*_KEYS) for holder in (wrapper, *map(Loose, groups))):
        if isinstance(keys, dict):
            yield from ({"name": name, **item} if isinstance(item, dict) else item for name, item in keys.items())
        elif isinstance(keys, list):
            yield from keys


def _name(entry: Loose) -> str | None:
    name = entry.get("name", "key_name", "item")
    return text(name) if isinstance(name, str) else None


def _key(entry: Any, number: int) -> tuple[Key, list[str]]:
    if not isinstance(entry, dict):
        return Key(f"entry {number}", None, None), [f"Entry {number} is {excerpt(entry)}, not an object."]
    values = Loose(entry)
    problems: list[str] = []
    written_id, data_type = values.get("key_id", "id"), stated(values.get("data_type", "type"))
    key = Key(
        name=_name(values) or f"entry {number}",
        key_id=key_id(written_id),
        data_type=data_type and data_type.upper(),
        scale=transcribe_scale(values.get("scale", "scaling"))[0],
        unit=stated(values.get("unit", "units")),
        description=text(values.get("description", "desc")),
        constants=_constants(values.get("inline_enum", "enum", "enumeration", "constants"), problems),
    )
    key.bits = transcribe_bits(values.get("bitfield", "bits"), key.name, problems)
    if key.key_id is None and stated(written_id):
        problems.append(f"The id is given as {excerpt(written_id)}, which is not a number of 32 bits.")
    return key, problems


def _constants(value: Any, problems: list[str]) -> list[Constant]:
    """From a list of objects, or an object of names with an object or a bare number each."""
    if isinstance(value, dict):
        inner = Loose(value).get("values", "constants")
        value = inner if isinstance(inner, dict | list) else value
    if isinstance(value, dict):
        value = [{"name": name, **(one if isinstance(one, dict) else {"value": one})} for name, one in value.items()]
    return [
        Constant(text(one.get("value")), text(one.get("name", "constant")), text(one.get("description", "desc")))
        for one in map(Loose, named_items(value, "constants", problems))
    ]
