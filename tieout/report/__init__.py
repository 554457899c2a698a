"""A static HTML report of the published warehouse, which works offline."""

import base64
import hashlib
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from string import Template

import msgspec

from tieout.engine.files import write_whole
from tieout.engine.graph.queries import queries
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row, rows
from tieout.report.pages import draw_pages

_HERE = Path(__file__).parent


def write_report(project: Project) -> Path:
    """Write `report/index.html` in the warehouse's folder, with the pages that it shows."""
    folder = project.warehouse.folder / "report"
    with project.warehouse.lock():
        tables = _tables(project)
        shown = [row for row in tables["findings"] + tables["repaired_findings"] if row["source_path"] and row["page"]]
        pages = draw_pages(project, {(row["source_path"], row["page"]) for row in shown}, folder / "pages")
        for row in shown:
            row["picture"] = pages[row["source_path"], row["page"]]
        about = {"project": project.relative(Path(project.root.name)), "written": f"{datetime.now(UTC):%F %R} UTC"}
        write_whole(folder / "index.html", _html(tables | about).encode())
    return folder / "index.html"


def _tables(project: Project) -> dict[str, list[Row]]:
    """Each query's rows under its file's name. Domains' files of one name add up."""
    tables: dict[str, list[Row]] = defaultdict(list)
    with project.warehouse.read() as connection:
        domains = [row["domain"] for row in rows(connection, "select distinct domain from qc.subjects order by 1")]
        for domain in ("qc", *domains):
            for name, query in queries("report", domain).items():
                tables[name] += rows(connection, query)
    return tables


def _html(data: object) -> str:
    """The data travels as JSON with no `<` in it, and the page's policy lets only the report's own script run."""
    page, style, script = ((_HERE / f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    return Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=msgspec.json.Encoder(decimal_format=float).encode(data).decode().replace("<", "\\u003c"),
    )
