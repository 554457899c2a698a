"""Finds and reads a statement with OCR, on as few pages as will do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.ingest.finance.reader import read_pages
from tieout.ingest.finance.repair_figures import doubt_marks, mend_marks
from tieout.ingest.finance.statement import Page, Report
from tieout.ingest.pages.ocr import Ocr, Scan, Scanned

_FEW_PAGES = 4
"""So many are read at once, and with no more there is nothing to gain from reading their heads first."""
_FIGURE = re.compile(r"\d[.,]\d\d|\d{3}")
_TABLE_FIGURES = 4
"""The top of a page with so many figures may continue a table."""


@dataclass(frozen=True)
class ScannedReport:
    """A PDF, as OCR sees it."""

    ocr: Ocr
    path: Path
    content_hash: str

    def scans(self, pages: Sequence[int], head_only: bool = False) -> list[Scan]:
        """What to ask of OCR for those pages."""
        return [Scan(self.path, self.content_hash, page, head_only) for page in sorted(pages)]

    def find(self, kind: str, likely: Sequence[int], unread: Sequence[int]) -> Report:
        """The statements of one kind, from the `likely` pages. Only if those have none are the `unread` searched.

        With no statement, the likely and the titled pages are still kept: an LLM's figures must be found on them.
        """
        kept: dict[int, Page] = {}
        for pages in self._candidates(kind, likely, unread):
            report = self._read(pages, unread)
            if found := [found for found in report.statements if found.kind == kind and found.is_primary]:
                return replace(report, statements=found)
            kept |= {page.number: page for page in report.pages if page.number in likely or kind in page.titles}
        return Report(list(kept.values()))

    def _candidates(self, kind: str, likely: Sequence[int], unread: Sequence[int]) -> Iterator[Sequence[int]]:
        if likely:
            yield likely
        if len(unread) > _FEW_PAGES:
            heads = self._words(unread, head_only=True)
            if titled := [page.number for page in read_pages(heads).pages if kind in page.titles]:
                yield titled
        for start in range(0, len(unread), _FEW_PAGES):
            yield unread[start : start + _FEW_PAGES]

    def _read(self, pages: Sequence[int], unread: Sequence[int]) -> Report:
        """Those pages, and any that carry their statements on."""
        words = self._words(pages)
        while True:
            report = read_pages(words)
            following = {max(found.pages) + 1 for found in report.statements if found.pages}
            if not (more := self._continuing(sorted(following.intersection(unread).difference(words)), report)):
                break
            words |= self._words(more)
        for statement in report.statements:
            doubt_marks(statement)
        return report

    def _continuing(self, pages: Sequence[int], report: Report) -> list[int]:
        """The pages that start with figures, and under no other statement's title."""
        heads = self._words(pages, head_only=True)
        return [
            page.number
            for page in (read_pages(heads).pages if heads else [])
            if sum(bool(_FIGURE.search(word[4])) for word in heads[page.number].words) >= _TABLE_FIGURES
            and set(page.titles) <= {found.kind for found in report.statements if page.number - 1 in found.pages}
        ]

    def _words(self, pages: Sequence[int], head_only: bool = False) -> dict[int, Scanned]:
        read = self.ocr.read(self.scans(pages, head_only))
        return {page: Scanned(mend_marks(words), matrix) for page, (words, matrix) in read.items()}
