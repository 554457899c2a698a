"""Prints a made-up filing as a real PDF: a cover, then a page for each statement. The bytes are reproducible."""

import pymupdf
from made_up_accounts import Filing, Line, Table, long_heading

LEFT, RIGHT, TOP = 50.0, 550.0, 70.0
COLUMN_WIDTH, LINE_HEIGHT = 84.0, 16.0
PLAIN, BOLD = "helv", "hebo"


def report_pdf(filing: Filing) -> bytes:
    """The report. Each table starts on its `page`, and any page that is skipped has only a sentence."""
    document = pymupdf.open()
    cover = document.new_page().new_shape()
    frequency, _, when = filing.period_key.partition("_")
    _write(cover, LEFT, 200, filing.company, BOLD, 22)
    _write(cover, LEFT, 235, f"{frequency.title()} report {when}", PLAIN, 14)
    _write(cover, LEFT, 270, "This company and all of its figures are made up.", PLAIN, 11)
    cover.commit()
    for table in filing.tables:
        while len(document) + 1 < table.page:
            document.new_page().insert_text((LEFT, TOP), "The directors thank the staff for their work.")
        _print_table(document, filing.company, table)
    document.set_metadata({})
    return bytes(document.tobytes(garbage=3, deflate=True, no_new_id=True))


def pdf_files(filing: Filing) -> dict[str, bytes]:
    """The report, by its path under data/finance/."""
    return {f"pdfs/{filing.ticker}/{filing.name}.pdf": report_pdf(filing)}


def _print_table(document: pymupdf.Document, company: str, table: Table) -> None:
    edges = [RIGHT - COLUMN_WIDTH * at for at in reversed(range(len(table.columns)))]
    shape = document.new_page().new_shape()
    _write(shape, LEFT, TOP, company, BOLD, 11)
    _write(shape, LEFT, TOP + 22, table.title, BOLD, 14)
    _write(shape, LEFT, TOP + 40, table.caption)
    y = TOP + 85
    _write_to(shape, edges[0] - COLUMN_WIDTH, y, "Note", BOLD, 7.5)
    for edge, column in zip(edges, table.columns, strict=True):
        for height, text in enumerate(reversed(long_heading(column).split("\n"))):
            _write_to(shape, edge, y - 10 * height, text, BOLD, 7.5)
    y += 4
    for line in table.lines:
        if line.canonical == table.break_before:
            shape.commit()
            shape, y = document.new_page().new_shape(), TOP
        if line.section:
            y += LINE_HEIGHT + 4
            _write(shape, LEFT, y, line.section, BOLD)
        y += LINE_HEIGHT
        _print_line(shape, y, line, edges)
    shape.commit()


def _print_line(shape: pymupdf.Shape, y: float, line: Line, edges: list[float]) -> None:
    font = BOLD if "=" in line.ref else PLAIN
    _write(shape, LEFT, y, line.label, font)
    _write_to(shape, edges[0] - COLUMN_WIDTH, y, line.note)
    for edge, text in zip(edges, line.texts, strict=True):
        _write_to(shape, edge + 3 * text.endswith(")"), y, text, font)
        if font == BOLD:
            shape.draw_line((edge - 55, y - 11), (edge + 3, y - 11))
            shape.finish(width=0.4)


def _write(shape: pymupdf.Shape, x: float, y: float, text: str, font: str = PLAIN, size: float = 9) -> None:
    if text:
        shape.insert_text((x, y), text, fontname=font, fontsize=size)


def _write_to(shape: pymupdf.Shape, right: float, y: float, text: str, font: str = PLAIN, size: float = 9) -> None:
    _write(shape, right - pymupdf.get_text_length(text, font, size), y, text, font, size)
