"""Turns a question about some pages into a request, and a reply into a reading."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import Template
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import digest, file_digest
from tieout.engine.project.domain import Task
from tieout.engine.project.project import Project
from tieout.engine.work.extractors import llm_version
from tieout.ingest.llm.endpoints import Endpoint
from tieout.ingest.llm.messages import Attachment, Reply, Request
from tieout.ingest.pages.excerpts import as_pdf, as_pictures, as_text
from tieout.ingest.pages.pdf import open_document
from tieout.ingest.text import parse_json, read_text

PROMPTS = Path(__file__).with_name("prompts")
"""The prompts that all domains share."""

MAX_PAGES = 20
_ENDINGS = {
    "cut_off": "the reply was cut off; raise the LLM's max_output_tokens",
    "refused": "the LLM refused to answer",
    "malformed": "the server's reply was malformed",
}


class Answer(BaseModel):
    """The base of a reply's shape. Give no field a default or a bound: every provider takes such a schema."""

    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


@dataclass(frozen=True)
class Question:
    """What to ask an LLM for one task."""

    task: Task
    prompt: str
    """The name of a file in the domain's prompts, without `.md`."""
    answer: type[Answer] | dict[str, Any]
    """Its shape, or a JSON Schema that every provider takes. Of that, a reply is only held to the outermost keys."""
    convert: Callable[[Any], Any]
    """From the answer to the attempt's reading. Raises `InputError` if it is of no use."""
    data: Mapping[str, str] = field(default_factory=dict)
    """By placeholder: text from documents, extractions or findings. It is marked as data."""
    advice: Mapping[str, str] = field(default_factory=dict)
    """By placeholder: text that tieout or the user wrote for the LLM to follow."""
    source: Path | None = None
    """The PDF or the picture."""
    pages: Sequence[int] = ()
    needs_sight: bool = False
    """The pages' text layer is of no use, so they go as pictures or not at all."""
    partial: bool = False
    """More questions are needed for the task, so this one does not use up its turn."""


def prompt_files(project: Project, domain: str, name: str) -> list[Path]:
    """The files of that name that exist: the project's own first, then the built-in one."""
    own = project.path(project.settings.paths.prompts)
    [built_in] = [found.prompts for found in project.domains if found.name == domain]
    return [folder / name for folder in (own / domain, own, *built_in) if (folder / name).is_file()]


def make_request(project: Project, endpoint: Endpoint, question: Question) -> Request:
    """Raises `InputError` if the pages cannot be given to this LLM."""
    schema = question.answer if isinstance(question.answer, dict) else _closed(question.answer.model_json_schema())
    values = {name: _as_data(name, text) for name, text in question.data.items()} | dict(question.advice)
    system, text = (_fill(project, question.task.domain, name, values) for name in ("system", question.prompt))
    attachments: tuple[Attachment, ...] = ()
    source = ""
    if question.source and question.pages:
        pages, attachments = _pages(question.source, question, endpoint)
        text, source = f"{pages}\n\n{text}", file_digest(question.source)
    if not endpoint.enforces_schema:
        text += f"\n\nThe JSON must follow this schema:\n{json.dumps(schema)}"
    # Without this, a retry after a bad reply would be the same request, and get the stored reply.
    text += f"\n\nThis is attempt {question.task.attempt_number}."
    key = digest(llm_version(endpoint.llm), system, text, json.dumps(schema), source, question.needs_sight)
    return Request(key, system, text, schema, attachments, len(question.pages) if attachments else 0)


def read_reply(question: Question, reply: Reply) -> Any:
    """The reading, or `InputError`."""
    if reply.ending != "whole":
        raise InputError(_ENDINGS[reply.ending])
    try:
        answer = parse_json(reply.text)
        if not isinstance(question.answer, dict):
            answer = question.answer.model_validate(answer)
        elif not isinstance(answer, dict) or not answer.keys() & question.answer["properties"].keys():
            raise InputError("it has none of the schema's keys")
    except InputError as error:
        raise InputError(f"the reply is of no use: {error}") from None
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise InputError(f"the reply does not follow the schema ({place}: {first['msg']})") from None
    return question.convert(answer)


def _fill(project: Project, domain: str, name: str, values: Mapping[str, str]) -> str:
    path = prompt_files(project, domain, f"{name}.md")[0]
    try:
        template = Template(read_text(path))
    except InputError as error:  # no fault of the subject, so it must not use up an attempt
        raise TieoutError(f"{path} cannot be read: {error}.") from None
    if unknown := [placeholder for placeholder in template.get_identifiers() if placeholder not in values]:
        raise TieoutError(f"{path}: there is no ${unknown[0]}. Choose from {', '.join(values)}, or write $$ for $.")
    return template.safe_substitute(values).strip()


def _as_data(name: str, text: str) -> str:
    inert = re.sub(r"<(?=\s*/?\s*data)", "&lt;", text, flags=re.IGNORECASE)
    return f'<data name="{name}">\n{inert}\n</data>'


def _pages(source: Path, question: Question, endpoint: Endpoint) -> tuple[str, tuple[Attachment, ...]]:
    """Only the pages asked about leave the machine."""
    numbers = list(question.pages)
    if len(numbers) > MAX_PAGES:
        raise InputError(f"it would take {len(numbers)} pages, and at most {MAX_PAGES} are sent")
    said = f"Attached are pages {', '.join(map(str, numbers))} of the document, in that order."
    with open_document(source) as document:
        if absent := [number for number in numbers if not 1 <= number <= document.page_count]:
            raise InputError(f"the PDF has no page {absent[0]}")
        pages = [document[number - 1] for number in numbers]
        if endpoint.input == "text":
            texts = [as_text(page) for page in pages]
            if question.needs_sight or not any(text.strip() for text in texts):
                raise InputError("the pages have no usable text, and this LLM takes only text (see its `input`)")
            return "\n\n".join(_as_data(f"page {n}", text) for n, text in zip(numbers, texts, strict=True)), ()
        if endpoint.input == "images" or question.needs_sight:
            return said, tuple(Attachment(*picture) for picture in as_pictures(pages))
        return said, (Attachment("application/pdf", as_pdf(pages)),)


def _closed(schema: dict[str, Any], definitions: dict[str, Any] | None = None) -> dict[str, Any]:
    """With references written out, every field required and no other allowed."""
    definitions = definitions or schema.get("$defs", {})
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    closed = {key: value for key, value in schema.items() if key in ("type", "enum", "description")}
    if "properties" in schema:
        closed["properties"] = {name: _closed(inner, definitions) for name, inner in schema["properties"].items()}
        closed |= {"required": list(schema["properties"]), "additionalProperties": False}
    if "items" in schema:
        closed["items"] = _closed(schema["items"], definitions)
    if "anyOf" in schema:
        closed["anyOf"] = [_closed(option, definitions) for option in schema["anyOf"]]
    return closed
