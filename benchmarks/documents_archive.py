"""Documents at scale, each beside its baseline: the corpus, an archive of made-up invoices, and one long statement."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pymupdf

sys.path.append(str(Path(__file__).parent.parent / "data/make"))

from made_up_invoices import SCHEMA, invoice, invoice_pdf
from measure import Cost, measure, tieout, verdict
from review_app import time_app

BARE_WORDS = """
import pathlib, sys, pymupdf
for path in pathlib.Path(sys.argv[1]).rglob("*.pdf"):
    with pymupdf.open(path) as document:
        for page in document:
            page.get_text("words")
"""
PAPERPIN = """
import json, pathlib, sys, paperpin
for path in pathlib.Path(sys.argv[1]).rglob("*.pdf"):
    paperpin.ground(str(path), json.loads(path.with_suffix(".json").read_bytes()), use_cache=False)
"""
ROWS_PER_PAGE = 10
"""With four values each, 500 pages have 20,000."""


def add_invoices(root: Path, numbers: range) -> Path:
    """In two languages, with labels beside or above, and with their own margins and order of columns.

    One extraction in 50 has the due date as its date of issue. Repair is off, so those are the app's queue.
    """
    (folder := root / "data/documents/invoices").mkdir(parents=True, exist_ok=True)
    (folder / "schema.json").write_text(json.dumps(SCHEMA))
    (root / "tieout.toml").write_text("[repair]\nuse_reader = false\n")
    for number in numbers:
        data = invoice(number)
        page = invoice_pdf(data, ("en", "de")[number % 2], bool(number // 2 % 2), layout=number % 199)
        (folder / f"{number}.pdf").write_bytes(page)
        data |= {"issue_date": data["due_date"]} if number % 50 == 49 else {}
        (folder / f"{number}.json").write_text(json.dumps(data))
    return root


def write_statement(root: Path, page_count: int) -> Path:
    """A bank statement."""
    random, document, entries, balance = Random(1), pymupdf.open(), list[dict[str, object]](), 5000.0
    for _ in range(page_count):
        rows = [["Date", "Reference", "Amount", "Balance"]]
        for _ in range(ROWS_PER_PAGE):
            day, amount = date(2020, 1, 1) + timedelta(len(entries) // 3), random.randint(100, 90_000) / 100
            balance, reference = round(balance + amount, 2), f"TX-{random.randrange(10**7)}"
            entries.append({"date": day.isoformat(), "reference": reference, "amount": amount, "balance": balance})
            rows.append([day.strftime("%d %b %Y"), reference, f"{amount:,.2f}", f"{balance:,.2f}"])
        page = document.new_page()
        for down, row in enumerate(rows):
            for across, text in enumerate(row):
                page.insert_text((60 + 125 * across, 80 + 20 * down), text, fontsize=10)
    (folder := root / "data/documents/statements").mkdir(parents=True)
    document.save(folder / "long.pdf")
    (folder / "long.json").write_text(json.dumps({"entries": entries}))
    return root


def copy_corpus(root: Path, corpus: Path) -> Path:
    """Its text PDFs with their true extractions. One with a schema of its own is a collection of its own."""
    for truth in (path for path in corpus.glob("*/truth/*.json") if "scanned" not in path.parts[-3]):
        source, own = truth.parents[1], truth.parents[1] / "schemas" / truth.name
        (folder := root / "data/documents" / (truth.stem if own.exists() else source.name)).mkdir(
            parents=True, exist_ok=True
        )
        shutil.copyfile(own if own.exists() else source / "schema.json", folder / "schema.json")
        shutil.copyfile(source / f"documents/{truth.stem}.pdf", folder / f"{truth.stem}.pdf")
        shutil.copyfile(truth, folder / truth.name)
    return root


def compare(name: str, cost: Cost, baseline: Cost, most: float, *, memory_too: bool = False) -> bool:
    """Print one row."""
    times, memory = cost.seconds / baseline.seconds, cost.peak_mb / baseline.peak_mb
    figure = f"{cost} against {baseline}: {times:.2f} times" + f", {memory:.2f} in memory" * memory_too
    return verdict(name, figure, f"{most:.3g} times", times <= most and (memory <= most or not memory_too))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--invoices", type=int, default=10_000)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--paperpin", default=os.environ.get("PAPERPIN_PYTHON"), help="A Python that has it.")
    parser.add_argument("--keep", type=Path, help="A new folder in which to leave the projects.")
    options, held = parser.parse_args(), []
    corpus = os.environ.get("TIEOUT_CORPUS")
    os.environ.pop("TIEOUT_CACHE", None)
    with tempfile.TemporaryDirectory() as name:
        folder = options.keep or Path(name)
        if corpus and options.paperpin:
            root = copy_corpus(folder / "corpus", Path(corpus, "documents"))
            held += [
                compare(
                    "The corpus, against paperpin",
                    tieout("check", root),
                    measure([options.paperpin, "-c", PAPERPIN, root]),
                    0.2,
                )
            ]
        else:
            print("The corpus is skipped: it needs TIEOUT_CORPUS, and --paperpin.")
        if count := options.invoices:
            root, tenth = add_invoices(folder / "all", range(count)), add_invoices(folder / "tenth", range(count // 10))
            cold = tieout("check", root)
            held += [
                compare(
                    f"{count:,} invoices, against their bare words",
                    cold,
                    measure([sys.executable, "-c", BARE_WORDS, root]),
                    10,
                ),
                verdict("Their memory", cold, "4 GB", cold.peak_mb < 4000),
                compare("The same, against a tenth of them", cold, tieout("check", tenth), 11, memory_too=True),
                compare(
                    "One more invoice, against the cold run",
                    tieout("check", add_invoices(root, range(count, count + 1))),
                    cold,
                    1 / 3,
                ),
                time_app(root),
            ]
        if count := options.pages:
            long, short = (
                tieout("check", write_statement(folder / str(pages), pages)) for pages in (count, count // 10)
            )
            held += [compare(f"One document of {count} pages, against a tenth of it", long, short, 12)]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
