"""The JSON values in a JSON, JSON Lines or CSV file."""

import csv
import io
import re
from contextlib import suppress
from typing import Any, NamedTuple

from tieout.engine.errors import InputError
from tieout.ingest.documents.schema import Schema, Shape
from tieout.ingest.text import parse_json

_FENCED = re.compile(r"^```(?:json\w*)?\s*\n(.*?)^```", re.DOTALL | re.MULTILINE | re.IGNORECASE)


class Entry(NamedTuple):
    """One value, with its line in a file that has several. A line that cannot be read has a `problem`."""

    data: Any
    line: int | None = None
    problem: str | None = None


def parse_answer(text: str) -> Any:
    """JSON, which may be in a code fence among an LLM's other words."""
    fenced = _FENCED.findall(text) if not text.lstrip().startswith(("{", "[")) else []
    return parse_json(fenced[0] if len(fenced) == 1 else text)


def read_lines(text: str) -> list[Entry]:
    """One bad line costs only itself."""
    entries = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith("```"):
            try:
                entries.append(Entry(parse_json(line), number))
            except InputError as error:
                entries.append(Entry(None, number, str(error)))
    return entries


def read_csv(text: str, schema: Schema) -> list[Entry]:
    """A heading such as `seller.name` is a path, and each cell takes the type that the schema gives it."""
    text = re.sub(r"\Asep=.\n", "", text.lstrip("\n"))
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    entries = []
    try:
        headings = [heading.strip() for heading in next(reader, [])]
        if len(named := list(filter(None, headings))) != len(set(named)):
            raise InputError("two of its columns have the same heading")
        for cells in reader:
            if any(cell.strip() for cell in cells[len(headings) :]):
                entries.append(Entry(None, reader.line_num, "it has more cells than there are headings"))
            elif any(map(str.strip, cells)):
                entries.append(Entry(_row(headings, cells, schema, delimiter == ";"), reader.line_num))
    except csv.Error as error:
        raise InputError(f"it is not valid CSV (line {reader.line_num}: {error})") from None
    return entries


def _row(headings: list[str], cells: list[str], schema: Schema, has_decimal_comma: bool) -> dict[str, Any]:
    root, data = schema.shape([schema.root]), dict[str, Any]()
    for heading, cell in zip(headings, cells, strict=False):
        *path, last = heading.split(".") if heading.partition(".")[0] in root.properties else [heading]
        holder, shape = data, root
        for key in path:
            holder = holder[key] = holder[key] if isinstance(holder.get(key), dict) else {}
            shape = schema.shape(shape.properties.get(key, []))
        if heading:
            holder[last] = typed(cell.strip(), schema.shape(shape.properties.get(last, [])), has_decimal_comma)
    return data


def typed(text: str, shape: Shape, has_decimal_comma: bool = False) -> Any:
    """Text as the type of its field. What is not of that type stays text, and so breaks the schema."""
    if not text or "string" in shape.types or (not shape.types and re.match(r"0\d|\d{16}", text)):
        return text or None
    if has_decimal_comma and re.fullmatch(r"-?\d+,\d+", text):
        text = text.replace(",", ".")
    elif not has_decimal_comma and re.fullmatch(r"-?\d{1,3}(,\d{3})+(\.\d+)?", text):
        text = text.replace(",", "")
    with suppress(InputError):
        return parse_json(text.lower() if text.lower() in ("true", "false") else text)
    return text
