"""The review pages as files, which work offline."""

from datetime import UTC, datetime
from pathlib import Path

from tieout.engine.files import write_whole
from tieout.engine.progress import report
from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import Row
from tieout.web import subject_view
from tieout.web.pictures import draw_pages
from tieout.web.rendering import STATIC, Site, render
from tieout.web.snapshot import Snapshot
from tieout.web.views import LISTS, Filters, Visit, find

_PAGES_OF_A_REPAIR = 3


def write_report(project: Project) -> Path:
    """Write `report/index.html` in the warehouse's folder, with a page for each subject that has a story."""
    folder, written = project.warehouse.folder / "report", set[Path]()

    def write(name: str, content: bytes) -> None:
        write_whole(folder / name, content)
        written.add(folder / name)

    with project.warehouse.lock():
        snapshot, everything = Snapshot.of(project), Filters()
        listed = find(Visit(snapshot, Site(frozenset())), everything)["subjects"]
        visit = Visit(snapshot, Site(frozenset(row["subject"] for row in listed if row["is_notable"])))
        frame = visit.frame(everything) | {"written": f"{datetime.now(UTC):%F %R} UTC"}
        for name, view in LISTS.items():
            write(f"{name}.html", render(name, frame | view(visit, everything)).encode())
        pages = dict[str, Row]()
        for subject in sorted(visit.site.subjects or ()):
            report(f"Writing subjects: {len(pages):,} of {len(visit.site.subjects or ()):,}")
            pages[subject] = subject_view.subject(visit, Filters(id=subject))
        places = {(page["subject"]["source_path"], number) for page in pages.values() for number in _cited(page)}
        sheets = draw_pages(project, places, folder / "pages")
        for subject, page in pages.items():
            own = {number: vars(sheets[page["subject"]["source_path"], number]) for number in _cited(page)}
            write(
                str(visit.site.url("subject", id=subject)), render("subject", frame | page | {"sheets": own}).encode()
            )
        for path in STATIC.iterdir():
            write(f"static/{path.name}", path.read_bytes())
        for stale in set(folder.glob("*.html")) - written:
            stale.unlink()
    return folder / "index.html"


def _cited(page: Row) -> list[int]:
    """The pages of its findings and its repairs, and a few of a reading that a repair filled in."""
    repaired = sorted({each["page"] for each in page["values"] if each["status"] == "repaired" and each.get("page")})
    cited = {
        page["page"],
        *(each["page"] for each in page["findings"] + page["changes"]),
        *repaired[:_PAGES_OF_A_REPAIR],
    }
    return sorted(filter(None, cited)) if page["subject"]["has_pages"] else []
