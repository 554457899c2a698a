"""Vocabulary that Python shares with SQL."""

import csv
from importlib import resources


def read_seed(domain: str, name: str) -> list[dict[str, str]]:
    """The rows of `sql/<domain>/seeds/<name>.csv`."""
    text = (resources.files("tieout.sql") / domain / "seeds" / f"{name}.csv").read_text(encoding="utf-8")
    return list(csv.DictReader(line for line in text.splitlines() if not line.startswith("#")))
