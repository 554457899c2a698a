"""A PDF's page as the reader needs it: its numbers, and its words as a sheet."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import TYPE_CHECKING

from tieout.ingest.finance.reader.sheets import Sheet, levelled
from tieout.ingest.finance.statement import Page
from tieout.ingest.pages.words import Word

if TYPE_CHECKING:
    from tieout.ingest.pages.page import SeenPage

_NUMBER = re.compile(r"\d[\d,.'’]*(?:[ \u00a0\u202f\u2009]\d{3}(?!\d|[,.]\d{3})(?:[,.]\d+)?)*")


def numbers_in(text: str) -> list[Decimal]:
    """Each distinct number. One that may be written in either of two styles is there in both readings."""
    found = set()
    for token in set(_NUMBER.findall(text)):
        if token.isdecimal():
            found.add(token)
            continue
        parts = token.split()
        for written in {*parts, "".join(parts)}:
            bare = re.sub("['’]", "", written.rstrip(".,"))
            if re.fullmatch(r"\d+(?:,\d\d)*(?:,\d{3})*(?:\.\d+)?", bare) and not re.search(r",\d\d$", bare):
                found.add(bare.replace(",", ""))
            if re.fullmatch(r"\d+(?:\.\d{3})*(?:,\d+)?", bare) and not re.fullmatch(r"\d+,\d{3}", bare):
                found.add(bare.replace(".", "").replace(",", "."))
    return sorted({Decimal(number) for number in found if len(number) < 19})


def sheet_of(page: "SeenPage", record: Page) -> Sheet:
    """Its level words. The page's record is corrected by what this closer reading shows."""
    if page.text != page.rough_text:
        record.figures = numbers_in(page.text)
    width, height = page.size
    words = [part for word in page.words for part in _parted(word)]
    sheet = Sheet(page.number, words, tuple(~page.upright), fold=width / 2 if width > 1.2 * height else None)
    if page.has_pictured_figure:
        record.text_layer = "scanned"
        sheet = replace(sheet, doubt=f"A picture is pasted over a figure on page {page.number}.")
    return levelled(sheet) if page.is_ocr else sheet


def _parted(word: Word) -> list[Word]:
    """Between letters, a glyph with no Unicode value is a space. In a figure it may be a digit, and stays."""
    if "\ufffd" not in word.text or not any(map(str.isalpha, word.text)):
        return [word]
    return [word.part(*found.span()) for found in re.finditer("[^\ufffd]+", word.text)]
