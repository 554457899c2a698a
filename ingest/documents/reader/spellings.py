"""What the rest of a document says about how its numbers and dates are spelt."""

import re
from collections import Counter
from dataclasses import dataclass

from tieout.ingest.documents.reader.names import STREET, find_town

_COMMON_WORDS = {
    "en": "the of and to for total date by amount is",
    "de": "der die und für von bis betrag zu sie",
    "fr": "le la les des du et à pour",
    "es": "el los las del y por fecha",
    "pt": "do da dos das não em",
    "it": "il di della che per",
    "nl": "het van een voor",
}
_DECIMAL_POINT = re.compile(
    r"(?<![\d.,])(?:\d+\.\d\d?|0\.\d+|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,})(?![.,]?\d)"
)
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?:\d+,\d\d?|0,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})(?![.,]?\d)")
_SLASHED = re.compile(r"(?<![\d/-])(\d\d?)([/-])(\d\d?)\2(?:\d{4}|\d\d)(?![\d/-])")
_US_DOLLARS = re.compile(r"\bUSD\b|US\$|U\.S\.|United States|\b[A-Z]{2},? \d{5}\b")
_US_ADDRESS = re.compile(r"[a-z], [A-Z]{2},? \d{5}\b")
_OTHER_MONEY = re.compile(r"[€£¥₹]|\b(?:EUR|GBP|CHF|INR|JPY|CNY|CAD|AUD|NZD|SGD|HKD|MXN)\b")
_MONTH_FIRST = re.compile(r"\b[A-Z][a-z]{2,8} \d\d?, (?:19|20)\d\d")
_DAY_FIRST = re.compile(r"\b\d\d?(?:st|nd|rd|th)?[- ][A-Z][A-Za-z]{2,8},?[- ](?:19|20)?\d\d\b")
_DEFINED_DOLLAR = re.compile(r"[“\"]\$[”\"][^.]{0,60}(?:money|currency|dollars?)\sof\sthe\sUnited\sStates")
_OTHER_DOLLARS = re.compile(r"\b(?:CAD|AUD|NZD|SGD|HKD|MXN|TWD|ARS|CLP|COP)\b")
_LOWER_CASE = re.compile(r"(?<!\S)[a-z]+(?![\w@]|\.\w)")
_QUOTED = re.compile(r"[“\"]([A-Z][^“”\"]{1,40})[”\"]")
_CAPTION = re.compile(r"\bin (thousand|million|billion|lakh|crore)s\b|(?<![\d,])'?(000)s\b|'(000)\b", re.IGNORECASE)
SCALES = {"thousand": 1e3, "000": 1e3, "k": 1e3, "lakh": 1e5, "crore": 1e7, "billion": 1e9, "bn": 1e9, "mrd": 1e9}
SCALES |= {"million": 1e6, "mio": 1e6, "mn": 1e6, "m": 1e6, "万": 1e4, "億": 1e8, "亿": 1e8}


@dataclass(frozen=True)
class Spellings:
    """None where the document does not settle it."""

    language: str | None = None
    decimal_mark: str | None = None
    is_day_first: bool | None = None
    dollar: str | None = None
    years: tuple[int, ...] = ()
    """Those that it prints, the most frequent first."""
    common_words: frozenset[str] = frozenset()
    """Those that it has in lower case or defines in quotes, without a last s."""

    def is_common(self, words: str) -> bool:
        """Whether those words are no name."""
        return _stems(words) <= self.common_words

    @classmethod
    def of(cls, text: str) -> "Spellings":
        """From the spellings that can be read only one way."""
        counts = Counter(text.lower().split())
        used = {name: sum(counts[word] for word in words.split()) for name, words in _COMMON_WORDS.items()}
        language = max(used, key=used.__getitem__) if any(used.values()) else None
        points, commas = len(_DECIMAL_POINT.findall(text)), len(_DECIMAL_COMMA.findall(text))
        mark = "." if points > 2 * commas else "," if commas > 2 * points else None
        if (
            not points
            and not commas
            and (
                language == "en"
                or re.search(r"[$£¥￥]\s?\d+,\d{3}|\d,\d{3}\s?[円元원]|[\u3040-\u30ff\uac00-\ud7af]", text)
            )
        ):
            mark = "."
        pairs = [(int(first), int(second)) for first, _, second in _SLASHED.findall(text)]
        orders = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}
        if not orders and _MONTH_FIRST.search(text) and not _DAY_FIRST.search(text) and _is_all_in_the_us(text):
            orders = {False}
        years = Counter(map(int, re.findall(r"(?<![\d,])(?:19[89]|20[0-4])\d(?!\d|[.,]\d)", text)))
        is_us_dollar = _DEFINED_DOLLAR.search(text) or (_US_DOLLARS.search(text) and not _OTHER_DOLLARS.search(text))
        years.update(2000 + int(year) for year in re.findall(r"(?<![\d/])\d\d?/\d\d?/([0-4]\d)(?![\d/])", text))
        return cls(
            language,
            mark,
            orders.pop() if len(orders) == 1 else None,
            "USD" if is_us_dollar else None,
            tuple(year for year, _ in years.most_common(3)),
            _stems(" ".join([*_LOWER_CASE.findall(text), *_QUOTED.findall(text)])),
        )


def _is_all_in_the_us(text: str) -> bool:
    """Whether it has an address there, and no town or currency of another country."""
    if not _US_ADDRESS.search(text) or _OTHER_MONEY.search(text):
        return False
    towns = (line for line in text.split("\n")[:80] if find_town(line) and not STREET.search(line))
    return all(re.search(r"[A-Z]{2},? \d{5}\b", town) for town in towns)


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in re.findall(r"[^\W\d_]{2,}", text.lower()))


def caption_scales(text: str) -> list[float]:
    """Those that a page's captions give, as in "in millions"."""
    return sorted({SCALES["".join(found).lower()] for found in _CAPTION.findall(text)})
