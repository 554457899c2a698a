"""Endings of the files that are usual beside sources, for `Loader.companions`."""

_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg", ".bmp")
_DESCRIPTIONS = (".json", ".jsonl", ".csv", ".xml", ".yaml", ".yml")

BESIDE_PDFS = (*_PICTURES, *_DESCRIPTIONS, ".txt", ".url")
"""What downloaders save. A report in another format, such as .docx, .html or .tiff, is none."""
BESIDE_OCR = (*_PICTURES, *_DESCRIPTIONS, ".tif", ".tiff", ".pdf")
"""The pages that OCR was given, the figures that it cut out, and its notes on the layout."""
ANY = ("",)
"""For sources that count only when an extraction names them, which is flagged if they are not there."""
