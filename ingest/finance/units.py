"""Captions that give a table's scale and currency: `(Rupees in '000)`, `£m`, `In millions, except per share`."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

_CURRENCIES = {
    "PKR": r"pak(?:istani?)?\.? rupees?",
    "LKR": r"sri lankan? rupees?",
    "INR": r"₹|indian rupees?",
    "CAD": r"\b(?:ca?|cdn|can) ?\$|canadian (?:dollars?|\$)",
    "AUD": r"\bau?\$|australian dollars?",
    "NZD": r"\bnz\$|new zealand dollars?",
    "HKD": r"\bhk\$|hong kong dollars?",
    "SGD": r"\bsg?\$|singapore dollars?",
    "TWD": r"\bnt\$|taiwan dollars?",
    "BRL": r"\br\$|\breais\b",
    "MXN": r"\b(?:mx|mex)\$|mexican pesos?",
    "USD": r"\b(?:u\.? ?s\.?|united states) ?(?:\$|dollars?\b)|\$ ?u\.?s\b",
    "EGP": r"egyptian pounds?",
    "GBP": r"£|\bpounds?\b|\bsterling\b|\bpence\b",
    "EUR": r"€|\beuros?\b",
    "CNY": r"\brmb|\brenminbi\b|\byuan\b",
    "JPY": r"\byen\b",
    "MYR": r"\brm\b|\bringgit\b",
    "ZAR": r"\brand\b",
    "CHF": r"swiss francs?",
} | dict.fromkeys(("SEK", "NOK", "DKK", "ISK", "PLN", "AED", "SAR", "BDT", "NGN", "KES", "KRW"), "(?!)")
_CODE = f"(?:{'|'.join(_CURRENCIES).lower()})"
# The group is atomic, so that `rmb` is never taken apart as ringgit and billions.
_SIGN = rf"(?>[$£€¥₹]|\b(?:{_CODE}|rmb|rm|rs)\.?)"
_SCALES = {
    10**9: rf"\bbillions?\b|\bbn\b|{_SIGN} ?'?(?:b|bn|bln)\b|\bbn?{_CODE}\b",
    10**7: r"\bcrores?\b|\bcrs?\b",
    10**6: (
        rf"\bmillions?\b|\b(?:mn|mln|mio|mill?)\b|{_SIGN} ?'?(?:m|mn|mm|millions?)\b|(?<![0-9,.])000[,']000\b|"
        rf"\bm(?:{_CODE}\b|[$£€])|\bin (?:mm'?s?|m|mils)\b(?![&/-])"
    ),
    10**5: r"\blakhs?\b|\blacs?\b",
    10**3: (
        rf"\bthousands?\b|(?:{_SIGN}|(?<![0-9,.]))(?<![0-9]')000(?:'?s)?\b|{_SIGN} ?(?:k|1[,. ]?000)\b|"
        rf"\b[kt](?:{_CODE}\b|[$£€])|\bin (?:k|thous|thsds?|ths)\b(?![&/-])"
    ),
}
_SCALE = re.compile("|".join(f"(?P<x{scale}>{pattern})" for scale, pattern in _SCALES.items()))
_OTHER_SCALE = re.compile(r"\b(?:tens?|hundreds?)(?: of)? (?:thousand|million)|\btrillions?\b|'0,?000\b")
_CURRENCY = re.compile(
    "|".join(
        rf"(?P<{code}>\b(?:[kmt]|bn?)?{code.lower()}(?:k|m|mn|mm|bn)?(?![a-z])|{pattern})"
        for code, pattern in _CURRENCIES.items()
    )
)
_DOLLARS = re.compile(r"\$|\bdollars?\b")
_RUPEES = re.compile(r"\brupees?\b|\brs\b")
_FILLER = re.compile(r"\b(?:all|amounts?|figures|are|expressed|stated|presented|in|full|whole|u\.?s|notes?)\b|[\W_]")
_UNSCALED = re.compile(r"(?:units?|ones|actuals?|absolute|unscaled|1)?")
_EXCEPT = re.compile(r"\b(?:except|excluding|other than|unless)\b")
_PER_SHARE = re.compile(r"per[- ](?:(?!share)\w+ ){0,3}(?:share|unit)|\beps\b|par value")
_SHARES = re.compile(r"(?<!per[- ])\bshares?\b")


@dataclass(frozen=True, slots=True)
class Caption:
    """What a caption says. Every field is empty for text that is no caption."""

    scale: Decimal | None = None
    """Currency units per printed unit of money."""
    currency: str | None = None
    """An ISO code. Null for plain rupees or dollars, which several countries use."""
    has_dollars: bool = False
    """It names dollars, of whatever country."""
    is_bare: bool = False
    """Only a currency is named, so the scale is 1. Over per-share rows, such a caption covers only those."""
    share_scale: Decimal | None = None
    """The scale of share counts: 1 for "except share data". Null where it speaks only of money, as in `$m`."""
    doubt: str | None = None


@lru_cache(maxsize=4096)
def parse_caption(text: str) -> Caption:
    """The scale, the currency and their exceptions, from one line of a report or from a `UNIT_TYPE`."""
    plain = unicodedata.normalize("NFKC", re.sub("[’‘`´ʼ]", "'", text[:400])).lower()
    plain = " ".join(re.sub(r"[_*\\]", " ", plain).split())
    main, exceptions = _parted(plain)
    named = _CURRENCY.search(main)
    is_money = bool(named or _RUPEES.search(main) or _DOLLARS.search(main))
    scales = _scales(main)
    rest = _FILLER.sub("", _DOLLARS.sub("", _RUPEES.sub("", _CURRENCY.sub("", main))))
    is_bare = not scales and bool(is_money or rest) and bool(_UNSCALED.fullmatch(rest))
    if is_bare and "pence" not in main:
        scales = [Decimal(1)]
    doubt = "names several scales" if len(scales) > 1 else None
    if _OTHER_SCALE.search(main) and len(plain) < 80:
        doubt = "names a scale that is not supported"
    scale = scales[0] if scales and not doubt else None
    if _SHARES.search(_PER_SHARE.sub("", exceptions)):
        share_scale: Decimal | None = next(iter(_scales(exceptions)), Decimal(1))
    else:
        share_scale = scale if not is_money or _SHARES.search(_PER_SHARE.sub("", main)) else None
    return Caption(
        scale=scale,
        currency=named.lastgroup if named else None,
        has_dollars=bool(_DOLLARS.search(main)),
        is_bare=is_bare,
        share_scale=share_scale,
        doubt=doubt and f"the caption '{' '.join(text.split())[:80]}' {doubt}",
    )


def currency_word(text: str) -> str | None:
    """The ISO code of the currency that the text names, or `dollars` or `rupees` where it names no country."""
    caption = parse_caption(text)
    is_rupees = _RUPEES.search(text.lower()) or caption.scale in (10**5, 10**7)
    return caption.currency or ("dollars" if caption.has_dollars else "rupees" if is_rupees else None)


def _parted(text: str) -> tuple[str, str]:
    """What it says of money, and its exceptions. A clause that gives shares a scale of their own is one."""
    main, *others = _EXCEPT.split(text, maxsplit=1)
    clauses = re.split(r"[,;]| and |\) ?\(", main)
    of_shares = [clause for clause in clauses if _SHARES.search(clause) and _scales(clause)]
    rest = " ".join(clause for clause in clauses if clause not in of_shares)
    if of_shares and _scales(rest):
        return rest, " ".join([*of_shares, *others])
    return main, "".join(others)


def _scales(text: str) -> list[Decimal]:
    """Each distinct scale that is named, leaving out an amount in a sentence, such as `5 million`."""
    matches = [
        match
        for match in _SCALE.finditer(text)
        if not re.search(r"[0-9] ?$", text[: match.start()][-2:])
        or re.search(r"\b(?:19|20)[0-9]{2} ?$", text[: match.start()])
    ]
    return list(dict.fromkeys(Decimal(str(match.lastgroup)[1:]) for match in matches))
