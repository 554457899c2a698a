"""Answers calls about one project's surveys, from their files as they are now. It writes nothing in the project."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast, get_args

from tieout.engine.errors import InputError
from tieout.engine.project.project import Project
from tieout.engine.work.pool import Pool
from tieout.ingest.seismic import header
from tieout.ingest.seismic.answers import Answer, require_claims, tally
from tieout.ingest.seismic.archive import read_survey
from tieout.ingest.seismic.catalogue import Catalogue, Entry, composed
from tieout.ingest.seismic.claims.lines import ValidationType
from tieout.ingest.seismic.conversion import convert
from tieout.ingest.seismic.excerpt import Excerpt
from tieout.ingest.seismic.judge import Found, Judge
from tieout.ingest.seismic.locations import check_location
from tieout.ingest.seismic.samples import compare
from tieout.ingest.seismic.sections import ROLES, read_section
from tieout.ingest.seismic.settings import SeismicSettings
from tieout.ingest.seismic.statistics import read_figures, read_number
from tieout.ingest.seismic.survey import Survey
from tieout.ingest.seismic.withheld import WithheldSurveys
from tieout.ingest.seismic.workers import in_worker, worker_options

_WORKERS = 4
"""A file that hangs holds one, and the others go on."""
_LOSSY = "The file is compressed with loss, so these figures may differ slightly from those of the original."


class Checker:
    """Threads may share it. Each method raises `InputError` where it has no answer."""

    def __init__(self, project: Project) -> None:
        self._catalogue = Catalogue(project)
        self._judge = Judge()
        self._withheld = WithheldSurveys(project)
        self._pool = Pool(_WORKERS, worker_options(cast(SeismicSettings, project.section("seismic")).timeout_seconds))
        self._surveys: dict[Entry, tuple[str, Excerpt, Survey]] = {}

    def warm_up(self) -> None:
        """Start a worker, and load the rules."""
        self._pool.call(tuple)
        header.warm()
        self._judge.warm_up()

    def surveys(self, contains: str, limit: int, offset: int) -> Answer:
        """One page of the list."""
        if limit < 1 or offset < 0:
            raise InputError("limit must be 1 or more, and offset 0 or more")
        found = [
            entry
            for entry in self._catalogue.surveys()
            if composed(contains).lower() in composed(entry.survey_id).lower()
        ]
        page = found[offset : offset + limit]
        return {"total": len(found), "surveys": [_named(entry) | {"format": entry.format} for entry in page]}

    def metadata(self, survey_id: str, claimed: object, validation_type: str) -> Answer:
        """The verdicts on the claims. `discover` adds what the file states."""
        if validation_type not in get_args(ValidationType):
            raise InputError(f"validation_type must be one of {', '.join(get_args(ValidationType))}")
        claims, found = require_claims("claimed_metadata", claimed), self._find(survey_id)
        answer = _named(found[0]) | {"validation_type": validation_type}
        answer |= tally(self._judge.verdicts(found, claims, validation_type, self._find) if claims else [])
        return answer | (self._judge.discover(found) if validation_type == "discover" else {})

    def statistics(self, survey_id: str, kind: str, number: object, claimed: object, tolerance: object) -> Answer:
        """The verdicts on the statistics of one section."""
        position, share = read_number(number), read_number(tolerance)
        if kind not in ROLES:
            raise InputError(f"section_type must be one of {', '.join(ROLES)}")
        if position is None:
            raise InputError("section_number must be a finite number")
        if share is None or not 0 <= share < 1:
            raise InputError("tolerance is a share of the true figure, from 0 to below 1: for 5%, give 0.05")
        figures = read_figures(require_claims("claimed_statistics", claimed))
        entry, survey = self._find(survey_id)
        levels = [figure.level for figure in figures if figure.level is not None and str(figure.name).startswith("p")]
        with _naming(entry):
            section = in_worker(self._pool, read_section, entry, survey.axes, ROLES[kind], position, levels)
        return {
            **_named(entry),
            "section_type": kind,
            "section_number": number,
            **tally([compare(figure, section.statistics, share, f"{kind} {position:.8g}") for figure in figures]),
            "actual_statistics": section.statistics,
            "warnings": [_LOSSY] if section.is_lossy else [],
        }

    def location(self, survey_id: str, claimed: object) -> Answer:
        """The verdicts on a location's coordinates."""
        claims, (entry, survey) = require_claims("claimed_location", claimed), self._find(survey_id)
        return _named(entry) | tally(check_location(survey.axes, claims))

    def conversion(self, survey_id: str, given: Mapping[str, Any]) -> Answer:
        """One place, as line numbers, as X and Y, and in degrees."""
        entry, survey = self._find(survey_id)
        return _named(entry) | convert(survey, given)

    def _find(self, survey_id: object) -> Found:
        if not isinstance(survey_id, str):
            raise InputError("survey_id must be text")
        entry = self._catalogue.resolve(survey_id)
        self._withheld.refuse(entry.path)
        return entry, self._read(entry)

    def _read(self, entry: Entry) -> Survey:
        """The file is read anew only if it has changed."""
        state = None if entry.rivals else entry.inode_state()
        if (known := self._surveys.get(entry)) and known[0] == state and entry.holds(known[1]):
            return known[2]
        with _naming(entry):
            survey, excerpt = read_survey(self._pool, entry)
        if state and excerpt:
            self._surveys[entry] = state, excerpt, survey
        return survey


@contextmanager
def _naming(entry: Entry) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{entry.path} cannot be checked: {error}") from None


def _named(entry: Entry) -> dict[str, Any]:
    return {"survey_id": entry.survey_id, "file": entry.path}
