"""What PyMuPDF says of a page: its text, the state of that text, and its words."""

import re
from collections import Counter
from decimal import Decimal
from typing import TYPE_CHECKING

from tieout.ingest.finance.reader.sheets import Sheet, levelled
from tieout.ingest.pages.words import Word

if TYPE_CHECKING:
    import pymupdf

_UNMAPPED = re.compile("[\ufffd\ue000-\uf8ff\x00-\x08\x0e-\x1f]")
_NUMBER = re.compile(r"\d[\d,.'’]*(?:[ \u00a0\u202f\u2009]\d{3}(?!\d|[,.]\d{3})(?:[,.]\d+)?)*")
_COMMON = re.compile(r"the|and|of|to|in|for|al|on|er|re|at|en", re.IGNORECASE)
_SCAN_PIXELS = 700


def text_page(page: "pymupdf.Page") -> "pymupdf.TextPage":
    """With ligatures spelt out, and a glyph with no Unicode value as U+FFFD."""
    import pymupdf

    found: pymupdf.TextPage = page.get_textpage(flags=pymupdf.TEXT_MEDIABOX_CLIP)
    return found


def text_layer(page: "pymupdf.Page", text: str) -> str:
    """`sound`, `none`, `garbled` or `scanned`. A scan with only a stamp or a running head as text has none."""
    size = len(text) - text.count(" ") - text.count("\n")
    if not size:
        return "none"
    sample = text[:1500]
    letters = sum(map(str.isalpha, sample))
    is_gibberish = letters > 300 and len(_COMMON.findall(sample)) < letters / 40
    if is_gibberish or len(_UNMAPPED.findall(text)) > max(20, size / 8):
        return "garbled"
    if not any(image[2] >= _SCAN_PIXELS for image in page.get_images()):
        return "sound"
    log = page.get_bboxlog()
    images = [(at, (x1 - x0) * (y1 - y0)) for at, (kind, (x0, y0, x1, y1)) in enumerate(log) if "fill-im" in kind]
    share = sum(area for _, area in images) / (page.rect.width * page.rect.height or 1)
    if size < 200 and share > 0.3:
        return "none"
    if share < 0.6:
        return "sound"
    largest = max(images, key=lambda image: image[1])[0]
    shown = [kind != "ignore-text" and at > largest for at, (kind, _) in enumerate(log) if kind.endswith("-text")]
    return "sound" if sum(shown) > len(shown) / 2 else "scanned"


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


def sheet_of(page: "pymupdf.Page", layer: "pymupdf.TextPage", is_scan: bool) -> Sheet:
    """The words that run the way most of the text does, turned upright. Margin text and watermarks do not."""
    import pymupdf

    directions = {
        (block["number"], at): (round(line["dir"][0] * 4) / 4, round(line["dir"][1] * 4) / 4)
        for block in layer.extractDICT()["blocks"]
        for at, line in enumerate(block.get("lines", ()))
    }
    found = layer.extractWORDS()
    ways = [directions.get((word[5], word[6]), (1, 0)) for word in found]
    cosine, sine = way = Counter(ways).most_common(1)[0][0] if ways else (1, 0)
    upright = pymupdf.Matrix(cosine, -sine, sine, cosine, 0, 0)
    words = []
    for (x0, y0, x1, y1, text, *_), direction in zip(found, ways, strict=True):
        if direction == way and y1 > y0:
            box = (x0, y0, x1, y1) if way == (1, 0) else pymupdf.Rect(x0, y0, x1, y1) * upright
            words += _parted(Word(box[0], box[1], box[2], box[3], text))
    whole = page.rect * page.derotation_matrix * upright
    fold = (whole.x0 + whole.x1) / 2 if whole.width > 1.2 * whole.height else None
    sheet = Sheet((page.number or 0) + 1, words, tuple(~upright * page.rotation_matrix), fold=fold)
    return levelled(sheet) if is_scan else sheet


def _parted(word: Word) -> list[Word]:
    """Between letters, a glyph with no Unicode value is a space. In a figure it may be a digit, and stays."""
    if "\ufffd" not in word.text or not any(map(str.isalpha, word.text)):
        return [word]
    step = (word.x1 - word.x0) / len(word.text)
    return [
        Word(word.x0 + step * part.start(), word.y0, word.x0 + step * part.end(), word.y1, part[0])
        for part in re.finditer("[^\ufffd]+", word.text)
    ]
