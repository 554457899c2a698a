"""Which statement a table is."""

from collections.abc import Sequence

from tieout.ingest.finance.meaning.vocabulary import ordinary_name, plain, says

_SIGNS = {
    "cf": ("operating", "investing", "financing", "cash_change"),
    "bs": ("equity_and_liabilities", "equity_total", "assets_total", "liabilities_total"),
    "pl": ("revenue", "gross_profit", "before_tax", "net_profit", "per_share", "bank"),
}


def kind_of(title: str | None, labels: Sequence[str]) -> str | None:
    """`pl`, `bs` or `cf`, from the title or else from the labels. Null for any other table."""
    heading = plain(title)
    named = [kind for kind in _SIGNS if says(heading, f"title_{kind}")]
    if len(named) == 1:
        return named[0]
    if not named and says(heading, "title_other"):
        return None
    words = [plain(label) for label in labels]
    found = {kind: sum(any(says(each, cue) for each in words) for cue in cues) for kind, cues in _SIGNS.items()}
    if found["cf"] >= 2:
        return "cf"
    found["bs"] += len({each for each in words if says(each, "bs_line") or ordinary_name("bs", each)}) >= 3
    best = max(("bs", "pl"), key=lambda kind: found[kind])
    return best if found[best] >= 2 and found["bs"] != found["pl"] else None
