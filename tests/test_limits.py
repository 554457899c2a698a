"""Past each stated limit the refusal is clear, fits in 2 GB, and costs no other file."""

import json
import os
import subprocess
import sys

import pymupdf
import pytest
from support import CHECKOUT, make_project, tieout

from tieout.engine.errors import InputError
from tieout.ingest.pages.pdf import MOST_PAGES, open_pdf
from tieout.ingest.text import MOST_LEVELS, read_json

resource = pytest.importorskip("resource")

MANUAL = "Kestrel-K1-SEA-1.10_InterfaceDescription"
HEAD = """# BIG - annual_2024
UNIT_TYPE: thousands

## CONSOLIDATED

### PROFIT & LOSS
| Source Item | Canonical | Ref | 12M Jun 2024 |
| --- | --- | --- | --- |
"""


def cap():
    """Each thread reserves address space that it never uses, so the figure would depend on the machine's cores."""
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))


def blank_pdf(pages):
    """Written out, since a library takes seconds to add so many pages."""
    kids = " ".join(f"{number + 3} 0 R" for number in range(pages))
    objects = ["/Type/Catalog/Pages 2 0 R", f"/Type/Pages/Count {pages}/Kids[{kids}]"]
    objects += ["/Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]"] * pages
    body = "".join(f"{number} 0 obj<<{keys}>>endobj\n" for number, keys in enumerate(objects, 1))
    return pymupdf.open(stream=f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF\n".encode()).tobytes()


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    project = make_project(tmp_path_factory.mktemp("limits") / "project")
    for name in (f"ubx/manuals/{MANUAL}.pdf", f"ubx/by-manual/{MANUAL}.json"):
        project.write(f"data/{name}", (CHECKOUT / "data" / name).read_bytes())
    with project.write("data/ubx/by-manual/huge.json", "").open("wb") as file:
        file.truncate(3 * 10**9)
    with project.write("data/ubx/by-manual/large.json", "").open("wb") as file:
        file.truncate(200 * 10**6)
    project.write("data/ubx/by-manual/deep.json", "[" * 10**6 + "]" * 10**6)
    project.write("data/ubx/manuals/long.pdf", blank_pdf(MOST_PAGES + 1))
    project.write("data/finance/pdfs/LONG/LONG_Annual_2024.pdf", blank_pdf(MOST_PAGES + 1))
    rows = "".join(f"| Item {number} | other | R{number} | 1 |\n" for number in range(2001))
    project.write("data/finance/extracted_pl/ROWS_annual_2024_consolidated.md", HEAD.replace("BIG", "ROWS") + rows)
    rows = f"| Revenue | revenue_net | A | 1 |\n| Gross profit | gross_profit | B={'A+' * 50_000}A | 1 |\n"
    project.write("data/finance/extracted_pl/BIG_annual_2024_consolidated.md", HEAD + rows)
    result = tieout(project, "check", preexec_fn=cap)
    assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
    return project, result.stdout.splitlines()


@pytest.mark.parametrize(
    ("file", "limit"),
    [
        ("huge.json", "3,000 MB, more than reading.max_file_mb (250)"),
        ("large.json", "200 MB, and the 2.0 GB of memory that tieout may use is enough for a file of 25 MB"),
        ("deep.json", "the limit is 100 levels"),
        ("long.pdf", "10,001 pages, more than the limit of 10,000"),
        ("LONG_Annual_2024.pdf", "10,001 pages, more than the limit of 10,000"),
        ("ROWS_annual_2024", "2,001 rows"),
        ("BIG_annual_2024", "over 1,000 characters"),
    ],
)
def test_a_file_past_a_limit_is_named_with_the_cause(checked, file, limit):
    _, lines = checked
    assert any(file in line and limit in line for line in lines), [line[:300] for line in lines]


def test_the_good_files_beside_them_are_checked(checked):
    project, _ = checked
    assert set(project.column("select status from ubx.definitions where manual = ?", MANUAL)) >= {"verified", "flagged"}


@pytest.mark.slow
def test_a_text_file_at_the_limit_is_checked_and_exported(project):
    messages = json.loads((CHECKOUT / f"data/ubx/by-manual/{MANUAL}.json").read_bytes())["messages"]
    items, size = [], 0
    while size < 24_500_000:
        mark, text = len(items), json.dumps(messages[len(items) % len(messages)])
        items.append(text.replace('"name": "', f'"name": "f{mark}').replace(f"f{mark}UBX-", f"UBX-N{mark}"))
        size += len(items[-1]) + 1
    project.write("data/ubx/by-manual/large.json", '{"messages": [' + ",".join(items) + "]}")
    result = tieout(project, "run", "--no-repair", preexec_fn=cap)
    assert result.returncode == 0, result.stderr
    assert project.column("select count(*) from ubx.definitions") == [len(items)]


def test_a_pdf_at_the_limit_opens(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(blank_pdf(MOST_PAGES))
    with open_pdf(path) as document:
        assert document.page_count == MOST_PAGES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"], ids=["strict", "lenient"])
@pytest.mark.parametrize("wrap", ["[{}]", '{{"[\\"[": {}}}'], ids=["arrays", "objects"])
def test_both_json_parsers_have_the_same_limit(tmp_path, encoding, wrap):
    path, text = tmp_path / "a.json", '"[{"'
    for _ in range(MOST_LEVELS):
        text = wrap.format(text)
    path.write_text(text, encoding)
    assert read_json(path) == json.loads(text)
    path.write_text(wrap.format(text), encoding)
    with pytest.raises(InputError, match="the limit is 100 levels"):
        read_json(path)


@pytest.mark.parametrize("text", ["1, 2", "1], [2", "]], [[1"])
def test_json_that_is_whole_only_inside_an_array_is_refused(tmp_path, text):
    (path := tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match="not valid JSON"):
        read_json(path)


DRAW = """
import sys
from pathlib import Path
from types import SimpleNamespace as Namespace
import pymupdf
from tieout.cli.terminal import open_project
from tieout.ingest.pages import ocr
from tieout.ingest.llm import prompting
from tieout.engine.files import file_digest
from tieout.web.pictures import draw_pages

root = Path(sys.argv[1])
path = root / "data/a.pdf"
print(ocr._render(pymupdf.open(path)[0], False)[0].shape)
_, [picture] = prompting._pages(path, Namespace(pages=[1], needs_sight=True), Namespace(input="images"))
print(pymupdf.Pixmap(picture.data).width)
pictures = draw_pages(open_project(root), [("data/a.pdf", 1), ("data/a.pdf", 2)], root / "pages")
print(pymupdf.Pixmap(root / pictures["data/a.pdf", 1].picture).width)
print(pictures["data/a.pdf", 2].width)
"""


def test_a_huge_page_is_drawn_small(project):
    with pymupdf.open() as document:
        document.xref_set_key(document.new_page().xref, "MediaBox", "[0 0 5000000 5000000]")
        document.new_page(width=500)
        project.write("data/a.pdf", document.tobytes())
    result = subprocess.run([sys.executable, "-c", DRAW, project.root], capture_output=True, text=True, preexec_fn=cap)
    assert result.stdout.splitlines() == [
        "(2000, 2000)",
        "2000",
        "2000",
        "500.0",
    ], result.stderr
