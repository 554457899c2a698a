"""Checks of claims about seismic surveys. They need no earlier run, and write nothing in the project.

None blocks the event loop. What cannot be answered, such as an unknown or unreadable survey, gives `{"error": …}`.
"""

import asyncio
import logging
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from tieout.assets import domains
from tieout.engine.errors import InputError, TieoutError
from tieout.engine.project.location import Folder, find_root, read_toml
from tieout.engine.project.project import Project
from tieout.ingest.seismic.answers import require_claims, tally
from tieout.ingest.seismic.checker import Checker
from tieout.ingest.seismic.statistics import check_consistency

_OPENING = threading.Lock()


async def validate_vds_metadata(
    survey_id: str, claimed_metadata: Mapping[str, Any] | None, validation_type: str = "all", *, project: Folder = "."
) -> dict[str, Any]:
    """PASS, FAIL or NOT_FOUND for each claimed value, against the file's own metadata, with the corrections.

    `validation_type` says where to look first: `segy_header`, `crs`, `dimensions`, `import_info` or `all`. With
    `discover`, the answer's `facts` are what the file states.
    """
    return await _answer(lambda: _checker(project).metadata(survey_id, claimed_metadata, validation_type))


async def validate_extracted_statistics(
    survey_id: str,
    section_type: str,
    section_number: float,
    claimed_statistics: Mapping[str, Any],
    tolerance: float = 0.05,
    *,
    project: Folder = ".",
) -> dict[str, Any]:
    """Recompute statistics on an `inline`, `crossline` or `timeslice`. `tolerance` is a share of the true figure."""
    return await _answer(
        lambda: _checker(project).statistics(survey_id, section_type, section_number, claimed_statistics, tolerance)
    )


async def verify_spatial_coordinates(
    survey_id: str, claimed_location: Mapping[str, Any], *, project: Folder = "."
) -> dict[str, Any]:
    """Whether `inline`, `crossline` and `sample` lie on the survey's axes."""
    return await _answer(lambda: _checker(project).location(survey_id, claimed_location))


async def convert_coordinates(
    survey_id: str,
    *,
    inline: float | None = None,
    crossline: float | None = None,
    x: float | None = None,
    y: float | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    project: Folder = ".",
) -> dict[str, Any]:
    """Give one pair, and get the place as line numbers, as X and Y, and in degrees on the file's own datum."""
    given = {"inline": inline, "crossline": crossline, "x": x, "y": y, "latitude": latitude, "longitude": longitude}
    return await _answer(lambda: _checker(project).conversion(survey_id, given))


async def check_statistical_consistency(statistics: Mapping[str, Any]) -> dict[str, Any]:
    """Whether the figures can all be true of one set of samples."""
    return await _answer(lambda: tally(check_consistency(require_claims("statistics", statistics))))


async def list_surveys(
    contains: str = "", limit: int = 100, offset: int = 0, *, project: Folder = "."
) -> dict[str, Any]:
    """The known surveys whose id holds that text. None is opened."""
    return await _answer(lambda: _checker(project).surveys(contains, limit, offset))


def warm_up(*, project: Folder = ".") -> None:
    """Do now what the first call would have to wait for. A call reports whatever goes wrong."""
    with suppress(Exception):
        _checker(project).warm_up()


def _checker(project: Folder) -> Checker:
    root = find_root(project)
    with _OPENING:
        return _open(root, repr(read_toml(root)))


@lru_cache(maxsize=4)
def _open(root: Folder, _settings: str) -> Checker:
    """The functions above take only a folder, so their caller cannot keep its workers and database between calls."""
    return Checker(Project.open(root, domains()))


async def _answer(work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    try:
        return await asyncio.to_thread(work)
    except (InputError, TieoutError) as error:
        return {"error": f"{str(error).removesuffix('.')}."}
    except Exception as error:
        logging.getLogger(__name__).exception("A check failed")
        return {"error": f"The check could not be made ({type(error).__name__}: {str(error)[:300]})."}
