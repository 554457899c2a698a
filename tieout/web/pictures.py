"""Draws a source's pages. The browser marks them, so all values on a page share one picture."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from tieout.engine.errors import InputError
from tieout.engine.files import digest, file_digest, write_whole
from tieout.engine.progress import log, report
from tieout.engine.project.project import Project
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost
from tieout.ingest.pages import see
from tieout.ingest.pages.pdf import draw, open_document, zoom_to_fit
from tieout.ingest.pages.words import moved

if TYPE_CHECKING:
    import pymupdf

SUFFIXES = (".pdf", ".png", ".jpg", ".jpeg", ".tif", ".tiff")
_PIXELS = 2000
_PAGES_PER_JOB = 40
_FAULTS = (InputError, OSError, RuntimeError, ValueError)

Place = tuple[str, int]
"""A source's path, and a page counted from 1."""


@dataclass(frozen=True)
class Choice:
    """Something on a page that a person may click for a correction. A plain word has no `kind`."""

    entry: str
    box: list[float]
    kind: str | None = None


@dataclass(frozen=True)
class Sheet:
    """A page's size in points and the address of its picture, or why there is none."""

    width: float = 0
    height: float = 0
    page_count: int = 0
    turns: int = 0
    """The quarter turns to the right that make its text level."""
    choices: list[Choice] = field(default_factory=list)
    picture: str | None = None
    failure: str | None = None


@dataclass(frozen=True)
class _Job:
    source: str
    path: Path
    targets: dict[int, Path]


def read_sheet(path: Path, number: int) -> Sheet | Lost:
    """With its words as choices."""
    try:
        with open_document(path) as document:
            return _sheet(_page(document, number))
    except _FAULTS as error:
        return Lost(str(error))


def draw_picture(path: Path, number: int) -> bytes | Lost:
    """As PNG."""
    try:
        with open_document(path) as document:
            return _png(_page(document, number), grey=False)
    except _FAULTS as error:
        return Lost(str(error))


def draw_pages(project: Project, places: Iterable[Place], folder: Path) -> dict[Place, Sheet]:
    """For the report. Pictures are named by their PDF's content, so they are drawn once. Others are removed."""
    cited: dict[str, list[int]] = defaultdict(list)
    for source, page in sorted(places):
        cited[source].append(page)
    targets, failures, jobs = dict[Place, Path](), dict[str, str](), []
    for source, pages in cited.items():
        try:
            content = file_digest(project.path(source))
        except OSError as error:
            content, failures[source] = "", f"it cannot be opened ({error.strerror})"
        targets |= {(source, page): folder / f"{digest(content, page, _PIXELS)}.png" for page in pages}
        missing = [page for page in pages if content and not _stored(targets[source, page])]
        for start in range(0, len(missing), _PAGES_PER_JOB):
            batch = {page: targets[source, page] for page in missing[start : start + _PAGES_PER_JOB]}
            jobs.append(_Job(source, project.path(source), batch))

    for done, (job, result) in enumerate(fan_out(_store, jobs, project.settings.reading), 1):
        report(f"Drawing pages: {done} of {len(jobs)} batches")
        if result:
            failures[job.source] = result.cause
    for source, cause in failures.items():
        log.warning(f"The report lacks pages of {source}: {cause}.")
    kept = {target.stem for target in targets.values()}
    for stale in [path for path in folder.glob("*") if path.stem not in kept]:
        stale.unlink()
    return {place: _stored(target) or Sheet(failure=failures.get(place[0])) for place, target in targets.items()}


def _store(job: _Job) -> Lost | None:
    """A page that cannot be drawn does not cost the others."""
    failure = None
    try:
        with open_document(job.path) as document:
            for number, target in job.targets.items():
                try:
                    write_whole(target, _png(page := _page(document, number), grey=True))
                except InputError as error:
                    failure = Lost(str(error))
                    continue
                sheet = replace(_sheet(page), choices=[], picture=f"{target.parent.name}/{target.name}")
                write_whole(target.with_suffix(".json"), msgspec.json.encode(sheet))
    except _FAULTS as error:
        return Lost(str(error))
    return failure


def _stored(picture: Path) -> Sheet | None:
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.json.decode(picture.with_suffix(".json").read_bytes(), type=Sheet) if picture.exists() else None
    return None


def _page(document: "pymupdf.Document", number: int) -> "pymupdf.Page":
    if not 1 <= number <= document.page_count:
        raise InputError(f"it has no page {number}")
    return document[number - 1]


def _png(page: "pymupdf.Page", grey: bool) -> bytes:
    return bytes(draw(page, zoom_to_fit(page, _PIXELS), grey).tobytes("png"))


def _sheet(page: "pymupdf.Page") -> Sheet:
    seen = see(page)
    turns = {(1, 0): 0, (0, 1): 1, (-1, 0): 2, (0, -1): 3}[round(seen.upright.a), round(seen.upright.b)]
    back = tuple(~seen.upright)
    words = [Choice(word.text, moved(word[:4], back)) for word in seen.words]
    return Sheet(round(page.rect.width, 1), round(page.rect.height, 1), page.parent.page_count, turns, words)
