"""The JSON values in a CSV file."""

import csv
import io
import re
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from tieout.engine.errors import InputError
from tieout.ingest.documents.schema import Schema, Shape
from tieout.ingest.documents.terms import fold
from tieout.ingest.text import Entry, parse_json

NAMING_KEYS = (
    "document",
    "documentname",
    "file",
    "filename",
    "sourcefile",
    "source",
    "path",
    "pdf",
    "doc",
    "documentid",
)
"""The letters of a key that may name an extraction's document."""


def read_csv(text: str, schema: Schema) -> list[Entry]:
    """A heading such as `seller.name` is a path, and each cell takes the type that the schema gives it.

    The headings are the first line with one that names a field or the document, so a title may stand above them.
    """
    lines = ["" if line.startswith("```") else line for line in text.split("\n")]
    known = {*NAMING_KEYS, *_keys(schema.shape([schema.root]), schema)}
    counts = [len(known & {fold(cell.partition(".")[0]) for cell in re.split("[,;\t]", line)}) for line in lines[:20]]
    start = counts.index(max(counts)) if any(counts) else next((at for at, line in enumerate(lines) if line.strip()), 0)
    delimiter = max(",;\t", key=lines[start].count)
    reader = csv.reader(io.StringIO("\n".join(lines[start:])), delimiter=delimiter, skipinitialspace=True)
    entries = []
    try:
        headings = [heading.strip() for heading in next(reader, [])]
        if len(named := list(filter(None, headings))) != len(set(named)):
            raise InputError("two of its columns have the same heading")
        for cells in reader:
            line = start + reader.line_num
            if any(cell.strip() for cell in cells[len(headings) :]):
                entries.append(Entry(None, line, "it has more cells than there are headings"))
            elif any(map(str.strip, cells)):
                entries.append(Entry(_row(headings, cells, schema, delimiter == ";"), line))
    except csv.Error as error:
        raise InputError(f"it is not valid CSV (line {start + reader.line_num}: {error})") from None
    return entries


def _keys(shape: Shape, schema: Schema) -> dict[str, str]:
    """An object's keys by their letters, and by those of their titles."""
    titles = {fold(schema.shape(nodes).title): key for key, nodes in shape.properties.items()}
    return {name: key for name, key in (titles | {fold(key): key for key in shape.properties}).items() if name}


def _row(headings: list[str], cells: list[str], schema: Schema, has_decimal_comma: bool) -> dict[str, Any]:
    root, data = schema.shape([schema.root]), dict[str, Any]()
    for heading, cell in zip(headings, cells, strict=False):
        is_path = heading not in root.properties and fold(heading.partition(".")[0]) in _keys(root, schema)
        parts = heading.split(".") if is_path and not heading.endswith(".") else [heading]
        holder, shape = data, root
        for at, part in enumerate(parts if heading else (), 1):
            key = part if part in shape.properties else _keys(shape, schema).get(fold(part), part)
            shape = schema.shape(shape.properties.get(key, []))
            if at == len(parts):
                holder[key] = typed(cell.strip(), shape, has_decimal_comma)
            else:
                holder[key] = holder[key] if isinstance(holder.get(key), dict) else {}
                holder = holder[key]
    return data


def typed(text: str, shape: Shape, has_decimal_comma: bool = False) -> Any:
    """Text as the type of its field. What is not of that type stays text, and so breaks the schema."""
    if not text or "string" in shape.types or (not shape.types and re.match(r"0\d|\d{16}", text)):
        return text or None
    plain = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", normalize("NFKC", text)).replace("−", "-")
    if re.fullmatch(r"-?(\d+|\d{1,3}(\.\d{3})+),\d+", plain) and (
        has_decimal_comma or not re.fullmatch(r"-?\d+,\d{3}", plain)
    ):
        text = plain.replace(".", "").replace(",", ".")
    elif re.fullmatch(r"-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?", plain) and (shape.types or " " not in text):
        text = plain.replace(",", "")
    with suppress(InputError):
        return parse_json(text.lower() if text.lower() in ("true", "false") else text)
    return text
