"""Writes the made-up collection in data/documents/: invoices, and extractions with the faults in data/README.md."""

import json
from pathlib import Path

from folders import write_files
from made_up_invoices import SCHEMA, invoice, invoice_pdf


def sample_files() -> dict[str, bytes]:
    """Each file's content, by its path under data/documents/."""
    files, extractions = {}, {}
    for number in range(1001, 1005):
        extractions[number] = invoice(number)
        pdf = invoice_pdf(invoice(number), "de" if number == 1003 else "en", labels_above=number == 1002)
        files[f"invoices/documents/inv-{number}.pdf"] = pdf
    extractions[1004]["issue_date"] = extractions[1004]["due_date"]
    texts = {f"extractions/inv-{number}": data for number, data in extractions.items()} | {"schema": SCHEMA}
    return files | {
        f"invoices/{name}.json": (json.dumps(data, indent=2) + "\n").encode() for name, data in texts.items()
    }


if __name__ == "__main__":
    write_files(Path(__file__).resolve().parents[1] / "documents", sample_files())
