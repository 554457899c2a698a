"""The company that a report is about: its name, and the currency that it reports in."""

import re
from collections import Counter
from collections.abc import Iterable

from tieout.ingest.finance.units import parse_caption

_PRESENTED = re.compile(
    r"(?:statements|report)\s+(?:are|is)\s+(?:presented|expressed|stated)\s+in\s+((?:[\w.]+\s+){1,3}(?i:dollars|rupees))"
)
_RUPEES = {"PKR": ("Pakistan", "Karachi"), "LKR": ("Sri Lanka", "Colombo"), "INR": ("India", "Mumbai")}
_NAME = re.compile(
    r"^\W*((?:[A-Za-z][\w&'’.,()-]*,? (?:& )?){1,6}?"
    r"(?i:company limited|limited|ltd|plc|p\.l\.c|inc|incorporated|corporation|corp|n\.v|s\.a|ag|se|asa|oyj|berhad))"
    r"\.?(?: (?i:and|&) (?i:its )?(?i:subsidiar\w+))?[ ,]*$",
    re.MULTILINE,
)
_NAME_IN_TEXT = re.compile(
    r"\b((?:[A-Z][\w&'’-]{1,20},? (?:& )?){1,4}(?:Limited|LIMITED|Ltd|LTD|plc|PLC|Inc|INC|Corporation|SA|AG|ASA|Oyj))\b"
)
_OTHERS = re.compile(
    r"(?i)exchange|registrar|depositor|nominee|\b(?:the|of|by|to|for|with) (?-i:[a-z])|^(?:and|of|for|by)\b"
)


def find_company(statement_texts: Iterable[str], other_texts: Iterable[str]) -> str | None:
    """The name that stands on a line of its own most often. On a statement's page it counts for more."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for weight, texts in ((5, statement_texts), (1, other_texts)):
        for text in texts:
            lines = [" ".join(line.split()) for line in text.split("\n") if 5 < len(line) < 80]
            for name in dict.fromkeys(_NAME.findall("\n".join(lines))):
                if not _OTHERS.search(name):
                    key = re.sub(r"\W", "", name.lower())
                    counts[key] += weight
                    spellings.setdefault(key, name)
    (key, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return spellings[key] if most >= 5 and most > next_most else None


def likely_names(texts: Iterable[str]) -> list[str]:
    """The name with a legal form that the running text has most often, if it has one far more often than any other."""
    names = [name.removeprefix("The ") for text in texts for name in _NAME_IN_TEXT.findall(" ".join(text.split()))]
    counts = Counter(name.upper() for name in names if not _OTHERS.search(name))
    (name, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return [name] if most >= 2 * next_most and most else []


def find_currency(named: str | None, unit_text: str, texts: Iterable[str]) -> str | None:
    """Which dollar or rupee a bare sign means: the one that the accounts say they are presented in.

    Failing that, a rupee is that of the country which the report speaks of, and a dollar stays as it was.
    """
    is_dollar = named == "USD" and not re.search(r"(?i)\bU\.?S", unit_text)
    if not is_dollar and (named or not re.search(r"(?i)rupee|\brs\b|lakh|\blacs?\b|crore", unit_text)):
        return named
    whole = " ".join(texts)
    stated = Counter(parse_caption(" ".join(name.split())).currency for name in _PRESENTED.findall(whole))
    codes = [code for code, _ in stated.most_common() if code and (code in _RUPEES) != is_dollar]
    if codes or is_dollar:
        return codes[0] if codes else "AUD" if re.search(r"ABN:? \d\d \d{3} \d{3}", whole) else named
    counts = Counter({code: sum(map(whole.count, names)) for code, names in _RUPEES.items()}).most_common()
    return counts[0][0] if counts[0][1] > 3 * counts[1][1] else None
