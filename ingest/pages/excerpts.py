"""Some pages of a PDF for another reader, such as an LLM: as text, as pictures or as a PDF. None holds hidden text."""

from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, Literal

from tieout.ingest.pages import see
from tieout.ingest.pages.pdf import draw, zoom_to_fit
from tieout.ingest.pages.words import Word, in_rows

if TYPE_CHECKING:
    import pymupdf

PictureType = Literal["image/png", "image/jpeg"]

MOST_BYTES = 14_000_000
"""Of all the pages of a request. Base64 makes them 19 MB."""
MOST_PICTURE_BYTES = 3_500_000
_PIXELS = 2000
_JPEG_QUALITIES = (85, 60, 40)
_COMPARED_PIXELS = 800
_MOST_COLUMNS = 400


def as_text(page: "pymupdf.Page") -> str:
    """Line by line on the page set upright, with spaces that keep the columns. Text that runs another way is last."""
    seen = see(page)
    rows = in_rows(seen.words, lambda row, word: word.y - row[0].y <= 0.4 * min(word.height, row[0].height))
    lines = []
    if rows:
        left = min(word.x0 for word in seen.words)
        pitch = max(median((word.x1 - word.x0) / len(word.text) for word in seen.words), seen.size[0] / _MOST_COLUMNS)
        lines = [_spaced(row, left, pitch) for row in rows]
    return "\n".join([*lines, " ".join(word.text for word in seen.turned_words)]).rstrip()


def as_pictures(pages: Sequence["pymupdf.Page"]) -> list[tuple[PictureType, bytes]]:
    """One for each page, together within `MOST_BYTES`."""
    return [_picture(page, MOST_BYTES // len(pages)) for page in pages]


def as_pdf(pages: Sequence["pymupdf.Page"]) -> bytes:
    """Within `MOST_BYTES`. A page goes as its picture if a copy would hold other than it shows, or is too large."""
    import pymupdf

    share = MOST_BYTES // len(pages) - 10_000
    with pymupdf.open() as excerpt:
        for page in pages:
            if copy := _true_copy(page, share):
                with pymupdf.open(stream=copy) as single:
                    excerpt.insert_pdf(single)
            else:
                sheet = excerpt.new_page(width=page.rect.width, height=page.rect.height)
                sheet.insert_image(sheet.rect, stream=_picture(page, share)[1])
        return bytes(excerpt.tobytes(garbage=4, deflate=True))


def _spaced(row: Sequence[Word], left: float, pitch: float) -> str:
    line, end = "", None
    for word in row:
        is_next = end is not None and word.x0 - end < word.height / 2
        line += " " * (1 if is_next else max(2 * bool(line), round((word.x0 - left) / pitch) - len(line))) + word.text
        end = word.x1
    return line


def _picture(page: "pymupdf.Page", most_bytes: int) -> tuple[PictureType, bytes]:
    """PNG suits print. A scan's noise needs JPEG, and at last fewer pixels."""
    most_bytes, pixels = min(most_bytes, MOST_PICTURE_BYTES), _PIXELS
    picture = draw(page, zoom_to_fit(page, pixels), grey=False)
    if len(data := picture.tobytes("png")) <= most_bytes:
        return "image/png", data
    while True:
        for quality in _JPEG_QUALITIES:
            if len(data := picture.tobytes("jpeg", jpg_quality=quality)) <= most_bytes:
                return "image/jpeg", data
        pixels = pixels * 3 // 4
        picture = draw(page, zoom_to_fit(page, pixels), grey=False)


def _true_copy(page: "pymupdf.Page", most_bytes: int) -> bytes | None:
    """The page as a PDF of its own, with its annotations and form fields made part of it."""
    import pymupdf

    seen = see(page)
    if seen.has_misleading_text:
        return None
    with pymupdf.open() as single:
        single.insert_pdf(page.parent, from_page=page.number, to_page=page.number, links=False)
        single.bake()
        single.xref_set_key(single[0].xref, "Annots", "null")
        data = bytes(single.tobytes(garbage=4, deflate=True, clean=True))
    if len(data) > most_bytes:
        return None
    with pymupdf.open(stream=data) as single:
        has_layers = any(single.xref_get_key(n, "Type")[1] in ("/OCG", "/OCMD") for n in range(1, single.xref_length()))
        held = single[0].get_text(flags=0, clip=pymupdf.INFINITE_RECT())
        has_same_text = sorted("".join(held.split())) == sorted("".join(seen.rough_text.split()))
        return data if not has_layers and has_same_text and _look_alike(page, single[0]) else None


def _look_alike(page: "pymupdf.Page", copy: "pymupdf.Page") -> bool:
    import numpy

    one, other = (draw(each, zoom_to_fit(page, _COMPARED_PIXELS), grey=True).samples for each in (page, copy))
    if len(one) != len(other):
        return False
    return bool(numpy.abs(numpy.frombuffer(one, "u1").astype(int) - numpy.frombuffer(other, "u1")).max() < 128)
