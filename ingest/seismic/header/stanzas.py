"""The stanzas of extended text headers that lay out the trace header."""

import re
from collections.abc import Iterator

from tieout.ingest.seismic.header.positions import Position
from tieout.ingest.seismic.header.vocabulary import table

_CARD = 80
_MOST_LINES = 400


def read_stanzas(text: str) -> tuple[list[Position], list[str]]:
    """The positions in `SEG:Layout` and `SEG: Trace Header Mapping`, and the lines that are in no stanza."""
    prose, *stanzas = re.split(r"\(\(([^()]{1,80})\)\)", text)
    positions: list[Position] = []
    for name, body in zip(stanzas[::2], stanzas[1::2], strict=True):
        name = name.replace(" ", "").lower()
        if name.startswith("seg:layout"):
            positions += _layout(body)
        elif name.startswith("seg:traceheadermapping"):
            positions += _mapping(body)
    lines = prose.splitlines() if "\n" in prose else [prose[at : at + _CARD] for at in range(0, len(prose), _CARD)]
    return list({position.name: position for position in positions}.values()), lines[:_MOST_LINES]


def _layout(xml: str) -> Iterator[Position]:
    extension = None
    for tag in re.finditer(r"<(/?)(entry|extension)\b([^<>]*)>", re.sub(r"<!--.*?-->", "", xml, flags=re.DOTALL)):
        given = dict(re.findall(r"""([\w-]+)\s*=\s*["']([^"']*)""", tag[3]))
        if tag[2] == "extension":
            extension = None if tag[1] else given.get("name", "")
        elif not tag[1]:
            yield from _position(extension, given.get("name", ""), given.get("byte", ""), given.get("type", ""))


def _mapping(stanza: str) -> Iterator[Position]:
    header, name, byte = None, "", ""
    for line in stanza.splitlines():
        keyword, _, value = line.partition("=")
        keyword, value = re.sub(r"[\s\d]", "", keyword).lower(), value.strip(" .")
        if keyword == "headername":
            header = value
        elif keyword == "fieldname":
            name = value
        elif keyword == "byteposition":
            byte = value
        elif keyword.startswith("valueformat"):
            yield from _position(header, name, byte, value)
            name = ""


def _position(header: str | None, name: str, byte: str, kind: str) -> Iterator[Position]:
    """The standard's own extension adds nothing, and a field in any other is not read."""
    known = table("words")["stanza_fields"].get(name.lower())
    if known and header != "SEG00001":
        code = table("words")["stanza_types"].get(kind.lower())
        is_read = code and header in (None, "SEG00000") and re.fullmatch(r"0*[1-9][0-9]{0,2}", byte)
        yield Position(known, int(byte) if is_read else None, code)
