"""A page as a person sees it. Every domain reads PDFs through `see`.

A page is recorded once (`drawing`). Text that something may hide (`doubts`) is looked for in the page's picture
(`picture`), and what is not there is taken out (`glyphs`). `lettering` mends what is left, and `page` gives its words.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pymupdf

    from tieout.ingest.pages.page import SeenPage


def see(page: "pymupdf.Page") -> "SeenPage":
    """The page as a person sees it."""
    from tieout.ingest.pages.page import SeenPage  # PyMuPDF is slow to import, and many commands read no page

    return SeenPage(page)
