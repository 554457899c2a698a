"""Writes a Python module that decodes UBX packets and builds CFG-VALSET ones, from tieout's exports alone.

python examples/ubx_codec/generate.py warehouse/exports/ubx > ubx_codec.py

The module is runtime.py with its two tables filled in. It needs only the standard library.
"""

import json
import sys
from pathlib import Path
from pprint import pformat
from typing import Any

Json = dict[str, Any]

SUPPORTED = {"verified", "single_source_verified", "accepted", "consistent"}
"""A message or a key is left out unless a page, a person or a consensus stands behind it."""


def generate(exports: Path) -> str:
    """The module's source."""
    messages = _supported(exports / "ubx_messages.json", "messages")
    keys = _supported(exports / "config_keys.json", "keys")
    if not messages:
        raise SystemExit(f"{exports} has no ubx_messages.json with a supported message. Run `tieout run` first.")
    layouts = [_layout(message, form) for message in messages for form in (message, *message["alternatives"])]
    # Of the layouts that fit a packet, the first is used: one with a version or a selector, then one that is sent.
    layouts.sort(key=lambda layout: (-len(layout["when"]), layout["is_input"]))
    source = Path(__file__).with_name("runtime.py").read_text(encoding="utf-8")
    source = source.replace("MESSAGES: list[Json] = []", f"MESSAGES: list[Json] = {_literal(layouts)}")
    return source.replace("KEYS: Json = {}", f"KEYS: Json = {_literal({key['name']: _key(key) for key in keys})}")


def _supported(path: Path, name: str) -> list[Json]:
    items = json.loads(path.read_text(encoding="utf-8"))[name] if path.exists() else []
    return [item for item in items if item["status"] in SUPPORTED]


def _literal(value: object) -> str:
    return pformat(value, width=120, sort_dicts=False).encode("ascii", "backslashreplace").decode()


def _layout(message: Json, form: Json) -> Json:
    selector = message["selector"]
    when = {selector["version_field"]: selector["version"], selector["field"]: selector["value"]}
    return {
        "name": message["name"],
        "ids": (message["class_id"], message["message_id"]),
        "is_input": message["direction"] in ("input", "set", "command", "poll_request"),
        "when": {name: value for name, value in when.items() if value is not None},
        "size": form["length"]["fixed_bytes"],
        "fields": _fields(form["fields"]),
        "groups": [
            {
                "times": group["count_field"] or group["constant_count"],
                "is_optional": group["repeat"] == "optional",
                "size": group["size_bytes"],
                "fields": _fields(group["fields"]),
            }
            for group in form["repeated_groups"]
        ],
    }


def _fields(fields: list[Json]) -> list[Json]:
    return [
        _quantity(field)
        | {"offset": field["byte_offset"], "size": field["size_bytes"], "count": field["count"]}
        | {"bits": [_quantity(bit) | {"start": bit["bit_start"], "end": bit["bit_end"]} for bit in field["bits"]]}
        for field in fields
        if not field["reserved"]
    ]


def _quantity(item: Json) -> Json:
    """A value whose scale was withheld, or is a formula, stays raw and is named so."""
    is_raw = item["scale_status"] in ("disputed", "flagged") or (item["scale"] and item["multiplier"] is None)
    return {
        "name": item["name"] + ("_raw" if is_raw else ""),
        "type": item["data_type"] or "U",
        "scale": item["multiplier"],
        "meanings": {constant["value"]: constant["description"] for constant in item["constants"]},
    }


def _key(key: Json) -> Json:
    return {
        "id": int(key["key_id"], 16),
        "type": key["data_type"],
        "size": key["size_bytes"],
        "scale": key["multiplier"],
        "constants": {one["name"]: one["value"] for one in key["constants"] if one["status"] in SUPPORTED},
    }


if __name__ == "__main__":
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    sys.stdout.write(generate(Path(sys.argv[1])))
