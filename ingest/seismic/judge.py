"""Puts one call to the pipeline's rules: its survey and its claims go in as rows, and verdicts come out."""

import json
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from tieout.engine.errors import InputError
from tieout.engine.runner.in_memory import InMemory
from tieout.engine.store.warehouse import Row
from tieout.ingest.seismic.answers import Answer, Result
from tieout.ingest.seismic.catalogue import Entry
from tieout.ingest.seismic.claims.lines import call_claim
from tieout.ingest.seismic.claims.records import Claim, Statement
from tieout.ingest.seismic.survey import Survey

_VERDICTS, _FACTS = "seismic.value_verdicts", "seismic.facts"
_CONTRADICTIONS = "checks.seismic_file_contradicts_itself"

Found = tuple[Entry, Survey]


class Judge:
    """Threads take turns with its database."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._last: tuple[object, list[Row]] = None, []

    @cached_property
    def _rules(self) -> InMemory:
        given = {"raw.seismic_surveys": Survey, "raw.seismic_claims": Claim}
        return InMemory("seismic", given, [_VERDICTS, _FACTS, _CONTRADICTIONS], is_tiny=True)

    def warm_up(self) -> None:
        """Load the SQL, the vocabulary and the coordinate systems."""
        found = Entry("none", "VDS", "", ""), Survey("VDS")
        self.verdicts(found, {"crs": "WGS 84 / UTM zone 1N", "line range": "IL 1-2"}, "all", lambda _: found)

    def verdicts(
        self, found: Found, claimed: Mapping[str, Any], validation_type: str, find: Callable[[str], Found]
    ) -> list[Result]:
        """One for each inner value. `find` reads a survey that a claim compares this one with."""
        surveys = {found[0].survey_id: found}

        @cache
        def look_up(name: str) -> Found | str:
            try:
                return find(name)
            except InputError as error:
                return str(error)

        def resolved(statement: Statement) -> Statement:
            """The rules see only the surveys of this call, so they could not tell that a name is ambiguous."""
            if statement.other_survey_id is None:
                return statement
            if isinstance(other := look_up(statement.other_survey_id), str):
                return Statement(problem=other, option=statement.option)
            namesake, _ = surveys.get(other[0].survey_id, other)
            name = other[0].survey_id if namesake.path == other[0].path else other[0].path
            surveys[name] = other
            return replace(statement, other_survey_id=name)

        claim = call_claim(found[0].survey_id, claimed, validation_type)
        if claim.failure:
            raise InputError(f"The claims cannot be read: {claim.failure}")
        parts = [replace(part, statements=list(map(resolved, part.statements))) for part in claim.parts]
        given = _as_raw(surveys) | {"raw.seismic_claims": {"call": replace(claim, parts=parts)}}
        with self._lock:
            if given != self._last[0]:
                self._last = given, self._rules.read(_VERDICTS, "part_number", given)
            return [_result(row) for row in self._last[1]]

    def discover(self, found: Found) -> Answer:
        """The facts that claims would be held to, the text header, and where the file contradicts itself."""
        given = _as_raw({found[0].survey_id: found})
        with self._lock:
            facts = self._rules.read(_FACTS, "attribute, rank, card, label, text, number", given)
            contradictions = self._rules.read(_CONTRADICTIONS, "message", given)
        stated = [fact for fact in facts if not fact["placeholder"]]
        best = {_name(fact): fact["rank"] for fact in reversed(stated)}
        return {
            "facts": [_fact(fact) for fact in stated if fact["rank"] == best[_name(fact)]],
            "text_header": found[1].cards,
            "warnings": [row["message"] for row in contradictions],
        }


def _as_raw(surveys: Mapping[str, Found]) -> dict[str, dict[str, Any]]:
    by_path = {entry.path: replace(survey, survey_id=name) for name, (entry, survey) in surveys.items()}
    return {"raw.seismic_surveys": by_path}


def _result(row: Row) -> Result:
    claimed, actual = (json.loads(row[name] or "null") for name in ("claimed_value", "actual_value"))
    return Result(row["claim_key"], claimed, actual, row["verdict"], row["message"], row["evidence"])


def _name(row: Row) -> tuple[str, str | None]:
    """A step's label is only its number."""
    return row["attribute"], None if row["attribute"] == "processing_step" else row["label"]


def _fact(row: Row) -> Answer:
    number = row["number"]
    value = row["text"] if number is None else int(number) if number.is_integer() else number
    if row["negated"]:
        value = "none" if value is None or row["attribute"].endswith("_filter") else f"not {value}"
    marks = {name: row[name] for name in ("label", "derived") if row[name]}
    return {"attribute": row["attribute"], "value": value, "unit": row["unit"], "evidence": row["evidence"], **marks}
