"""Draws each cited PDF page once. The browser crops and marks it, so findings on one page share a picture."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tieout.engine.errors import InputError
from tieout.engine.files import digest, file_digest, write_whole
from tieout.engine.progress import log, report
from tieout.engine.project.project import Project
from tieout.engine.work.fan_out import fan_out
from tieout.engine.work.pool import Lost
from tieout.ingest.pages.pdf import MOST_PIXELS, draw, open_document, zoom_to_fit

_PIXELS_PER_POINT = 2
_PAGES_PER_JOB = 40

Place = tuple[str, int]
"""A source's path, and a page counted from 1."""


@dataclass(frozen=True)
class Picture:
    """A page's file beside the report and its size in points, or why there is none."""

    file: str | None = None
    width: float = 0
    height: float = 0
    failure: str | None = None


@dataclass(frozen=True)
class _Job:
    source: str
    path: Path
    targets: dict[int, Path]


def draw_pages(project: Project, places: Iterable[Place], folder: Path) -> dict[Place, Picture]:
    """Pictures are named by their PDF's content, so they are drawn once. Those no longer cited are removed."""
    cited: dict[str, list[int]] = defaultdict(list)
    for source, page in sorted(places):
        cited[source].append(page)
    targets: dict[Place, Path] = {}
    failures: dict[str, str] = {}
    jobs = []
    for source, pages in cited.items():
        try:
            content = file_digest(project.path(source))
        except OSError as error:
            content, failures[source] = "", f"it cannot be opened ({error.strerror})"
        targets |= {(source, page): folder / f"{digest(content, page, _PIXELS_PER_POINT)}.png" for page in pages}
        missing = [page for page in pages if content and not _picture(targets[source, page])]
        for start in range(0, len(missing), _PAGES_PER_JOB):
            batch = {page: targets[source, page] for page in missing[start : start + _PAGES_PER_JOB]}
            jobs.append(_Job(source, project.path(source), batch))

    for done, (job, result) in enumerate(fan_out(_draw, jobs, project.settings.reading), 1):
        report(f"Drawing pages: {done} of {len(jobs)} batches")
        if result:
            failures[job.source] = result.cause
    for source, cause in failures.items():
        log.warning(f"The report lacks pages of {source}: {cause}.")
    for stale in set(folder.glob("*")) - set(targets.values()):
        stale.unlink()
    return {
        place: _picture(target) or Picture(failure=failures.get(place[0], "it has no such page"))
        for place, target in targets.items()
    }


def _draw(job: _Job) -> Lost | None:
    """A page that cannot be drawn does not cost the others."""
    failure = None
    try:
        with open_document(job.path) as document:
            for number, target in job.targets.items():
                if 1 <= number <= document.page_count:
                    page = document[number - 1]
                    dpi = max(1, int(72 * min(_PIXELS_PER_POINT, zoom_to_fit(page, MOST_PIXELS))))
                    try:
                        pixels = draw(page, dpi / 72, grey=True)
                    except InputError as error:
                        failure = Lost(str(error))
                        continue
                    pixels.set_dpi(dpi, dpi)
                    write_whole(target, pixels.tobytes("png"))
    except (InputError, RuntimeError, ValueError) as error:
        return Lost(str(error))
    return failure


def _picture(path: Path) -> Picture | None:
    """A PNG's header states its size in pixels, and its pixels per metre."""
    try:
        with path.open("rb") as file:
            head = file.read(256)
        width, height = struct.unpack_from(">II", head, 16)
        [per_metre] = struct.unpack_from(">I", head, head.index(b"pHYs") + 4)
    except (OSError, ValueError, struct.error):
        return None
    zoom = round(per_metre * 0.0254) / 72
    return Picture(f"{path.parent.name}/{path.name}", round(width / zoom, 1), round(height / zoom, 1))
