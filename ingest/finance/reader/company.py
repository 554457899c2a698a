"""The name of the company that a report is about."""

import re
from collections import Counter
from collections.abc import Iterable

_NAME = re.compile(
    r"^\W*((?:[A-Za-z][\w&'’.,()-]*,? (?:& )?){1,6}?"
    r"(?i:company limited|limited|ltd|plc|p\.l\.c|inc|incorporated|corporation|corp|n\.v|s\.a|ag|se|asa|oyj|berhad))"
    r"\.?(?: (?i:and|&) (?i:its )?(?i:subsidiar\w+))?[ ,]*$",
    re.MULTILINE,
)
_HEADED = re.compile(
    r"(?i)(.{2,60}?\b(?:inc|incorporated|corp|corporation|company|co|ltd|limited|plc|l\.?l\.?c|l\.?p|partnership))\.?"
    r"(?:,? (?:and|&) (?:its |consolidated )*(?:subsidiar\w+|affiliates)(?: companies)?)?"
)
_NO_NAME = re.compile(r"(?i)statement|sheet|^(?:the |parent |group |and )*company$")
_SHORT_FORMS = {"the": "", "incorporated": "inc", "corporation": "corp", "company": "co", "limited": "ltd"}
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


def names_in(lines: Iterable[str]) -> list[str]:
    """The lines that are a company's name, without `and subsidiaries`."""
    return [found[1] for line in lines if (found := _HEADED.fullmatch(line)) and not _NO_NAME.search(line)]


def name_key(name: str) -> str:
    """Its letters, without `the` and with a legal form cut short. A company and its partnership stay apart."""
    words = re.findall(r"[a-z0-9]+", name.lower().replace("&", " and ").replace(".", ""))
    return "".join(_SHORT_FORMS.get(word, word) for word in words)


def likely_names(texts: Iterable[str]) -> list[str]:
    """The name with a legal form that the running text has most often, if it has one far more often than any other."""
    names = [name.removeprefix("The ") for text in texts for name in _NAME_IN_TEXT.findall(" ".join(text.split()))]
    counts = Counter(name.upper() for name in names if not _OTHERS.search(name))
    (name, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return [name] if most >= 2 * next_most and most else []
