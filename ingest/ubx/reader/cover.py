"""What a manual's first pages say about it."""

import re
from datetime import date
from typing import TYPE_CHECKING

from tieout.ingest.pages import see
from tieout.ingest.ubx.reader.lines import page_lines, plain
from tieout.ingest.ubx.reader.manual import Manual

if TYPE_CHECKING:
    import pymupdf

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)?[-. ]+({'|'.join(_MONTHS)})[a-z]*[-., ]+(\d{{4}})\b", re.IGNORECASE)
_NUMBER = r"UBX(?:DOC)?-\d[\d-]*\d|GPS\.G\d-[A-Z]+-\d+"
_FIRMWARE = r"\b(?!UBX|ROM|FW)([A-Z]{3,4}(?: ?L\dL\d)? \d{1,2}\.\d\d[A-Z]?\d*)\b"
_VERSION = r"\d\d(?:\.\d\d?)?(?!\d)"
_VERSIONS = re.compile(
    rf"(?:protocol|interface|specification|UBX)(?: \(| )(?:versions?:? |v)"
    rf"({_VERSION}(?:(?:[-, ]|up|to|and|version)+{_VERSION})*)",
    re.IGNORECASE,
)


def read_cover(document: "pymupdf.Document") -> Manual:
    """A manual with no tables yet. What the first two pages do not state stays null."""
    sheets = [document[index] for index in range(min(2, document.page_count))]
    lines = [line.text for sheet in sheets for line in page_lines(sheet)]
    texts = [plain(see(sheet).rough_text) for sheet in sheets]
    cover = [" ".join(page.split()) for page in texts]
    text = re.sub(r"(?<=\d\.) (?=\d\d?\b)", "", " ".join(cover))
    title = _first(r"(?m)^Title:? (.+)", "\n".join(lines)) or _first(r"(\w.*)", texts[0])
    versions = [version for listed in _VERSIONS.findall(text) for version in re.findall(_VERSION, listed)]
    return Manual(
        page_count=document.page_count,
        title=title,
        firmware=_first(_FIRMWARE, f"{title} / {cover[0]}") or _only_firmware(text),
        protocol_version=max(versions, key=lambda version: (float(version), len(version)), default=None),
        published=_published(text),
        document_number=_first(rf"({_NUMBER})", text) or _first(r"Document number:? (\S+)", text),
        revision=_first(r"\b(R\d\d)\b", text) or _first(r"GPS\.G\d-[A-Z]+-\d+-([A-Z]\d?)\b", text),
    )


def _first(pattern: str, text: str) -> str | None:
    return match[1].strip() if (match := re.search(pattern, text)) else None


def _only_firmware(text: str) -> str | None:
    """A manual for many products lists many, and then none of them is the manual's."""
    listed = set(re.findall(_FIRMWARE, text))
    return listed.pop() if len(listed) == 1 else None


def _published(text: str) -> date | None:
    text = text.partition("Revision and date")[2] or text
    try:
        if match := _DATE.search(text):
            return date(int(match[3]), _MONTHS.index(match[2].lower()) + 1, int(match[1]))
        return date.fromisoformat(iso) if (iso := _first(r"\b(20\d\d-\d\d-\d\d)\b", text)) else None
    except ValueError:
        return None
