"""No input ends in a traceback: each parser gives records that the warehouse can hold, or an error for a person."""

import json
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_accounts import Line, extraction_files, filings, long_heading, ocr_files
from sql.finance.planting import Planted, annual

from tieout.engine.errors import InputError, TieoutError
from tieout.engine.project.domain import Correction
from tieout.engine.records import json_line
from tieout.ingest.finance import sidecars
from tieout.ingest.finance.correct import apply_change
from tieout.ingest.finance.extractions import parse_extraction
from tieout.ingest.finance.formulas import resolve, tidy_ref
from tieout.ingest.finance.llm_answer import PrintedTable, as_statement, as_text
from tieout.ingest.finance.markdown_pages import parse_page
from tieout.ingest.finance.meaning import classify, interpret
from tieout.ingest.finance.reader import read_pages
from tieout.ingest.finance.reader.pdf_pages import numbers_in
from tieout.ingest.finance.repair_figures import doubt_marks, mend_marks
from tieout.ingest.finance.repair_rows import Names, carry_over
from tieout.ingest.finance.statement import Cell, Column, Row, Statement
from tieout.ingest.finance.units import parse_caption
from tieout.ingest.pages.ocr import Scanned
from tieout.ingest.pages.words import Word

EXAMPLES = 60
HALF = filings("DEMO")[1]
EXTRACTIONS = [text.decode() for text in extraction_files(HALF).values()]
LABELS = [line.label for table in HALF.tables for line in table.lines] + [
    "", "Total", "Attributable to:", "Owners of the parent", "Non-controlling interests", "Net assets", "Less: tax",
    "Diluted", "Of which", "Discontinued operations", "Weighted average shares ('000)", "Effect of exchange rates",
    "Net interest income", "Total income", "Creditors due within one year", "Total comprehensive income",
    "Loss per share (pence)", "Loss before tax", "Supplemental",
]  # fmt: skip
FIGURES = [
    "", "-", "0", "1", "2", "3", "(1)", "(2)", "5", "0.5", "1,000", "2,000", "3,000", "(1,000)", "1.234", "12,34",
    "(7", "n/a", "5%", "4.2p", "²", "٣", "2024", "x", "$", ")",
]  # fmt: skip
FIGURES += ["9" * 18, "9" * 18 + ".9999999", "9" * 30]
HEADINGS = [
    "", "Note", "%", "2024", "2023", "Group", "Company", "US$ '000", "Rs '000", "£m", "12M Jun 2024", "3M Jun 2024",
    "30 Jun 2024", "03/04/2024", "31 Feb 2024", "Q1 2024", "9M 2023", "Year ended", "1-6/2023", "Jan-Jun 2023",
    "0M Jun 2024", "Three", "months ended", "29 February", "Total", "Dec 2099",
]  # fmt: skip
TITLES = [table.title for table in HALF.tables] + [
    HALF["pl"].caption,
    "For the year ended 29 February 2024",
    "Notes to",
]
MARKUP = [
    "<table>", "</table>", "<tr>", "</tr>", "<td>", "</td>", '<th colspan="3">', "<td rowspan=4>", "<td colspan=0>",
    "<td colspan=9999>", "<caption>", "<sup>", "<br>", "<![", "<!--", "<?", "<!x", "&#0;", "&#xD800;",
    "&#99999999999;", "<h1>", "|", "||", "\n", "\n\n", "|-|-|\n", "# ", "**", "$\\text{", "$", "\\|", "\t", "```",
]  # fmt: skip
PIECES = LABELS + FIGURES + HEADINGS + TITLES + MARKUP


def quick(*strategies):
    return lambda test: settings(derandomize=True, deadline=None, max_examples=EXAMPLES)(given(*strategies)(test))


def seeded(test):
    """Plain draws reach further into a table's logic, in the same time, than shrinkable ones."""

    def with_each_seed():
        for seed in range(EXAMPLES):
            print("seed", seed)
            test(Random(seed))

    return with_each_seed


def assert_storable(*statements):
    for statement in statements:
        for row in statement.rows:
            numbers = [cell.column_number for cell in row.cells]
            assert len(set(numbers)) == len(numbers) and set(numbers) <= set(range(1, len(statement.columns) + 1))
            assert all(abs(cell.value or 0) < 10**18 for cell in row.cells)
            assert all(0 < term.row_number <= len(statement.rows) for term in row.terms)
    assert json_line(statements)


def damaged(text, draw, pieces=PIECES):
    """The text with some of its cells replaced, dropped or doubled."""
    cells = text.split("|")
    for _ in range(draw.choice([1, 2, 5, 20])):
        at = draw.randrange(len(cells))
        cells[at : at + draw.randrange(3)] = draw.choices([*pieces, *cells], k=draw.choice([0, 1, 1, 1, 2]))
    return "|".join(cells)


def random_grid(draw):
    width = draw.randrange(1, 6)
    grid = [draw.choices(HEADINGS, k=width + 1) for _ in range(draw.randrange(3))]
    return grid + [[draw.choice(LABELS), *draw.choices(FIGURES, k=width)] for _ in range(draw.randrange(12))]


@quick(st.lists(st.text("ABC=+-() [1−", max_size=12) | st.text(max_size=8), max_size=6))
def test_any_refs_give_terms_or_a_problem(refs):
    rows = [Row("", ref=tidy_ref(ref)) for ref in [*refs, "A=B-(C)", "B", "C"]]
    resolve(rows)
    assert all(bool(row.terms) != bool(row.ref_problem) for row in rows if "=" in (row.ref or ""))
    assert_storable(Statement(None, rows=rows))


UNITS = st.sampled_from([
    "in", "thousands", "'000", "m", "£", "Rs.", "except", "per share", "shares", "crores", ",", " and ", "5",
    "2024", "(", "pence",
])  # fmt: skip


@quick(st.lists(UNITS | st.text(max_size=3), max_size=8).map(" ".join))
def test_any_caption_has_a_known_scale_or_none(text):
    caption = parse_caption(text)
    assert caption.scale in (None, 1, 10**3, 10**5, 10**6, 10**7, 10**9)
    assert not (caption.scale and caption.doubt)


@quick(st.text("0123456789.,'’ \u00a0٣²") | st.text())
def test_any_page_text_gives_numbers_that_can_be_stored(text):
    assert all(0 <= number < 10**18 for number in numbers_in(text))


@seeded
def test_any_ocr_page_gives_statements_or_an_input_error(draw):
    grid, title = random_grid(draw), f"# {draw.choice(TITLES)}\n{draw.choice(TITLES)}\n"
    tags = ["<td>"] * 30 + MARKUP
    for text in (
        damaged(draw.choice([*ocr_files(HALF).values()]).decode(), draw),
        title + "".join(f"| {' | '.join(row)} |\n" for row in grid),
        title + "<table>" + "".join("<tr>" + "".join(draw.choice(tags) + cell for cell in row) for row in grid),
        title + "".join(draw.choices(PIECES + MARKUP * 3, k=40)),
    ):
        with suppress(InputError):
            report = parse_page(text)
            assert_storable(*report.statements)
            assert all(figure < 10**18 for figure in report.pages[0].figures)


@seeded
def test_any_words_on_a_page_give_statements(draw):
    pages = {}
    for page, table in enumerate(draw.choices(HALF.tables, k=2), 1):
        grid = [[table.title], [table.caption], ["", *map(long_heading, table.columns)]]
        grid += [[line.label, *line.texts] for line in table.lines] if draw.random() < 0.6 else []
        grid[draw.randrange(1, 4) : 3] = random_grid(draw) if draw.random() < 0.7 else grid[2:3]
        words, noise = [], draw.choice([0, 0.02, 0.3])
        for line, cells in enumerate(grid):
            for column, cell in enumerate(cells):
                text = draw.choice(PIECES) if draw.random() < noise else cell
                x, y = (200 + 130 * column - 4 * len(text) if column else 20), 20 + 14 * line
                for word in text.split():
                    width, height, dx, dy = 4 * len(word), 9, 0, 0
                    if draw.random() < noise:
                        width, height = draw.choice([0, width, 300]), draw.choice([0, 1, 9, 60])
                        dx, dy = draw.uniform(-90, 90), draw.uniform(-9, 9)
                    words.append(Word(x + dx, y + dy, x + dx + width, y + dy + height, word))
                    x += 4 * len(word) + 2
        pages[page] = mend_marks(words)
    statements = read_pages({number: Scanned(words) for number, words in pages.items()}).statements
    for statement in statements:
        doubt_marks(statement)
    assert_storable(*statements)


@seeded
def test_any_rows_get_a_meaning(draw):
    """Small figures add up by chance in every way."""
    width, size, rows = draw.randrange(1, 4), draw.choice([3, 9, 10_000]), []
    for _ in range(draw.randrange(18)):
        values = [draw.choice([None, *draw.choices(range(-size, size), k=9)]) for _ in range(width)]
        if rows and draw.random() < 0.4:
            parts = rows[-draw.randrange(1, 5) :]
            values = [sum(row.cells[at].value or 0 for row in parts) for at in range(width)]
        cells = [Cell(at, str(v), None if v is None else Decimal(v)) for at, v in enumerate(values, 1)]
        rows.append(Row(draw.choice(LABELS), cells, draw.choice([None, None, draw.choice(LABELS)])))
    statement = Statement(draw.choice(["pl", "bs", "cf", None]), columns=[Column("")] * width, rows=rows)
    assert_storable(classify(interpret(statement)))


@seeded
def test_any_answer_of_an_llm_gives_a_statement_or_an_input_error(draw):
    headings, *lines = random_grid(draw) or [[]]
    rows = [{"page": draw.choice([None, 2, 99]), "section": None, "label": c[0], "figures": c[1:]} for c in lines]
    table = PrintedTable(caption=draw.choice([None, *TITLES]), headings=headings[1:], rows=rows)
    with suppress(InputError):
        statement = as_statement(table, draw.choice(["pl", "bs", "cf"]), "consolidated", [2])
        assert_storable(statement)
        assert as_text(statement).count("\n") == len(statement.rows)


@seeded
def test_any_extraction_can_be_carried_over_to_a_new_reading(draw):
    text = draw.choice(EXTRACTIONS)
    source = parse_extraction(text).statement
    source.rows = [Row(row.label, row.cells) for row in source.rows if draw.random() < 0.7]
    with suppress(InputError):
        delivered = parse_extraction(damaged(text, draw, HEADINGS)).statement
        printed = {abs(cell.value) for row in delivered.rows for cell in row.cells if cell.value}
        assert_storable(carry_over(source, delivered, Names(), printed))


WORDS = st.none() | st.sampled_from(["1", "2", "revenue", "tax", "millions", *FIGURES]) | st.text(max_size=5)


CHANGES = {name: st.none() | WORDS for name in ("unit", "add_row", "name", "period", "currency")}


@quick(st.builds(Correction, row=WORDS, column=WORDS, value=WORDS, remove=st.booleans(), **CHANGES))
def test_any_correction_gives_a_statement_or_says_what_is_wrong(correction):
    with suppress(TieoutError):
        apply_change(statement := parse_extraction(EXTRACTIONS[0]).statement, correction)
        assert_storable(statement)


VALUES = st.sampled_from([*HEADINGS, "06-30", "13", "0", "1-3", "3-1", "1-99999", "FY2024", "\ud800"])
VALUES |= st.none() | st.floats() | st.integers() | st.text(max_size=6) | st.lists(VALUES, max_size=2)


@quick(VALUES, VALUES)
def test_any_values_in_the_right_places_of_a_json_file_give_records_or_an_input_error(tmp_path_factory, one, other):
    path = tmp_path_factory.getbasetemp() / "placed.json"
    for read, content in (
        (sidecars.read_manifest, {str(other): {"annual_2024": {"consolidated": {"PL": one}}}}),
        (sidecars.read_tickers, [{"Symbol": "A", "fiscal_period": one, "Industry": other}]),
        (sidecars.read_allowlist, {"allowlist": [{"ticker": "A", "period": one, "fiscal_year": other}]}),
        (sidecars.read_schema, {"BANK": {"profit_loss": one, "cash_flow": [other]}}),
    ):
        path.write_text(json.dumps(content))
        with suppress(InputError):
            assert json_line(read(path)).startswith(b"[")


@pytest.mark.slow
def test_whatever_the_parsers_take_is_checked_repaired_and_published(tmp_path):
    planted, draw, count = Planted(tmp_path), Random(0), EXAMPLES // 2
    names = ["annual_0000", "annual_9999", "quarterly_2024-13-45", "quarterly_0001-01-01"]
    for number in range(count):
        filing = draw.choice(filings(f"T{number // 2}"))
        filing.period_key = draw.choice([filing.period_key] * 12 + names)
        for table in filing.tables:
            table.unit_type = draw.choice(["thousands", "thousands", "billions"])
        for path, text in (extraction_files(filing) | (ocr_files(filing) if number % 3 else {})).items():
            planted.write({path: damaged(text.decode(), draw, FIGURES + HEADINGS) if draw.random() < 0.6 else text})
    vast = annual("VAST", "bs")
    vast["bs"].unit_type = "billions"
    for line in vast["bs"].lines:
        line.figures = [figure * 10**12 for figure in line.figures]
        line.canonical = line.canonical.replace("total_assets", "sum")
    vast["bs"].lines.append(Line("Authorised capital", "authorised_capital", "Z", [5, 5]))
    planted.write(extraction_files(vast))
    [(path, text)] = ocr_files(annual("FAR", "pl")).items()
    planted.write({path.replace("002", str(2**31 - 1)): text})
    planted.project.run()
    assert len(planted.query("from finance.statements")) > count
    cells = planted.project.column("select (subject, row_number, column_number) from finance.facts")
    assert len(cells) == len(set(cells))
