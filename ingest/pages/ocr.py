"""Offline OCR of a PDF's pages, with the models that ship inside rapidocr. Nothing is downloaded."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import util
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.files import digest, file_digest, write_whole
from tieout.engine.memory import is_shortage, ran_out
from tieout.engine.project.project import Project
from tieout.engine.versions import library_version, module_version
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost
from tieout.ingest.pages.pdf import draw, open_pdf, zoom_to_fit
from tieout.ingest.pages.words import UNMOVED, Word

if TYPE_CHECKING:
    import pymupdf

LIBRARIES = ("rapidocr", "onnxruntime")

_PIXELS = 2000
"""Along a page's longer side."""
_HEAD_PIXELS = 1100
_HEAD_SHARE = 0.3
_UPRIGHT_SCORE = 0.8
"""Text that reads worse than this may be upside down."""


@dataclass(frozen=True)
class Scan:
    """One page to read."""

    path: Path
    content_hash: str
    page: int
    head_only: bool = False
    """Read only the top of the page, coarsely: enough for a title, in a fraction of the time."""


class Scanned(NamedTuple):
    """A page's words, set upright and level, and the matrix that leads back to the page as it is shown."""

    words: list[Word]
    matrix: tuple[float, ...] = UNMOVED


class OverLimit(Exception):
    """The cycle's pages are used up. Those that were read are cached, so a later cycle carries on."""


class NotInstalled(Exception):
    """The `ocr` extra is missing."""


class Ocr:
    """One cycle's OCR. Cached pages are free, and any other counts against `repair.max_ocr_pages`."""

    def __init__(self, project: Project, pages_left: int) -> None:
        version = digest(module_version(__name__), *map(library_version, LIBRARIES))
        self._folder = project.warehouse.cache / "ocr" / version
        self._workers = project.settings.reading
        self._failures: dict[Scan, str] = {}
        self.pages_left = pages_left

    def read(self, scans: Iterable[Scan]) -> dict[int, Scanned]:
        """By page number. Raises `InputError` for a bad page, `OverLimit` and `NotInstalled`."""
        wanted = list(dict.fromkeys(scans))
        new = [scan for scan in wanted if scan not in self._failures and not self._file(scan).exists()]
        if new and not is_installed():
            raise NotInstalled
        allowed = new[: self.pages_left]
        self.pages_left -= len(allowed)
        for scan, result in fan_out(_read_or_explain, allowed, self._workers):
            if isinstance(result, Lost) and result.may_pass:  # the ledger would hold it against the page for good
                raise TieoutError(
                    f"OCR of {scan.path} stopped: {result.cause}. Run again with a lower reading.workers."
                )
            if isinstance(result, Lost):
                self._failures[scan] = f"OCR could not read page {scan.page}: {result.cause}"
            else:
                write_whole(self._file(scan), msgspec.json.encode(result))
        if failure := next((self._failures[scan] for scan in wanted if scan in self._failures), None):
            raise InputError(failure)
        if len(allowed) < len(new):
            raise OverLimit
        return {scan.page: msgspec.json.decode(self._file(scan).read_bytes(), type=Scanned) for scan in wanted}

    def _file(self, scan: Scan) -> Path:
        return self._folder / f"{scan.content_hash}-{scan.page}{'-head' if scan.head_only else ''}.json"


def is_installed() -> bool:
    """Whether the `ocr` extra is there."""
    return all(util.find_spec(library) for library in LIBRARIES)


def _read_or_explain(scan: Scan) -> Scanned | Lost:
    try:
        return read_page(scan)
    except Exception as error:  # the OCR libraries share no base class
        if is_shortage(error):
            return Lost(ran_out(), may_pass=True)
        return Lost(str(error).strip().rpartition("\n")[2] or type(error).__name__)


def read_page(scan: Scan) -> Scanned:
    """The words of one page of a file."""
    if file_digest(scan.path) != scan.content_hash:
        raise InputError("the file changed during the run")
    with open_pdf(scan.path) as document:
        return read_drawn(document[scan.page - 1], scan.head_only)


def read_drawn(page: "pymupdf.Page", head_only: bool = False, known: Iterable[Sequence[float]] = ()) -> Scanned:
    """The words of a page's picture, but for the `known` boxes. A page on its side or its head is turned first."""
    import numpy
    import pymupdf

    image, zoom = _render(page, head_only)
    for x0, y0, x1, y1 in ([max(round(edge * zoom), 0) for edge in box] for box in known):
        if (covered := image[y0:y1, x0:x1]).size:
            covered[:] = numpy.median(covered)

    def read(quarter_turns: int) -> tuple[Any, int]:
        turned = numpy.rot90(image, quarter_turns)
        part = turned[: round(len(turned) * _HEAD_SHARE)] if head_only else turned
        return _engine()(numpy.ascontiguousarray(part)), quarter_turns

    result, turns = read(0)
    if _is_sideways(result):
        result, turns = max(read(1), read(3), key=lambda each: _legibility(each[0]))
    elif result.txts and fmean(result.scores) < _UPRIGHT_SCORE:
        result, turns = max((result, 0), read(2), key=lambda each: _legibility(each[0]))
    if not result.txts:
        return Scanned([])
    (height, width), tilt = image.shape, _tilt(result)
    level = pymupdf.Matrix(1, -tilt, tilt, 1, -height / 2 * tilt, width / 2 * tilt) * pymupdf.Matrix(1 / zoom, 1 / zoom)
    turn = pymupdf.Matrix(zoom, zoom) * pymupdf.Matrix(-90 * turns)
    whole = page.rect * turn
    to_words = turn * pymupdf.Matrix(1, 0, 0, 1, -whole.x0, -whole.y0) * level
    return Scanned(list(_words(result, zoom, tilt, width / 2, height / 2)), tuple(~to_words))


def _render(page: "pymupdf.Page", head_only: bool) -> tuple[Any, float]:
    """The page's pixels, and how many of them make a point."""
    import numpy

    zoom = zoom_to_fit(page, _HEAD_PIXELS if head_only else _PIXELS)
    pixels = draw(page, zoom, grey=True)
    return numpy.frombuffer(pixels.samples, numpy.uint8).reshape(pixels.height, pixels.width).copy(), zoom


@cache
def _engine() -> Any:
    """Given the models' paths, rapidocr never goes to the network."""
    import rapidocr

    models = Path(rapidocr.__file__).parent / "models"
    return rapidocr.RapidOCR(
        params={
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Det.limit_type": "max",
            "Det.limit_side_len": _PIXELS,
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_img_shape": [3, 48, 96],  # most lines are one figure, and padding them costs time
            "Global.use_cls": False,  # it turns 6 into 9 in a short figure
            "Global.return_word_box": True,
            "Global.log_level": "critical",
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )


def _legibility(result: Any) -> float:
    return float(sum(len(text) * score**4 for text, score in zip(result.txts or (), result.scores or (), strict=True)))


def _is_sideways(result: Any) -> bool:
    boxes = result.boxes if result.txts else []
    tall = sum(math.dist(box[0], box[3]) > 1.5 * math.dist(box[0], box[1]) for box in boxes)
    return bool(tall > len(boxes) / 2)


def _tilt(result: Any) -> float:
    slopes = [(b[1] - a[1]) / (b[0] - a[0]) for a, b, _, d in result.boxes if b[0] - a[0] > 6 * (d[1] - a[1]) > 0]
    return float(median(slopes)) if slopes else 0.0


def _words(result: Any, zoom: float, tilt: float, middle_x: float, middle_y: float) -> Iterator[Word]:
    """With the scan's tilt taken out, so that a label and its figures are level."""
    for line, spelt, score in zip(result.word_results, result.txts, result.scores, strict=True):
        doubt = round(len(spelt) * (1 - score), 3)  # a word's own score is that of a character elsewhere in the line
        for text, _, corners in line:
            xs = sorted((x + (y - middle_y) * tilt) / zoom for x, y in corners)
            ys = sorted((y - (x - middle_x) * tilt) / zoom for x, y in corners)
            margin = (ys[3] - ys[0]) * 0.12  # the detector pads a line, so that close lines would overlap
            x0, y0, x1, y1 = (round(edge, 1) for edge in (xs[0], ys[0] + margin, xs[3], ys[3] - margin))
            yield Word(x0, y0, x1, y1, text, doubt)
