"""Extracts an invoice with an LLM, repairs what the page settles, and asks again about the rest.

Run it from a clone: python examples/extraction_loop.py
"""

import json
from collections.abc import Callable
from datetime import date
from pathlib import Path

from pydantic import BaseModel, Field

import tieout


class Invoice(BaseModel):
    invoice_number: str
    issue_date: date = Field(title="Invoice date")
    due_date: date | None = None
    total: float


def extract(source: Path, ask: Callable[[Path, str], str], tries: int = 3) -> Invoice:
    """`ask` is your call to an LLM. It takes the document and a prompt, and returns JSON."""
    prompt = f"Extract this invoice as JSON with this schema: {json.dumps(Invoice.model_json_schema())}"
    for _ in range(tries):
        result = tieout.verify(source, Invoice.model_validate_json(ask(source, prompt)), repair=True)
        if not result.flagged:
            return Invoice.model_validate(result.data)
        prompt += f"\n{result.feedback}"
    raise ValueError(f"{source} is still flagged: {result.reason}")


if __name__ == "__main__":
    sample = Path(__file__).parent.parent / "data/documents/invoices"

    def canned(_: Path, prompt: str) -> str:
        """Stands in for an LLM that takes the due date for the invoice's, until it is told."""
        answer = json.loads((sample / "extractions/inv-1004.json").read_text(encoding="utf-8"))
        return json.dumps(answer | ({"issue_date": "2025-08-16"} if "16 August 2025" in prompt else {}))

    print(extract(sample / "documents/inv-1004.pdf", canned))
