"""Hashes of a text file, by which a record in the ledger knows it however it is saved."""

import codecs
from contextlib import suppress
from typing import Any
from unicodedata import normalize

from tieout.engine.errors import InputError
from tieout.engine.files import data_digest, decode, digest

COLUMNS = {"text_hash": "varchar", "saved_hashes": "varchar[]"}


def text_hashes(data: bytes) -> dict[str, Any]:
    """The values of `COLUMNS`. Stored records name them, so how they are worked out must never change.

    `text_hash` ignores the encoding, the line ends, how accents are composed, and blanks that end a line or the file.
    `saved_hashes` has the file's `content_hash` as it is, and with LF and CRLF, each without and with a UTF-8 mark.
    """
    unix = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    forms = (mark + body for mark in (b"", codecs.BOM_UTF8) for body in (unix, unix.replace(b"\n", b"\r\n")))
    saved = [data_digest(data), *map(data_digest, forms)]
    with suppress(InputError):
        lines = (line.rstrip(" \t") for line in normalize("NFC", decode(data)).split("\n"))
        return {"text_hash": digest("\n".join(lines).strip("\n")), "saved_hashes": saved}
    return {"text_hash": saved[0], "saved_hashes": saved}
