"""Reads a PDF or a picture into tokens and mentions. It says what is printed where, and SQL says whose it is."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tieout.engine.errors import InputError
from tieout.ingest.documents.reader.first_page import mark_parties
from tieout.ingest.documents.reader.hebrew import hebrew_words, is_hebrew
from tieout.ingest.documents.reader.layout import Line, lay_out
from tieout.ingest.documents.reader.mentions import add_page
from tieout.ingest.documents.reader.spellings import Spellings
from tieout.ingest.documents.records import Document, Page
from tieout.ingest.documents.terms import CJK
from tieout.ingest.pages import ocr, see
from tieout.ingest.pages.pdf import open_document
from tieout.ingest.pages.words import UNMOVED, Word, moved

if TYPE_CHECKING:
    import pymupdf

SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff")
MOST_PAGES = 2000
_OTHER_SCRIPTS = re.compile(f"[\u0370-\u06ff\u0900-\u0e7f\ufb1d-\ufefc{CJK}]")
_DECIMAL = re.compile(r"\d+[.,]\d+(?:±|$)")
_LARGE_PICTURE = 0.06
"""Of a page. A smaller one is taken for a logo or a signature."""


class PageWords(NamedTuple):
    """`words` is None for a page that needs OCR, where that is not installed."""

    words: list[Word] | None
    is_ocr: bool
    has_pictures: bool
    matrix: tuple[float, ...] = UNMOVED


def read_document(path: Path) -> list[Document]:
    """A file that cannot be read gives a document with a `problem`, so that it is still its own subject."""
    try:
        return [from_words(read_words(path))]
    except InputError as error:
        if getattr(error.__context__, "errno", None):
            raise
        return [Document(problem=str(error))]


def read_words(path: Path) -> list[PageWords]:
    """From each page's own text where that is sound, and otherwise by OCR."""
    with open_document(path) as document:
        if document.page_count > MOST_PAGES:
            raise InputError(f"it has {document.page_count:,} pages, more than the limit of {MOST_PAGES:,}")
        return [_words(page) for page in document.pages()]


def from_words(pages: list[PageWords]) -> Document:
    """The mentions of those pages."""
    laid_out: list[list[Line]] = []
    for number, page in enumerate(pages, 1):
        laid_out.append(lay_out(page.words or [], number, sum(map(len, laid_out)), page.is_ocr))
    spellings = Spellings.of("\n".join(cell.text for lines in laid_out for line in lines for cell in line.cells))
    mark_parties(laid_out[0])
    document = Document(unread_pages=[number for number, page in enumerate(pages, 1) if page.words is None])
    for number, (page, lines) in enumerate(zip(pages, laid_out, strict=True), 1):
        document.pages.append(
            Page(number, *add_page(document, lines, spellings), page.is_ocr, page.has_pictures, list(page.matrix))
        )
    return document


def _words(page: "pymupdf.Page") -> PageWords:
    seen = see(page)
    is_garbled = seen.text_layer == "garbled" and not _is_in_another_script(seen.rough_text)
    if is_garbled or seen.has_pictured_figure or (seen.text_layer == "none" and not seen.is_blank):
        scanned, matrix = ocr.read_drawn(page) if ocr.is_installed() else (None, UNMOVED)
        return PageWords(scanned, True, False, matrix)
    words = list(hebrew_words(seen.all_letters)) if is_hebrew(seen.rough_text) else seen.words
    words = [word._replace(doubt=1) for word in words] if seen.is_ocr else words  # another program's, with no scores
    is_outlined = not seen.is_ocr and seen.has_outlined_text
    if is_outlined and ocr.is_installed():
        known = [moved(word[:4], (~seen.upright)[:]) for word in words]
        words = [*words, *_besides(words, ocr.read_drawn(page, known=known), seen.upright[:])]
    has_turned_figures = any(_DECIMAL.match(word.text) for word in seen.turned_words)  # a drawing's, and not read
    has_pictures = is_outlined or has_turned_figures or (not seen.is_ocr and seen.largest_picture > _LARGE_PICTURE)
    return PageWords(words, seen.is_ocr, has_pictures, tuple(~seen.upright))


def _besides(words: list[Word], scanned: ocr.Scanned, upright: tuple[float, ...]) -> Iterator[Word]:
    """What OCR reads where the page has no text of its own."""
    for word in scanned.words:
        x0, y0, x1, y1 = moved(moved(word[:4], scanned.matrix), upright)
        if not any(x0 < own.x1 and own.x0 < x1 and y0 < own.y < y1 for own in words):
            yield word._replace(x0=x0, y0=y0, x1=x1, y1=y1)


def _is_in_another_script(text: str) -> bool:
    """The test for a garbled font knows only Latin letters."""
    return 3 * len(_OTHER_SCRIPTS.findall(text)) > sum(map(str.isalpha, text)) and text.count("\ufffd") < 20
