"""Opens a PDF and draws its pages, or says why it cannot."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.engine.errors import InputError
from tieout.ingest.pages.layers import settle_layers

if TYPE_CHECKING:
    import pymupdf

MOST_PAGES = 10_000
MOST_PIXELS = 3000
"""Along either side of a drawn page."""

_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"II*\0", b"MM\0*")
_HEAD_BYTES = 1024
_TRUNCATED = "it is truncated: the end of the PDF is missing; download or copy it again"


@contextmanager
def open_pdf(path: Path) -> Iterator["pymupdf.Document"]:
    """The whole document. Damage that shows only when a page is read is an `InputError` too."""
    import pymupdf

    pymupdf.TOOLS.mupdf_display_errors(False)
    pymupdf.TOOLS.mupdf_display_warnings(False)
    data = _pdf_bytes(path)
    try:
        with pymupdf.open(stream=data, filetype="pdf") as document:
            _require_whole(document, data)
            settle_layers(document)
            yield document
    except (pymupdf.FileDataError, pymupdf.mupdf.FzErrorBase) as error:
        raise InputError(f"it is a damaged PDF ({error})" if _is_finished(data) else _TRUNCATED) from None
    finally:
        pymupdf.TOOLS.reset_mupdf_warnings()


@contextmanager
def open_document(path: Path) -> Iterator["pymupdf.Document"]:
    """A PDF, or a PNG, JPEG or TIFF file as a PDF with a page for each of its frames."""
    import pymupdf

    with path.open("rb") as file:
        is_picture = file.read(4).startswith(_PICTURES)
    if not is_picture:
        with open_pdf(path) as document:
            yield document
        return
    pymupdf.TOOLS.mupdf_display_errors(False)
    try:
        with pymupdf.open(stream=path.read_bytes(), filetype="png") as picture:
            data = picture.convert_to_pdf()
    except (RuntimeError, ValueError, pymupdf.mupdf.FzErrorBase) as error:
        raise InputError(f"it is a damaged picture ({error})") from None
    with pymupdf.open(stream=data, filetype="pdf") as document:
        yield document


def zoom_to_fit(page: "pymupdf.Page", pixels: int) -> float:
    """Pixels per point, so that the page's longer side has that many."""
    return float(pixels / max(page.rect.width, page.rect.height, 1))


def draw(page: "pymupdf.Page", zoom: float, grey: bool) -> "pymupdf.Pixmap":
    """The page at `zoom` pixels per point. A PDF may state any page size, so no page is drawn but through this."""
    import pymupdf

    width, height = page.rect.width * zoom, page.rect.height * zoom
    if round(max(width, height)) > MOST_PIXELS or min(width, height) < 1:
        size = f"{page.rect.width:,.0f} by {page.rect.height:,.0f} points"
        raise InputError(f"a page of {size} cannot be drawn within the limit of {MOST_PIXELS:,} pixels a side")
    return page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY if grey else pymupdf.csRGB)


def _pdf_bytes(path: Path) -> bytes:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"it cannot be opened ({error.strerror})") from None
    if not data.strip():
        raise InputError("it is empty")
    head = data[:_HEAD_BYTES]
    if b"%PDF-" in head:
        return data
    if re.search(rb"<(!doctype html|html)", head, re.IGNORECASE):
        raise InputError("it is not a PDF but a web page; download it again")
    if head.startswith(b"version https://git-lfs"):
        raise InputError("it is not a PDF but a Git LFS pointer; run `git lfs pull`")
    raise InputError("it is not a PDF")


def _is_finished(data: bytes) -> bool:
    """Whether an end mark follows the last object. Updated and linearised files have earlier end marks too."""
    return data.rfind(b"%%EOF") > max(data.rfind(b"endobj"), data.rfind(b" 0 obj"))


def _require_whole(document: "pymupdf.Document", data: bytes) -> None:
    if document.needs_pass:
        raise InputError("it is encrypted; save a copy without the password")
    if not _is_finished(data):
        raise InputError(_TRUNCATED)
    try:
        page_count = document.page_count
    except RuntimeError as error:
        raise InputError(f"it is a damaged PDF ({error})") from None
    if not page_count:
        raise InputError("it is a PDF with no pages")
    if page_count > MOST_PAGES:
        raise InputError(f"it has {page_count:,} pages, more than the limit of {MOST_PAGES:,}")
    if document.is_repaired and (lost := [n + 1 for n in range(page_count) if _is_lost(document, n)]):
        raise InputError(f"it is a damaged PDF: {len(lost)} of its {page_count} pages are lost, first page {lost[0]}")


def _is_lost(document: "pymupdf.Document", index: int) -> bool:
    """MuPDF shows a page whose object or content is gone as a blank one."""
    page = document[index]
    if not page.xref or document.xref_get_key(page.xref, "Type")[1] != "/Page":
        return True
    return not all(0 < xref < document.xref_length() and document.xref_is_stream(xref) for xref in page.get_contents())
