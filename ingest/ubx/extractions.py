"""Extraction files: one per manual or one per message, under whatever wrapper the tool put around the answers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from tieout.engine.errors import InputError
from tieout.ingest.text import parse_json, read_json
from tieout.ingest.ubx.layout import Definition
from tieout.ingest.ubx.loose import Loose, excerpt, fold, text
from tieout.ingest.ubx.transcribe import CLASS_ID, FIELDS, LENGTH, MESSAGE_ID, NAME, PAYLOAD, transcribe

_MESSAGE_NAME = re.compile(r"(?i:UBX[-_ ][A-Z0-9]+[-_ ][A-Z0-9])|[A-Z]{3}[0-9]?[-_][A-Z]")
_FENCED = re.compile(r"```(?:json)?(.*?)(?:```|$)", re.DOTALL | re.IGNORECASE)
_MANUAL = ("source_document", "manual", "manual_file", "manual_name", "source_pdf", "pdf", "pdf_file", "pdf_path")
_METADATA = ("extraction_metadata", "metadata", "meta")
_NOT_ANSWERS = frozenset(map(fold, ("review", "conversation", "prompt", "consensus", *_METADATA)))
_LAYOUT = frozenset(map(fold, (*PAYLOAD, *FIELDS, *LENGTH)))
_DEEPEST_WRAPPER = 8


@dataclass(slots=True)
class Extraction:
    """What an LLM delivered for one message."""

    manual_file: str | None
    """The manual as the file names it, with or without folders and `.pdf`. Null where the file does not say."""
    requested_name: str | None
    """The message that was asked for, or else the definition's own name."""
    extractor: str | None
    kind: str
    """`answer`; `review`, a second pass's corrected definition; or `error_log`, an entry in a log of failures."""
    definition: Definition | None
    failure: str | None = None
    """The error given in place of an answer."""
    problems: list[str] = field(default_factory=list)
    """A sentence for each thing that could not be transcribed."""


@dataclass(slots=True)
class _Wrapper:
    """What the enclosing objects have said."""

    manual_file: str | None = None
    requested_name: str | None = None
    extractor: str | None = None
    kind: str = "answer"

    def failed(self, failure: str | None) -> Extraction:
        return Extraction(self.manual_file, self.requested_name, self.extractor, self.kind, None, failure)


def read_extractions(path: Path) -> list[Extraction]:
    """Everything that the file delivers, in its order. A name given twice gives two records."""
    content = read_json(path)
    extractions = find_extractions(content)
    keys = Loose(content if isinstance(content, dict) else {})
    if extractions:
        return extractions
    if error := given_error(keys):
        raise InputError(f"it names no message and holds only an error: {error}")
    if content == [] or (keys.get("messages") == [] and keys.get(*_MANUAL)):
        return []
    raise InputError("it holds no UBX message definition (an object with a name, class_id, message_id and payload)")


def find_extractions(content: Any, requested_name: str | None = None) -> list[Extraction]:
    """The extractions in any JSON value, or in an LLM's reply that has JSON in its text."""
    return list(_search(content, _Wrapper(requested_name=requested_name), 0))


def _search(value: Any, wrapper: _Wrapper, depth: int) -> Iterator[Extraction]:
    if depth > _DEEPEST_WRAPPER:
        return
    if isinstance(value, dict):
        yield from _search_object(value, wrapper, depth + 1)
    elif isinstance(value, list):
        yield from _search_list(value, wrapper, depth + 1)
    elif isinstance(value, str) and "{" in value:
        for block in _FENCED.findall(value) or [value]:
            with suppress(InputError):  # the wrapper reports an answer that holds no definition
                yield from _search(parse_json(block), wrapper, depth + 1)


def _search_list(items: list[Any], wrapper: _Wrapper, depth: int) -> Iterator[Extraction]:
    """In a list of messages, an entry that is no message is a failure of its own."""
    found = [list(_search(item, wrapper, depth)) for item in items]
    if any(found):
        for position, (item, extractions) in enumerate(zip(items, found, strict=True), 1):
            if extractions:
                yield from extractions
                continue
            keys = Loose(item if isinstance(item, dict) else {})
            name = text(keys.get(*NAME)) or wrapper.requested_name or f"entry {position}"
            failure = given_error(keys) or f"entry {position} is no message definition: {excerpt(item)}"
            yield replace(wrapper, requested_name=name).failed(failure)


def _search_object(value: dict[str, Any], outer: _Wrapper, depth: int) -> Iterator[Extraction]:
    keys = Loose(value)
    name = _message_name(keys)
    wrapper = _Wrapper(
        named_manual(keys) or outer.manual_file,
        outer.requested_name or name,
        llm_name(keys) or outer.extractor,
        outer.kind,
    )
    error = given_error(keys)
    if _is_definition(keys, wrapper):
        found = list(_definitions(value, keys, wrapper, error))
    else:
        found = [
            extraction
            for key, item in value.items()
            if fold(key) not in _NOT_ANSWERS
            for extraction in _search_member(key, item, wrapper, depth)
        ]
    if found:
        yield from found
    elif name and isinstance(keys.get("errors"), list) and keys.get("message"):
        warnings = keys.get("warnings")
        problems = [line for item in warnings if (line := text(item))] if isinstance(warnings, list) else []
        yield replace(wrapper.failed(error), kind="error_log", problems=problems)
    elif (error and wrapper.requested_name) or (name and keys.get(*NAME, "requested_name")):
        yield wrapper.failed(error or "the answer holds no definition")
    if wrapper.kind == "answer" and (review := keys.get("review")):
        yield from _search(review, replace(wrapper, kind="review"), depth)


def _search_member(key: str, item: Any, wrapper: _Wrapper, depth: int) -> list[Extraction]:
    if wrapper.requested_name or not _MESSAGE_NAME.match(key):
        return list(_search(item, wrapper, depth))
    named = replace(wrapper, requested_name=key)
    found = list(_search(item, named, depth))
    if found or not key.upper().startswith("UBX") or isinstance(item, int | float):
        return found
    return [named.failed(f"the answer holds no definition: {excerpt(item)}")]


def _definitions(value: dict[str, Any], keys: Loose, wrapper: _Wrapper, error: str | None) -> Iterator[Extraction]:
    """The message itself, and each of its `variants` with the message's ids."""
    variants = keys.get("variants")
    variants = [item for item in variants if isinstance(item, dict)] if isinstance(variants, list) else []
    shared = {key: item for key, item in value.items() if fold(key) not in _LAYOUT} if variants else {}
    messages = [value] if keys.get(*PAYLOAD, *FIELDS) or not variants else []
    for message in messages + [shared | variant for variant in variants]:
        definition, problems = transcribe(message, wrapper.requested_name)
        if message is not value and wrapper.requested_name and not _MESSAGE_NAME.match(definition.name):
            definition.name = f"{wrapper.requested_name}-{definition.name}"
        if error and not (definition.fields or definition.groups):
            yield wrapper.failed(error)
            continue
        if error:
            problems.append(f"The answer came with an error: {error}")
        if not definition.name:
            definition.name = "unnamed"
            problems.append("The message has no name.")
        name = wrapper.requested_name or definition.name
        yield Extraction(wrapper.manual_file, name, wrapper.extractor, wrapper.kind, definition, None, problems)


def _is_definition(keys: Loose, wrapper: _Wrapper) -> bool:
    """It takes two of a name, ids and a layout: other JSON has a `payload` or `fields` too."""
    has_ids = keys.get(*CLASS_ID) is not None and keys.get(*MESSAGE_ID) is not None
    has_layout = keys.get(*PAYLOAD, *FIELDS, "variants") is not None
    if has_ids:
        return has_layout or (wrapper.requested_name is not None and keys.get(*LENGTH) is not None)
    payload = keys.get(*PAYLOAD)
    wraps_a_message = isinstance(payload, dict) and Loose(payload).get(*PAYLOAD, *CLASS_ID) is not None
    return has_layout and wrapper.requested_name is not None and not wraps_a_message


def _message_name(keys: Loose) -> str | None:
    for name in (keys.get("requested_name", "message_name"), keys.get("name", "msg_name"), keys.get("message")):
        if isinstance(name, str) and _MESSAGE_NAME.match(name.strip()):
            return name.strip()
    return None


def named_manual(keys: Loose) -> str | None:
    """The manual's file, as the object or its metadata gives it."""
    manual = keys.get(*_MANUAL)
    if manual is None and isinstance(metadata := keys.get(*_METADATA), dict):
        manual = Loose(metadata).get(*_MANUAL)
    if isinstance(manual, dict):
        manual = Loose(manual).get("filename", "file", "path", "name")
    return text(manual) if isinstance(manual, str) else None


def llm_name(keys: Loose) -> str | None:
    """The LLM that the object or its metadata names."""
    name = keys.get("model", "extractor")
    if name is None and isinstance(metadata := keys.get(*_METADATA), dict):
        name = Loose(metadata).get("model", "extractor")
    return text(name) if isinstance(name, str) else None


def given_error(keys: Loose) -> str | None:
    """The errors that the object reports, as one text."""
    error = keys.get("error", "errors", "error_message")
    if not error:
        return None
    return "; ".join(filter(None, map(text, error if isinstance(error, list) else [error]))) or None
