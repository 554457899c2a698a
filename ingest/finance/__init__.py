"""Financial statements: extractions, report PDFs, OCR pages and the files that describe them."""
