"""Made-up invoices: their true extractions, their schema, and PDFs in a few layouts."""

from datetime import date, timedelta
from random import Random
from typing import Any

import pymupdf

SCHEMA: dict[str, Any] = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "properties": {
        "invoice_number": {"type": "string"},
        "issue_date": {"type": "string", "format": "date", "title": "Invoice date"},
        "due_date": {"type": ["string", "null"], "format": "date"},
        "customer": {"type": "string"},
        "lines": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "description": {"type": "string"},
                    "quantity": {"type": "integer"},
                    "unit_price": {"type": "number"},
                    "amount": {"type": "number"},
                },
                "required": ["description", "amount"],
            },
        },
        "subtotal": {"type": "number"},
        "tax": {"type": "number"},
        "total": {"type": "number"},
    },
    "required": ["invoice_number", "issue_date", "total"],
}
_GOODS = ["Orange marmalade", "Quince jelly", "Damson jam", "Lemon curd", "Gift crate", "Jar labels", "Wax seals"]
_CUSTOMERS = ["Heron Tea Rooms Ltd", "Otter & Vole Grocers", "Badger Bakery Ltd", "Curlew Hotel"]
_WORDS = {
    "en": "Invoice no.|Invoice date|Due date|Customer|Description|Qty|Unit price|Amount|Subtotal|VAT|Total",
    "de": "Rechnung Nr.|Rechnungsdatum|Fällig am|Kunde|Produkt|Menge|Einzelpreis|Betrag|Zwischensumme|MwSt.|Gesamt",
}


def invoice(number: int) -> dict[str, Any]:
    """The true extraction."""
    random = Random(number)
    issued, lines = date(2025, 1, 13) + timedelta(random.randrange(300)), []
    for name in random.sample(_GOODS, random.randint(3, 5)):
        quantity, price = random.randint(2, 60), random.randint(150, 2400) / 100
        amount = round(quantity * price, 2)
        lines.append({"description": name, "quantity": quantity, "unit_price": price, "amount": amount})
    subtotal = round(sum(float(str(line["amount"])) for line in lines), 2)
    return {
        "invoice_number": f"INV-{number}",
        "issue_date": issued.isoformat(),
        "due_date": (issued + timedelta(30)).isoformat(),
        "customer": random.choice(_CUSTOMERS),
        "lines": lines,
        "subtotal": subtotal,
        "tax": round(subtotal * 0.2, 2),
        "total": round(subtotal + round(subtotal * 0.2, 2), 2),
    }


def invoice_pdf(data: dict[str, Any], language: str = "en", labels_above: bool = False, layout: int = 0) -> bytes:
    """One page. Each `layout` but 0 has its own margins and its own order of columns."""
    random = Random(layout)
    left, top = (random.randint(-30, 30), random.randint(-20, 150)) if layout else (0, 0)
    columns = (60, *random.sample((330, 430), 2), 530) if layout else (60, 330, 430, 530)
    words = _WORDS[language].split("|")
    document = pymupdf.open()
    page = document.new_page()

    def put(x: float, y: float, text: str, is_right: bool = False, size: int = 10) -> None:
        page.insert_text(
            (left + x - is_right * pymupdf.get_text_length(text, fontsize=size), top + y), text, fontsize=size
        )

    def money(amount: float) -> str:
        return f"{amount:,.2f}".translate(str.maketrans(",.", ".,") if language == "de" else {})

    def day(text: str) -> str:
        return date.fromisoformat(text).strftime("%d.%m.%Y" if language == "de" else "%d %B %Y")

    put(60, 70, "Made-Up Marmalade Limited", size=16)
    head = [data["invoice_number"], day(data["issue_date"]), day(data["due_date"]), data["customer"]]
    for at, (label, text) in enumerate(zip(words, head, strict=False)):
        put(*((60 + 115 * at, 120) if labels_above else (60, 110 + 16 * at)), label + ":" * (not labels_above))
        put(*((60 + 115 * at, 135) if labels_above else (170, 110 + 16 * at)), text)
    rows = [
        [each["description"], str(each["quantity"]), money(each["unit_price"]), money(each["amount"])]
        for each in data["lines"]
    ]
    for at, row in enumerate([words[4:8], *rows]):
        for x, text in zip(columns, row, strict=True):
            put(x, 220 + 18 * at, text, is_right=x > 60)
    for at, (label, key) in enumerate(zip(words[8:], ("subtotal", "tax", "total"), strict=True)):
        put(360, 260 + 18 * (len(rows) + at), label)
        put(530, 260 + 18 * (len(rows) + at), money(data[key]), is_right=True)
    return bytes(document.tobytes(garbage=3, deflate=True, no_new_id=True))
