"""Which dollar or rupee a statement is in, where its captions name no country."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from tieout.ingest.finance.reader.drafts import Draft
from tieout.ingest.finance.units import parse_caption

_NAME = r"(?:the )?((?:[\w.]+ ){1,3}(?:dollars?|rupees?))"
_STATED = re.compile(
    r"(?i)(?:(?:statements|report)(?: \w+){0,3} (?:are|is|have been) "
    r"(?:presented|expressed|stated|reported|prepared) in|"
    r"\ball (?:[\w$-]+ ){0,2}(?:amounts|figures)\b[^.]{0,80}? (?:are|is) (?:\w+ )?in|"
    r"\breferences [^.]{0,60}\$[^.]{0,60}? (?:are to|mean|refer to)|"
    r"\bforeign currenc[^.]{0,200}? translated (?:in)?to|\btranslates the [^.]{0,200}? into|"
    rf"(?:reporting|presentation) currency(?: of the \w+)? is) (?:(?:thousands|millions) of )?{_NAME}"
)
_RUPEES = {"PKR": ("Pakistan", "Karachi"), "LKR": ("Sri Lanka", "Colombo"), "INR": ("India", "Mumbai")}
_NOTES_PAGES = 10


def set_currencies(drafts: Sequence[Draft], texts: Mapping[int, str], country: str | None) -> None:
    """It is the one that the report says its accounts are in. Failing that, it is that of the company's country.

    With neither, the currency stays null. A US filing's exhibits may speak of other dollars, and are left out.
    """
    primaries = [draft for draft in drafts if draft.statement.is_primary]
    last = max((draft.statement.pages[-1] for draft in primaries), default=0) + _NOTES_PAGES
    own = [text for page, text in texts.items() if page <= last or not country]
    codes = {draft.money for draft in primaries if draft.money and draft.money.isupper()}
    signs = {draft.money for draft in primaries} - {None}
    settle = cache(lambda money: _dollar(own, codes, country) if money == "dollars" else _rupee(own))
    for draft in drafts:
        money = draft.money or ("dollars" if country and signs == {"dollars"} else None)
        draft.statement.currency = settle(money) if money and money.islower() else money


def _stated(texts: Sequence[str], word: str) -> Counter[str | None]:
    """How often the text says that the accounts are in each currency of this name."""
    flat = (" ".join(text.split()) for text in texts if word[1:] in text)
    names = (name for text in flat for name in _STATED.findall(text) if word in name.lower())
    return Counter(code for name in names if (code := parse_caption(name).currency) or name[0].isupper())


def _dollar(texts: Sequence[str], captioned: set[str], country: str | None) -> str | None:
    if len(captioned) == 1 and min(captioned).endswith("D"):
        return min(captioned)
    if stated := _stated(texts, "dollar").most_common(2):
        return stated[0][0] if len(stated) == 1 or stated[0][1] > stated[1][1] else None
    if country == "US":
        return "USD"
    return "AUD" if any(re.search(r"ABN:? \d\d \d{3} \d{3}", text) for text in texts) else None


def _rupee(texts: Sequence[str]) -> str | None:
    if code := next((code for code, _ in _stated(texts, "rupee").most_common() if code), None):
        return code
    whole = " ".join(texts)
    counts = Counter({code: sum(map(whole.count, names)) for code, names in _RUPEES.items()}).most_common()
    return counts[0][0] if counts[0][1] > 3 * counts[1][1] else None
