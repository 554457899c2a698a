"""Questions about financial statements, answered from the warehouse that `tieout run` builds.

Each function first builds what is stale. `project` is the project's folder: by default the nearest one above the
file that is asked about, else the nearest one from the working directory.
"""

import os
import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any
from unicodedata import normalize

from tieout.assets import domains
from tieout.assets.runner import Runner
from tieout.engine.errors import TieoutError
from tieout.engine.project.location import SETTINGS_FILE, Folder
from tieout.engine.project.project import Project
from tieout.engine.runner.in_memory import InMemory
from tieout.engine.runner.repair import RepairRun, Scope
from tieout.ingest.finance.claims import Claim, parse_claim

Failure = Mapping[str, Any] | str | os.PathLike[str]
"""A subject's id, an extraction file, or a mapping with `subject`, `file`, or `filing`, `scope` and `statement`."""

_CLAIM_MODELS = [f"finance.claim{name}" for name in ("s", "_targets", "_figures", "_matches", "_verdicts")]
_ANSWER = ("verdict", "message", "ticker", "standard_item", "months", "currency", "label", "filing", "path", "page")


def verify_against_source(extraction_file: Folder, *, project: Folder | None = None) -> dict[str, Any]:
    """Compare an extraction, as it was delivered, with its pages. A null answer means that no page could tell."""
    opened, reading = _delivered(extraction_file, project)
    [answer] = opened.query("select * exclude (reading_id) from finance.verifications where reading_id = ?", [reading])
    return answer


def verify_figure(
    company: str,
    item: str,
    period: str,
    value: str | float,
    *,
    scope: str = "consolidated",
    project: Folder | None = None,
) -> dict[str, Any]:
    """The verdict on one answer, with the right figure and its page, as a row of `finance.verdicts` has them."""
    return published_verdict(_built(project), company, item, period, value, scope)


def published_verdict(
    project: Project, company: str, item: str, period: str, value: str | float, scope: str
) -> dict[str, Any]:
    """The same from the last publication, with no build."""
    _require_statements(project)
    claim = parse_claim({"company": company, "item": item, "period": period, "value": value, "scope": scope})
    if claim.failure:
        raise TieoutError(f"That is no claim: {claim.failure}.")
    given = {"raw.finance_claims": Claim}
    with closing(InMemory("finance", given, _CLAIM_MODELS, is_tiny=False, published=project.warehouse)) as models:
        [row] = models.read("finance.claim_verdicts", "line", {"raw.finance_claims": {"call": claim}})
    answer = {key: row[key] for key in _ANSWER}
    return answer | {
        "period_end": row["period_end"] and row["period_end"].isoformat(),
        "amount": None if row["amount"] is None else float(row["amount"]),
    }


def check_page_continuation(
    ticker: str, filing: str, current_page: int, *, project: Folder | None = None
) -> dict[str, Any]:
    """Whether a statement on that page carries on. `filing` is `ACME_Annual_2024`, or `annual_2024`."""
    opened = _built(project)
    name = _filing(opened, ticker, filing)
    if not opened.query("from finance.filing_pages where filing = ? and page = ? limit 1", [name, current_page]):
        raise TieoutError(f"{name} has no page {current_page}, in a PDF or as OCR text.")
    found = opened.query(
        "select true as has_continuation, continuation_page, continuation_type from finance.page_continuations "
        "where filing = ? and page_before = ? order by is_proven desc, continuation_page, continuation_type",
        [name, current_page],
    )
    return found[0] if found else {"has_continuation": False, "continuation_page": None, "continuation_type": "none"}


def detect_bs_format(extraction_file: Folder, *, project: Folder | None = None) -> str:
    """`standard`, `capital_employed`, `net_assets` or `insurance`."""
    opened, reading = _delivered(extraction_file, project)
    found = opened.query("select format from finance.bs_formats where table_id = ? order by column_number", [reading])
    if not found:
        raise TieoutError(f"{extraction_file} holds no balance sheet.")
    return str(found[0]["format"])


def triage_failure(failure: Failure, *, project: Folder | None = None) -> dict[str, Any]:
    """What is wrong with a statement, and what to do. `diagnosis` and `action` are None where nothing is."""
    return _triage(*_subject(failure, project))


def execute_fix(action: Failure, *, project: Folder | None = None, approve_pages: bool = False) -> bool:
    """Carry out what `triage_failure` returned, within the guardrails. True if the statement needs nothing more."""
    opened, subject = _subject(action, project)
    due = _triage(opened, subject)["action"]
    asked = action.get("action", due) if isinstance(action, Mapping) else due
    if due in (None, "allowlist"):
        return True
    if asked != due:
        raise TieoutError(f"{subject} calls for {due}, not {asked}. Only what triage finds can be carried out.")
    scope = Scope(patterns=(f"^{re.escape(subject)}$",))
    Runner(opened).repair(replace(RepairRun.of_this_process(opened), approve_pages=approve_pages, scope=scope))
    return _triage(opened, subject)["action"] in (None, "allowlist")


def _triage(project: Project, subject: str) -> dict[str, Any]:
    """`qc.triage` has applied the guardrails. Only `finance.triage` has the statements that are allowlisted."""
    [answer] = project.query(
        """
        select
            subject,
            coalesce(found.diagnosis, if(custom_error is null, null, 'failed_check')) as diagnosis,
            coalesce(due.action, if(custom_error is null, found.action, 'flag_review')) as action,
            coalesce(due.autonomous, found.action = 'allowlist' and custom_error is null, false) as autonomous,
            coalesce(found.confidence, due.confidence) as confidence,
            coalesce(due.details, custom_error, found.details, format('Nothing failed: it is {}.', status)) as details
        from finance.statements
        left join finance.triage as found using (subject)
        left join qc.triage as due using (subject)
        where subject = ?
        """,
        [subject],
    )
    return answer


def _built(folder: Folder | None, file: Folder | None = None) -> Project:
    if folder is None:
        places = [*(Path(file).absolute().parents if file else ()), Path.cwd(), *Path.cwd().parents]
        roots = (place for place in places if (place / SETTINGS_FILE).is_file() or (place / "data/finance").is_dir())
        folder = next(roots, Path.cwd())
    project = Project.open(folder, domains())
    Runner(project).build()
    _require_statements(project)
    return project


def _require_statements(project: Project) -> None:
    if not project.query("from meta.steps where name = 'finance.readings'"):
        raise TieoutError(f"The project in {project.root} has no financial statements.")


def _delivered(file: Folder, folder: Folder | None) -> tuple[Project, str]:
    """The project, and the id of the file's reading. A relative path may start at the project."""
    project = _built(folder, file)
    places = (Path(file).expanduser().resolve(), project.path(os.fspath(file)).resolve())
    readings = project.query("select reading_id, path from finance.readings where origin = 'delivered'")
    known = {project.path(row["path"]).resolve(): row["reading_id"] for row in readings}
    if found := next((known[place] for place in places if place in known), None):
        return project, found
    if not any(place.is_file() for place in places):
        raise TieoutError(f"There is no file {file}.")
    problems = project.query("select path, message from qc.findings where subject like 'file:%'")
    problem = next((row["message"] for row in problems if project.path(row["path"]).resolve() in places), None)
    raise TieoutError(problem or f"{file} is not one of the extractions of the project in {project.root}.")


def _filing(project: Project, ticker: str, filing: str) -> str:
    found = project.query(
        "select filing from finance.filings where lower(ticker) = ? and ? in (lower(filing), period_key)",
        [normalize("NFC", ticker).lower(), normalize("NFC", filing).lower()],
    )
    if not found:
        raise TieoutError(f"{ticker} has no filing {filing}. Name one as ACME_Annual_2024 or quarterly_2024-03-31.")
    return str(found[0]["filing"])


def _subject(failure: Failure, folder: Folder | None) -> tuple[Project, str]:
    if not isinstance(failure, Mapping):
        is_subject = re.fullmatch(r"finance/[^/]+/\w+/(pl|bs|cf)", os.fspath(failure))
        return _subject({"subject" if is_subject else "file": failure}, folder)
    if file := not failure.get("subject") and failure.get("file"):
        project, reading = _delivered(file, folder)
        [found] = project.query("select subject from finance.readings where reading_id = ?", [reading])
        return project, found["subject"]
    if not (failure.get("subject") or (failure.get("filing") and failure.get("statement"))):
        raise TieoutError("Name the statement by its `subject`, its `file`, or its `filing`, `scope` and `statement`.")
    project = _built(folder)
    if not (subject := failure.get("subject")):
        filing = _filing(project, failure["ticker"], failure["filing"]) if "ticker" in failure else failure["filing"]
        scope = failure.get("scope") or failure.get("consolidation") or "consolidated"
        subject = f"finance/{filing}/{scope}/{failure['statement'].lower()}"
    if not project.query("from finance.statements where subject = ?", [subject]):
        raise TieoutError(f"The project in {project.root} has no statement {subject}.")
    return project, subject
