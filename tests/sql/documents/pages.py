"""Small made-up documents."""

import pymupdf


def pdf(*pages):
    """A page is a list of lines. A line is text at the margin, or a dict of texts by their left edge."""
    document = pymupdf.open()
    for lines in pages:
        page = document.new_page()
        for number, line in enumerate(lines):
            for x, text in ({50: line} if isinstance(line, str) else line).items():
                page.insert_text((x, 70 + 16 * number), text, fontsize=9)
    return document.tobytes(no_new_id=True)


def form(*pairs):
    return [{50: f"{label}:", 220: text} for label, text in pairs]


def table(*rows):
    return [{50 + 130 * at: text for at, text in enumerate(row) if text} for row in rows]
