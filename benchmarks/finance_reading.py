"""Loading the corpus's reports from cold, against PyMuPDF's bare words, and again from the cache."""

import os
import sys
import tempfile
from pathlib import Path

from measure import measure, verdict


def bare(folder: Path) -> None:
    """Every page's words, in one process."""
    import pymupdf

    for path in folder.rglob("*.pdf"):
        with pymupdf.open(path) as document:
            for page in document.pages():
                page.get_text("words")


def load(folder: Path) -> None:
    """The project's reports into their raw table, as a run does it."""
    import duckdb

    from tieout.assets.finance import DOMAIN
    from tieout.engine.project import inputs
    from tieout.engine.project.project import Project
    from tieout.engine.work import loading

    project = Project.open(folder, [DOMAIN])
    project.warehouse.scratch.mkdir(parents=True, exist_ok=True)
    loader = next(loader for loader in DOMAIN.loaders if loader.name == "finance_pdfs")
    with duckdb.connect() as connection:
        connection.execute("create schema raw")
        loading.load(connection, project, loader, inputs.scan(project).files[loader.name], keep=False)
        if errors := connection.execute("select path, error from raw.finance_pdfs where error is not null").fetchall():
            print(errors, file=sys.stderr)
            sys.exit(2)


def main() -> int:
    if "TIEOUT_CORPUS" not in os.environ:
        print("Set TIEOUT_CORPUS to run the finance reading benchmark.")
        return 0
    pdfs = Path(os.environ["TIEOUT_CORPUS"]).resolve() / "finance/pdfs"
    os.environ.pop("TIEOUT_CACHE", None)
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder)
        (project / "tieout.toml").write_text(f"[finance]\npdfs = '{pdfs}'\n")

        def cached() -> dict[Path, int]:
            """Each reading of a PDF writes its file in the cache."""
            return {file: file.stat().st_mtime_ns for file in project.glob("warehouse/cache/finance_pdfs/*/*")}

        words = measure([sys.executable, __file__, "bare", pdfs])
        cold, before = measure([sys.executable, __file__, "load", project]), cached()
        second = measure([sys.executable, __file__, "load", project])
        ratio = cold.seconds / words.seconds
        figure = f"{cold}, {ratio:.2f} times the {words.seconds:.2f} s of bare words"
        results = [
            verdict(f"{len(before)} reports, cold", figure, "2 times, 2,000 MB", ratio <= 2 and cold.peak_mb < 2000),
            verdict("Reports, again", second, "no PDF is read", bool(before) and cached() == before),
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    if sys.argv[1:]:
        {"bare": bare, "load": load}[sys.argv[1]](Path(sys.argv[2]))
    else:
        sys.exit(main())
