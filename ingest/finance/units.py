"""Captions that give a table's scale and currency: `(Rupees in '000)`, `£m`, `In millions, except per share`."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

_SIGN = r"(?:[$£€¥₹]|\b(?:rs|rmb|rm|usd|gbp|eur|pkr|inr|lkr|chf|sek|nok|dkk|aud|cad|jpy)\.?)"
_SCALES = {
    10**9: rf"\bbillions?\b|\bbn\b|{_SIGN} ?'?bn?\b",
    10**7: r"\bcrores?\b|\bcrs?\b",
    10**6: rf"\bmillions?\b|\b(?:mn|mln|mio)\b|{_SIGN} ?'?(?:m|mn|mm)\b|(?<![0-9,.])000[,']000\b|\bm(?:eur|usd|sek)\b",
    10**5: r"\blakhs?\b|\blacs?\b",
    10**3: rf"\bthousands?\b|(?:{_SIGN}|(?<![0-9,.]))(?<![0-9]')000(?:'?s)?\b|{_SIGN} ?k\b|\b[kt](?:eur|usd|sek)\b",
}
_SCALE = re.compile("|".join(f"(?P<x{scale}>{pattern})" for scale, pattern in _SCALES.items()))
_CURRENCIES = {
    "PKR": r"pak(?:istani?)?\.? rupees?",
    "LKR": r"sri lankan? rupees?",
    "INR": r"₹|indian rupees?",
    "CAD": r"\bca?\$|canadian dollars?",
    "AUD": r"\bau?\$|australian dollars?",
    "NZD": r"\bnz\$|new zealand dollars?",
    "HKD": r"\bhk\$|hong kong dollars?",
    "SGD": r"\bs\$|singapore dollars?",
    "USD": r"\$|\bdollars?\b",
    "GBP": r"£|\bpounds?\b|\bsterling\b|\bpence\b",
    "EUR": r"€|\beuros?\b",
    "CNY": r"\brmb|\brenminbi\b|\byuan\b",
    "JPY": r"\byen\b",
    "MYR": r"\brm\b|\bringgit\b",
    "ZAR": r"\brand\b",
} | dict.fromkeys(("CHF", "SEK", "NOK", "DKK", "AED", "SAR", "BDT", "NGN", "KES"), "(?!)")
_CURRENCY = re.compile(
    "|".join(rf"(?P<{code}>\b[kmt]?{code.lower()}(?![a-z])|{pattern})" for code, pattern in _CURRENCIES.items())
)
_RUPEES = re.compile(r"\brupees?\b|\brs\b")
_FILLER = re.compile(r"\b(?:all|amounts?|figures|are|expressed|stated|presented|in|full|whole|u\.?s|notes?)\b|[\W_]")
_UNSCALED = re.compile(r"(?:units?|ones|actuals?|absolute|unscaled|1)?")
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|unless)\b")
_PER_SHARE = re.compile(r"per[- ](?:\w+ )?(?:share|unit)|\beps\b|par value")
_SHARES = re.compile(r"(?<!per[- ])\bshares?\b")


@dataclass(frozen=True, slots=True)
class Caption:
    """What a caption says. Every field is empty for text that is no caption."""

    scale: Decimal | None = None
    """Currency units per printed unit of money."""
    currency: str | None = None
    """An ISO code. Null for plain rupees, which several countries use."""
    is_bare: bool = False
    """Only a currency is named, so the scale is 1. Over per-share rows, such a caption covers only those."""
    excepts_per_share: bool = False
    share_scale: Decimal | None = None
    """The scale of share counts, where the caption gives them their own: 1 for "except share data"."""
    doubt: str | None = None


@lru_cache(maxsize=4096)
def parse_caption(text: str) -> Caption:
    """The scale, the currency and their exceptions, from one line of a report or from a `UNIT_TYPE`."""
    plain = unicodedata.normalize("NFKC", re.sub("[’‘`´ʼ]", "'", text[:400])).lower()
    plain = " ".join(re.sub(r"[_*\\]", " ", plain).split())
    main, *others = _EXCEPT.split(plain, maxsplit=1)
    exceptions = "".join(others)
    if not others and len(clauses := re.split(r"[,;]| and ", main, maxsplit=1)) == 2 and _SHARES.search(clauses[1]):
        main, exceptions = clauses if _scales(clauses[0]) and _scales(clauses[1]) else (main, "")
    named = _CURRENCY.search(main)
    currency = named.lastgroup if named else None
    scales = _scales(main)
    rest = _FILLER.sub("", _RUPEES.sub("", _CURRENCY.sub("", main)))
    is_bare = not scales and bool(named or _RUPEES.search(main) or rest) and bool(_UNSCALED.fullmatch(rest))
    if is_bare and "pence" not in main:
        scales = [Decimal(1)]
    share_scale = None
    if _SHARES.search(_PER_SHARE.sub("", exceptions)):
        share_scale = next(iter(_scales(exceptions)), Decimal(1))
    return Caption(
        scale=scales[0] if len(scales) == 1 else None,
        currency=currency,
        is_bare=is_bare,
        excepts_per_share=bool(_PER_SHARE.search(exceptions)),
        share_scale=share_scale,
        doubt=f"the caption '{' '.join(text.split())[:80]}' names several scales" if len(scales) > 1 else None,
    )


def _scales(text: str) -> list[Decimal]:
    """Each distinct scale that is named, leaving out an amount in a sentence, such as `5 million`."""
    matches = [
        match
        for match in _SCALE.finditer(text)
        if not re.search(r"[0-9] ?$", text[: match.start()][-2:])
        or re.search(r"\b(?:19|20)[0-9]{2} ?$", text[: match.start()])
    ]
    return list(dict.fromkeys(Decimal(str(match.lastgroup)[1:]) for match in matches))
